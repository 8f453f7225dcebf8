package cabinet.server.registry;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.host.AdminHost;
import cabinet.server.host.AdminHost.Answer;
import cabinet.server.play.Arcade;
import cabinet.server.plugin.TestPlugin;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share a whole host, each with plugins of its own, and play on it over UDP. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class HostedTest {
    Path data;
    AdminHost host;
    CabinetClient client;

    @BeforeAll
    void startHost(@TempDir Path folder) throws IOException {
        data = folder;
        host = new AdminHost(folder);
        client = new CabinetClient(URI.create(host.url()));
    }

    @AfterAll
    void stopHost() {
        client.close();
        host.close();
    }

    /** Returns its hash. */
    String install(TestPlugin plugin) {
        Answer answer = host.upload(plugin.zip());
        assertThat(answer.status()).as(answer.body()).isEqualTo(201);
        return answer.json().get("hash").asText();
    }

    Connection join(String gameType) throws IOException {
        return client.connect(client.join(gameType, "Ada", Protocol.UDP), session -> {});
    }

    void awaitStart(Connection player) {
        Arcade.eventually()
                .until(() -> host.host
                                .matches()
                                .find(player.admission().matchId())
                                .orElseThrow()
                                .hasStarted()
                        && host.host
                                        .matches()
                                        .find(player.admission().matchId())
                                        .orElseThrow()
                                        .status()
                                        .startedAt()
                                != null);
    }

    void send(Connection player, String command, Object value) {
        var unused = player.with(session -> {
            session.controls().send(command, value);
            return true;
        });
    }

    /** Returns why the player's seat went. */
    String finish(Connection player) {
        send(player, "end", true);
        return partingOf(player);
    }

    static String partingOf(Connection player) {
        return player.parting().copy().orTimeout(40, TimeUnit.SECONDS).join().reason();
    }

    /** A version's row in the admins' list, or a missing node. */
    JsonNode listed(String hash) {
        return host.admin("GET", "plugins").json().findParents("hash").stream()
                .filter(row -> row.get("hash").asText().equals(hash))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
