package cabinet.server.storage;

import cabinet.server.outside.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The one place where storage tests get their database. */
public enum TestDatabase {
    H2,
    POSTGRESQL;

    private static final Map<Path, String> URLS = new ConcurrentHashMap<>();

    /** One for all tests. It stops when the JVM does. */
    private static PostgresServer server;

    /** Empty the first time for a folder, and the same database whenever that folder is opened again. */
    public Database open(DataFolder folder) throws IOException {
        if (this == H2) return Database.embedded(folder);
        start();
        return Database.shared(URLS.computeIfAbsent(folder.root(), root -> server.newDatabase()));
    }

    /** Skips the calling test if this database is not installed. */
    synchronized void start() throws IOException {
        if (this == POSTGRESQL && server == null) server = new PostgresServer();
    }
}
