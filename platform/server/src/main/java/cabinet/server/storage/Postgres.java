package cabinet.server.storage;

import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.postgresql.ds.PGSimpleDataSource;

/** Reads {@code --database-url}. The URL may hold a password, so nothing here lets it into a message. */
final class Postgres {
    /** The driver logs a URL that it cannot read, password and all. Held, since loggers are kept only weakly. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    private static final int CONNECT_SECONDS = 5;

    /** A database that has gone silent must not hold a writer for ever. */
    private static final int ANSWER_SECONDS = 60;

    /** A server may be set to answer a commit before it is on disk. Its stricter settings are left alone. */
    static final String SYNC_COMMITS = "SELECT set_config('synchronous_commit', 'on', FALSE)"
            + " WHERE current_setting('synchronous_commit') = 'off'";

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

    static IOException unusable(PGSimpleDataSource source, Exception failure) {
        return new IOException("cannot use %s (%s); check --database-url"
                .formatted(nameOf(source), ExceptionUtils.getRootCause(failure).getMessage()));
    }
}
