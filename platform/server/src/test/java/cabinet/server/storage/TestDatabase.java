package cabinet.server.storage;

import java.io.IOException;

/** The one place where storage tests get their database. */
public final class TestDatabase {
    private TestDatabase() {}

    /** Empty the first time for a folder, and the same database whenever that folder is opened again. */
    public static Database of(DataFolder folder) throws IOException {
        return Database.embedded(folder);
    }
}
