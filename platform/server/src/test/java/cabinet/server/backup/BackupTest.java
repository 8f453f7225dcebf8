package cabinet.server.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cabinet.server.admin.AuditLog;
import cabinet.server.history.History;
import cabinet.server.history.Reports;
import cabinet.server.history.ResultListener;
import cabinet.server.host.Host;
import cabinet.server.host.TestSettings;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.OnBothDatabases;
import cabinet.wire.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BackupTest extends OnBothDatabases {
    @TempDir
    Path root;

    private Path file;
    private Map<String, Object> saved;

    @BeforeEach
    void backUp() throws Exception {
        file = root.resolve("backup.zip");
        try (DataFolder folder = new DataFolder(root.resolve("old"));
                Database database = engine.open(folder);
                History history = new History(database, folder, ResultListener.NONE);
                OutputStream out = Files.newOutputStream(file)) {
            history.ended(Reports.finished("Zoë \"O'Neil\"", "李🙂")).join();
            history.flush();
            new AuditLog(database, () -> Reports.NOON.plusNanos(123_456_000)).record("test", "Did a thing");
            database.jdbi()
                    .useHandle(sql -> sql.execute("INSERT INTO admin_session VALUES ('secret', CURRENT_TIMESTAMP)"));
            BlobStore store = database.store(folder);
            byte[] noise = new byte[5000];
            new Random(1).nextBytes(noise);
            store.put("replays/one", new ByteArrayInputStream(noise));
            store.put("anything/else.bin", new ByteArrayInputStream(new byte[] {1, 2}));
            new Backup(database, store).writeTo(out);
            saved = contentOf(database, store);
        }
    }

    @Test
    void everyRowAndFileComesBackButNoSession() throws Exception {
        try (DataFolder folder = new DataFolder(root.resolve("new"));
                Database database = engine.open(folder)) {
            new Restore(file).into(database, database.store(folder));

            assertThat(contentOf(database, database.store(folder)))
                    .isEqualTo(saved)
                    .containsKeys("match_history", "anything/else.bin");
            assertThat(rowsOf(database, "admin_session")).isEmpty();
            new AuditLog(database, InstantSource.system()).record("test", "Did another");
            assertThat(rowsOf(database, "audit_entry")).hasSize(2);
            assertThatThrownBy(() -> new Restore(file).into(database, database.store(folder)))
                    .hasMessageContaining("not empty");
        }
    }

    @Test
    void aBackupOfAnOlderSchemaIsBroughtUpToDateAndItsRunningMatchesAreInterrupted() throws Exception {
        Path older = root.resolve("older.zip");
        try (DataFolder folder = new DataFolder(root.resolve("older"));
                Database database = Database.embedded(folder, "2");
                OutputStream out = Files.newOutputStream(older)) {
            Reports.store(
                    Reports.report("m", Reports.gameVersion("race", "1.0.0"), null, Reports.NOON, null, "Ada"),
                    database);
            new Backup(database, database.store(folder)).writeTo(out);
        }

        new Restore(older).intoFolder(root.resolve("new"));

        try (DataFolder folder = new DataFolder(root.resolve("new"));
                Database database = Database.embedded(folder, "2");
                History history = new History(database, folder, ResultListener.NONE)) {
            assertThat(history.find("m").orElseThrow().outcome()).isEqualTo(Outcome.INTERRUPTED);
            assertThat(rowsOf(database, "ban")).isEmpty();
        }
    }

    @Test
    void whatRootRestoresThroughAServicesLinkBelongsToTheService() throws IOException {
        assumeTrue("root".equals(System.getProperty("user.name")), "only root can restore for another user");
        Map<String, Object> service = Map.of("uid", 61_234, "gid", 61_235);
        Path folder = Files.createDirectories(root.resolve("private/cabinet"));
        for (var id : service.entrySet()) Files.setAttribute(folder, "unix:" + id.getKey(), id.getValue());

        new Restore(file).intoFolder(Files.createSymbolicLink(root.resolve("cabinet"), Path.of("private/cabinet")));

        try (Stream<Path> restored = Files.walk(folder)) {
            assertThat(restored)
                    .contains(folder.resolve("store/replays/one"))
                    .allSatisfy(path -> assertThat(Files.readAttributes(path, "unix:uid,gid"))
                            .isEqualTo(service));
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkWhoseFolderWasMovedAsideGetsANewOne() throws IOException {
        new Restore(file).intoFolder(Files.createSymbolicLink(root.resolve("cabinet"), Path.of("private/cabinet")));

        assertThat(root.resolve("private/cabinet/store/replays/one")).hasSize(5000);
        assertThat(Files.getPosixFilePermissions(root.resolve("private/cabinet")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aFolderWithAnythingInItIsLeftAlone() throws IOException {
        Path taken = Files.createDirectories(root.resolve("taken"));
        Files.writeString(taken.resolve("notes.txt"), "mine");

        assertThatThrownBy(() -> new Restore(file).intoFolder(taken)).hasMessageContaining("not an empty folder");
        assertThat(filesOf(taken)).containsOnlyKeys("notes.txt");
    }

    @Test
    void aBackupThatIsCutOrDamagedIsRefusedBeforeAnythingIsWritten() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        String text = new String(whole, StandardCharsets.ISO_8859_1);
        for (int length = 0; length < text.indexOf("PK\1\2") - 30; length += 37) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> new Restore(file))
                    .hasMessageMatching(".* is (damaged or cut short|not a Cabinet backup);.*");
        }
        whole[text.indexOf("files/replays/one") + 1000] ^= 1;
        Files.write(file, whole);
        assertThatThrownBy(() -> new Restore(file)).hasMessageContaining("damaged");
    }

    @Test
    void aFolderOrABackupFromANewerCabinetIsRefusedUntouched() throws Exception {
        Path newer = root.resolve("newer");
        try (DataFolder folder = new DataFolder(newer);
                Database database = Database.embedded(folder);
                OutputStream out = Files.newOutputStream(file)) {
            database.jdbi()
                    .useHandle(
                            sql -> sql.execute(
                                    "INSERT INTO \"flyway_schema_history\""
                                            + " VALUES (999, '999', 'later', 'SQL', 'V999__later.sql', 1, '', CURRENT_TIMESTAMP, 1, TRUE)"));
            new Backup(database, database.store(folder)).writeTo(out);
        }
        Map<String, String> before = filesOf(newer);

        assertThatThrownBy(() -> Host.start(TestSettings.onLoopback(newer, null)))
                .hasMessageContaining("from a newer Cabinet");
        assertThatThrownBy(() -> new Restore(file).intoFolder(root.resolve("new")))
                .hasMessageContaining("from a newer Cabinet");

        assertThat(filesOf(newer)).isEqualTo(before);
        assertThat(root.resolve("new")).doesNotExist();
    }

    private static Map<String, Object> contentOf(Database database, BlobStore store) throws Exception {
        Map<String, Object> content = new TreeMap<>();
        for (BackupTable table : database.jdbi().withHandle(BackupTable::all))
            content.put(table.name(), rowsOf(database, table.name()));
        for (String prefix : store.prefixes()) {
            for (BlobStore.Item item : store.list(prefix)) {
                try (InputStream in = store.open(item.key()).orElseThrow()) {
                    content.put(item.key(), HexFormat.of().formatHex(in.readAllBytes()));
                }
            }
        }
        return content;
    }

    private static Set<Map<String, Object>> rowsOf(Database database, String table) {
        return database.jdbi()
                .withHandle(
                        sql -> sql.select("SELECT * FROM " + table).mapToMap().set());
    }

    private static Map<String, String> filesOf(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path each : all.filter(Files::isRegularFile).toList()) {
                String state = Files.getLastModifiedTime(each) + " " + Arrays.hashCode(Files.readAllBytes(each));
                files.put(folder.relativize(each).toString(), state);
            }
        }
        return files;
    }
}
