package cabinet.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
    @Test
    void openingDeletesWhatAKillLeftHalfWrittenAndNothingElse(@TempDir Path data) throws IOException {
        try (DataFolder folder = new DataFolder(data)) {
            FolderStore.in(folder).put("shelf/whole.partial", new ByteArrayInputStream(new byte[3]));
            Path left = DataFolder.partialBeside(data.resolve("store/shelf/half"));

            assertThat(FolderStore.in(folder).list("shelf"))
                    .containsExactly(new BlobStore.Item("shelf/whole.partial", 3));
            assertThat(left).doesNotExist();
        }
    }
}
