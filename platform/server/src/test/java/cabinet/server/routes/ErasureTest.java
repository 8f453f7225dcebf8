package cabinet.server.routes;

import static cabinet.server.play.Arcade.AS_ADMIN;
import static cabinet.server.play.Arcade.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.TestSettings;
import cabinet.server.play.Arcade;
import cabinet.wire.Admission;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An erased name is in nothing that an admin can read or back up. */
class ErasureTest {
    @TempDir
    Path data;

    @Test
    void aNameInAGamesFaultIsOnlyInTheRecordAndLeavesWithIt() throws IOException {
        try (Arcade arcade = new Arcade(TestSettings.onLoopback(data, Arcade.TOKEN))) {
            for (int crash = 0; crash < 3; crash++) {
                Admission seat = arcade.join("gossip", "Regret", 1).admission();
                assertThat(arcade.client
                                .connect(seat, session -> {})
                                .parting()
                                .join()
                                .reason())
                        .isEqualTo("crashed");
            }
            eventually().until(() -> read(arcade, "audit").contains("the latest with"));
            assertThat(read(arcade, "history.json")).contains("Regret has no cards");
            assertThat(read(arcade, "plugins")).contains("* has no cards").doesNotContain("Regret");
            arcade.post("/api/admin/bans", Map.of("address", "192.0.2.1", "reason", "Regret again"), AS_ADMIN);

            arcade.post("/api/admin/erasures", Map.of("player", "regret"), AS_ADMIN);

            assertThat(tablesOfBackup(arcade))
                    .contains("* has no cards", "* again")
                    .doesNotContainIgnoringCase("regret");
        }
    }

    @Test
    void aNameLeavesFaultsThatWereStoredWholeButNotTheHostsOwnWords() throws IOException {
        try (Arcade arcade = new Arcade(TestSettings.onLoopback(data, Arcade.TOKEN));
                Handle sql = Jdbi.open("jdbc:h2:synced:" + data.resolve("cabinet"))) {
            String reason = "3 of its last 5 matches crashed, the latest with Crashed has no cards";
            sql.execute("UPDATE plugin_version SET disabled_because = ? WHERE plugin = 'eights'", reason);
            sql.execute(
                    "INSERT INTO audit_entry (done_at, actor, action) VALUES (NOW(), 'host', ?)",
                    "Disabled eights: " + reason);
            sql.execute("INSERT INTO plugin_fault (sha256, happened_at, summary, stack_trace)"
                    + " SELECT sha256, NOW(), 'Crashed has no cards', 'Crashed has no cards' FROM plugin_version");

            arcade.post("/api/admin/erasures", Map.of("player", "Crashed"), AS_ADMIN);

            assertThat(tablesOfBackup(arcade)).doesNotContain("Crashed");
            for (String path : List.of("plugins", "audit")) {
                assertThat(read(arcade, path)).contains("matches crashed, the latest with * has no cards");
            }
        }
    }

    private static String read(Arcade arcade, String path) {
        return arcade.get("/api/admin/" + path, AS_ADMIN).text();
    }

    private static String tablesOfBackup(Arcade arcade) throws IOException {
        var request = URI.create(arcade.url + "/api/admin/backup").toURL().openConnection();
        request.setRequestProperty(AS_ADMIN[0], AS_ADMIN[1]);
        StringBuilder tables = new StringBuilder();
        try (ZipInputStream zip = new ZipInputStream(request.getInputStream())) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().startsWith("tables/")) tables.append(new String(zip.readAllBytes(), UTF_8));
            }
        }
        return tables.toString();
    }
}
