package cabinet.server.backup;

import cabinet.server.history.MatchRows;
import cabinet.server.json.Json;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.FolderStore;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.file.PathUtils;
import org.jdbi.v3.core.Handle;

/** A backup file, which can be put into an empty database and store. */
public final class Restore {
    /** Where a data folder is built, so that a restore which is cut off never looks like a host's data. */
    private static final String STAGING = ".restoring";

    private static final int ROOT_UID = 0;

    private final Path file;
    private final List<String> migrations;

    /** Reads the whole file once, so that a damaged one is refused before anything is written. */
    public Restore(Path file) throws IOException {
        this.file = file;
        if (!Files.isRegularFile(file)) throw new IOException(file + " is not a file");
        try (ZipInputStream zip = open()) {
            ZipEntry entry = zip.getNextEntry();
            if (entry == null || !entry.getName().equals(BackupManifest.ENTRY)) {
                throw new IOException(file + " is not a Cabinet backup; make one with cabinet backup");
            }
            migrations = Json.MAPPER
                    .readValue(zip.readAllBytes(), BackupManifest.class)
                    .migrations();
            while (entry != null && !entry.getName().equals(BackupManifest.END)) entry = zip.getNextEntry();
            if (entry == null) throw new EOFException();
        } catch (ZipException | EOFException | JsonProcessingException | IllegalArgumentException e) {
            throw new IOException(file + " is damaged or cut short; use another backup", e);
        }
    }

    /** The last migration that the database must have been through, and no more, for {@link #into}. */
    public String schemaVersion() throws IOException {
        Database.refuseNewer(migrations, file.toString());
        return Database.versionOf(migrations.get(migrations.size() - 1));
    }

    /**
     * Makes a data folder of the backup. The folder must be empty or absent, and a failure leaves it empty. What root
     * restores belongs to the folder's owner.
     */
    public void intoFolder(Path target) throws IOException {
        String version = schemaVersion();
        if (Files.exists(target)
                && (!Files.isDirectory(target) || !contentOf(target).isEmpty())) {
            throw new IOException(
                    target + " is not an empty folder, and a restore overwrites nothing; choose another with --data");
        }
        // systemd's link to a service's folder stays when that folder is moved aside.
        boolean dangling = Files.isSymbolicLink(target) && Files.notExists(target);
        Path staging = (dangling ? target.resolveSibling(Files.readSymbolicLink(target)) : target).resolve(STAGING);
        DataFolder folder = new DataFolder(staging);
        try {
            try (folder;
                    Database database = Database.embedded(folder, version)) {
                into(database, FolderStore.in(folder));
            }
            giveToOwnerOf(target, staging);
            for (Path part : contentOf(staging)) Files.move(part, target.resolve(part.getFileName()));
        } finally {
            PathUtils.deleteDirectory(staging);
        }
    }

    /**
     * Fills a database that is at {@link #schemaVersion} and a store, both empty, and brings the database up to date.
     */
    public void into(Database database, BlobStore store) throws IOException {
        try (ZipInputStream zip = open();
                Handle sql = database.jdbi().open()) {
            List<BackupTable> tables = BackupTable.all(sql);
            if (!tables.stream().allMatch(table -> table.isEmpty(sql))) {
                throw new IOException("the database is not empty, and a restore overwrites nothing");
            }
            sql.useTransaction(transaction -> load(zip, tables, transaction, store));
            for (BackupTable table : tables) table.resumeCounting(sql);
        } catch (SQLException e) {
            throw new IOException("the database could not be read: " + e.getMessage(), e);
        }
        database.migrate();
        MatchRows matches = new MatchRows(database);
        matches.nodesWithUnfinished().forEach(matches::interruptUnfinished);
    }

    private void load(ZipInputStream zip, List<BackupTable> tables, Handle sql, BlobStore store) throws IOException {
        var lines = Json.MAPPER
                .readerFor(JsonNode.class)
                .without(JsonParser.Feature.AUTO_CLOSE_SOURCE)
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            String name = entry.getName();
            if (name.startsWith(BackupManifest.FILES)) store.put(name.substring(BackupManifest.FILES.length()), zip);
            if (!name.startsWith(BackupManifest.TABLES)) continue;
            BackupTable table = tables.stream()
                    .filter(each -> name.equals(BackupManifest.TABLES + each.name()))
                    .findFirst()
                    .orElseThrow(() -> new IOException(file + " holds " + name + ", which is no table of Cabinet's"));
            try {
                table.read(lines.<JsonNode>readValues(lines.createParser(zip)), sql);
            } catch (SQLException e) {
                throw new IOException("the database refused the rows of " + table.name() + ": " + e.getMessage(), e);
            }
        }
    }

    private ZipInputStream open() throws IOException {
        return new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)));
    }

    /** systemd leaves the files alone if the folder itself is the service's. Only root may give files away. */
    private static void giveToOwnerOf(Path folder, Path staging) throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("unix")) return;
        if (!Files.getAttribute(staging, "unix:uid").equals(ROOT_UID)) return;
        Map<String, Object> owner = Files.readAttributes(folder, "unix:uid,gid");
        try (Stream<Path> restored = Files.walk(staging)) {
            for (Path path : restored.skip(1).toList()) {
                for (var id : owner.entrySet()) {
                    Files.setAttribute(path, "unix:" + id.getKey(), id.getValue(), LinkOption.NOFOLLOW_LINKS);
                }
            }
        }
    }

    /** A new volume has a lost+found of its own. */
    private static List<Path> contentOf(Path folder) throws IOException {
        try (Stream<Path> content = Files.list(folder)) {
            return content.filter(path -> !path.endsWith("lost+found")).toList();
        }
    }
}
