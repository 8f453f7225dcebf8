package cabinet.server.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminSessionsTest {
    @Test
    void aSessionIsKnownToEveryHostUntilItExpiresOrTheTokenChanges(@TempDir Path data) throws IOException {
        try (DataFolder folder = new DataFolder(data);
                Database database = TestDatabase.H2.open(folder)) {
            Instant now = Instant.parse("2030-01-01T00:00:00Z");
            AdminToken token = new AdminToken("one", folder);
            String secret = new AdminSessions(database, token, () -> now).open();

            assertThat(new AdminSessions(database, token, () -> now).isOpen(secret))
                    .isTrue();
            assertThat(new AdminSessions(database, token, () -> now.plus(AdminSessions.LIFE)).isOpen(secret))
                    .isFalse();
            assertThat(new AdminSessions(database, new AdminToken("two", folder), () -> now).isOpen(secret))
                    .isFalse();
        }
    }

    @Test
    void theTokensFileMayBeSavedByNotepadButNotEmptied(@TempDir Path data) throws IOException {
        try (DataFolder folder = new DataFolder(data)) {
            Files.writeString(data.resolve(AdminToken.FILE), "\uFEFFsecret\r\n");
            assertThat(new AdminToken(null, folder).is("secret")).isTrue();
            Files.writeString(data.resolve(AdminToken.FILE), "\n");
            assertThatThrownBy(() -> new AdminToken(null, folder)).hasMessageContaining("must hold the admin token");
        }
    }
}
