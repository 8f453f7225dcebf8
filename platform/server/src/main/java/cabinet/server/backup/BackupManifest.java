package cabinet.server.backup;

import java.util.List;

/**
 * The first entry of a backup, which is a zip. The tables follow, each after those it refers to, then the store's
 * files, and last an empty entry that shows nothing is missing.
 *
 * @param migrations those that the tables had been through
 */
record BackupManifest(List<String> migrations) {
    static final String ENTRY = "cabinet-backup.json";
    static final String TABLES = "tables/";
    static final String FILES = "files/";
    static final String END = "end";
}
