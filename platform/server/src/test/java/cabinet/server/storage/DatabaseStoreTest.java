package cabinet.server.storage;

import static cabinet.server.storage.DatabaseStore.PART_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Random;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseStoreTest {
    private static BlobStore store;

    @AutoClose
    private static Database database;

    @BeforeAll
    static void open(@TempDir Path root) throws IOException {
        try (DataFolder folder = new DataFolder(root)) {
            database = TestDatabase.POSTGRESQL.open(folder);
            store = database.store(folder);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, PART_BYTES - 1, PART_BYTES, PART_BYTES + 1, 2 * PART_BYTES, 3 * PART_BYTES + 7})
    void aFileOfAnySizeComesBackWholeUntilItIsDeleted(int size) throws IOException {
        String prefix = "size" + size;
        String key = prefix + "/file";
        store.put(key, new ByteArrayInputStream(noise(size)));

        assertThat(bytesOf(key)).isEqualTo(noise(size));
        assertThat(store.list(prefix)).containsExactly(new BlobStore.Item(key, size));
        assertThat(store.prefixes()).contains(prefix);

        store.delete(key);
        assertThat(store.open(key)).isEmpty();
        assertThat(store.prefixes()).doesNotContain(prefix);
    }

    @Test
    void aFileIsReplacedWhollyOrNotAtAll() throws IOException {
        byte[] first = noise(2 * PART_BYTES + 1);
        store.put("replaced/file", new ByteArrayInputStream(first));

        var torn = new SequenceInputStream(new ByteArrayInputStream(noise(PART_BYTES)), new BrokenInputStream());
        assertThatThrownBy(() -> store.put("replaced/file", torn)).isInstanceOf(IOException.class);
        assertThat(bytesOf("replaced/file")).isEqualTo(first);

        store.put("replaced/file", new ByteArrayInputStream(noise(5)));
        assertThat(bytesOf("replaced/file")).isEqualTo(noise(5));
        assertThat(store.list("replaced")).containsExactly(new BlobStore.Item("replaced/file", 5));
    }

    @Test
    void aFileDeletedWhileBeingReadFailsRatherThanEndsEarly() throws IOException {
        store.put("deleted/file", new ByteArrayInputStream(noise(PART_BYTES + 1)));
        try (InputStream in = store.open("deleted/file").orElseThrow()) {
            store.delete("deleted/file");

            assertThatThrownBy(in::readAllBytes).hasMessageContaining("deleted while being read");
        }
    }

    private static byte[] bytesOf(String key) throws IOException {
        try (InputStream in = store.open(key).orElseThrow()) {
            return in.readAllBytes();
        }
    }

    private static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
