package cabinet.server.storage;

import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.ds.PGSimpleDataSource;

/** Reads {@code --database-url}. The URL may hold a password, so nothing here lets it into a message. */
final class Postgres {
    /** The driver logs a URL that it cannot read, password and all. Held, since loggers are kept only weakly. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    private static final int CONNECT_SECONDS = 5;

    /** A database that has gone silent must not hold a writer for ever. */
    private static final int ANSWER_SECONDS = 60;

    private Postgres() {}

    static PGSimpleDataSource at(String url) throws IOException {
        DRIVER_LOG.setLevel(Level.OFF);
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setConnectTimeout(CONNECT_SECONDS);
        source.setSocketTimeout(ANSWER_SECONDS);
        // The server's details quote rows, and so players' names.
        source.setLogServerErrorDetail(false);
        try {
            source.setUrl(url);
            if (String.join("", source.getServerNames()).contains("@")) throw new IllegalArgumentException();
        } catch (IllegalArgumentException quotesTheUrl) {
            throw new IOException(
                    "--database-url must look like jdbc:postgresql://host/database?user=NAME&password=SECRET,"
                            + " with the password percent-encoded");
        }
        return source;
    }

    static String nameOf(PGSimpleDataSource source) {
        return "the PostgreSQL database " + source.getDatabaseName() + " at "
                + String.join(",", source.getServerNames());
    }
}
