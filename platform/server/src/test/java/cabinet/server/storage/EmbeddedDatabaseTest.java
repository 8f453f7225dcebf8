package cabinet.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedDatabaseTest {
    private static final int O_DSYNC = 1 << 12;

    private DataFolder folder;
    private Path file;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        folder = new DataFolder(root);
        file = new H2File(folder).path();
    }

    @AfterEach
    void close() throws IOException {
        folder.close();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theKernelIsToldToSyncEachWrite() throws IOException {
        try (Database database = Database.embedded(folder);
                Handle sql = database.jdbi().open();
                DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            sql.execute("UPDATE registry_revision SET revision = 1");
            List<Integer> flags = new ArrayList<>();
            for (Path descriptor : descriptors) {
                if (!descriptor.toFile().getCanonicalFile().equals(file.toFile().getCanonicalFile())) continue;
                String info = Files.readString(Path.of("/proc/self/fdinfo").resolve(descriptor.getFileName()));
                flags.add(Integer.parseInt(info.replaceFirst("(?s).*flags:\\s*(\\d+).*", "$1"), 8) & O_DSYNC);
            }

            assertThat(flags).containsExactly(O_DSYNC);
        }
    }

    @Test
    void aFileThatWasEmptiedIsRefusedAsSuch() throws IOException {
        FolderStore.in(folder);
        Files.createFile(file);

        assertThatThrownBy(() -> Database.embedded(folder))
                .hasMessageContainingAll("cabinet.mv.db is empty", "restore a backup");
    }

    @Test
    void anEmptyFileFromAFirstStartThatWasCutOffIsMadeAnew() throws IOException {
        Files.createFile(file);

        try (Database database = Database.embedded(folder)) {
            assertThat(database.migrations()).isNotEmpty();
        }
    }

    @Test
    void aKilledHostsFileThatWasCutShortOfItsTablesIsRefusedAndLeftAlone() throws IOException {
        byte[] killed;
        try (Database database = Database.embedded(folder)) {
            database.store(folder);
            killed = Files.readAllBytes(file);
        }
        for (int length : List.of(8192, 12_288, 65_536, 131_072)) {
            byte[] cut = Arrays.copyOf(killed, length);
            Files.write(file, cut);

            assertThatThrownBy(() -> Database.embedded(folder)).hasMessageContaining("cabinet.mv.db is damaged");
            assertThat(file).hasBinaryContent(cut);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4096, 100_000})
    void aDamagedFileIsRefusedAsSuchAndLeftAlone(int bytes) throws IOException {
        Files.write(file, new byte[bytes]);

        assertThatThrownBy(() -> Database.embedded(folder)).hasMessageContaining("cabinet.mv.db is damaged");
        assertThat(file).hasBinaryContent(new byte[bytes]);
    }
}
