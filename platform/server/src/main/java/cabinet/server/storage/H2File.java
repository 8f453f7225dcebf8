package cabinet.server.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.store.fs.FilePath;
import org.jdbi.v3.core.ConnectionException;

/** The embedded database's file in a data folder, and how H2 must be told to open it. */
record H2File(DataFolder folder) {
    private static final String NAME = "cabinet";

    static {
        FilePath.register(new SyncedFilePath());
    }

    /** The running database that a connection leads to. */
    static org.h2.engine.Database databaseBehind(Connection connection) {
        try {
            return ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession()).getDatabase();
        } catch (SQLException e) {
            throw new ConnectionException(e);
        }
    }

    Path path() {
        return folder.root().resolve(NAME + ".mv.db");
    }

    /** Refuses a file that H2 would misreport, or would open for reading alone without a word. */
    void check() throws IOException {
        if (path().toString().contains(";")) {
            throw new IOException("H2 cannot use a path with a semicolon; choose another folder with --data");
        }
        if (!Files.exists(path())) return;
        DataFolder.requireWritable(path());
        if (Files.size(path()) > 0) return;
        // Only a first start that was cut off leaves an empty file and no store.
        if (FolderStore.existsIn(folder)) throw damaged("empty");
        Files.delete(path());
    }

    IOException damaged(String how) {
        return new IOException("the database " + path() + " is " + how
                + ", and was left as it is; restore a backup into a new folder, or start afresh with another --data");
    }

    /** Without WRITE_DELAY=0, a commit returns before it is written. */
    DataSource forWriting() {
        return with("WRITE_DELAY=0");
    }

    /** For a look that changes nothing: H2 writes to a file merely on opening it. */
    DataSource forReading() {
        return with("ACCESS_MODE_DATA=r");
    }

    /** The host closes it, after its last write. H2's own log would quote rows, and so players' names. */
    private DataSource with(String setting) {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:" + SyncedFilePath.SCHEME + ":" + folder.root().resolve(NAME)
                + ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;" + setting);
        return source;
    }
}
