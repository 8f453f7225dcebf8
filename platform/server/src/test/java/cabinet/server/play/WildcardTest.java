package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.HostSettings;
import cabinet.server.json.Json;
import cabinet.wire.Admission;
import cabinet.wire.Packets;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A host with UDP on 0.0.0.0. Its clients' sockets are connected, so they hear only the address that they wrote to. */
@EnabledOnOs(OS.LINUX)
class WildcardTest extends ArcadeTest {
    @Override
    HostSettings settings(Path data) {
        HostSettings usual = super.settings(data);
        return new HostSettings(
                usual.http(),
                new InetSocketAddress(0),
                data,
                usual.plugins(),
                null,
                List.of(),
                Arcade.TOKEN,
                null,
                null,
                usual.scripts(),
                usual.site());
    }

    @Test
    void playersOfOneMatchAreEachServedFromTheAddressThatTheyUse() throws IOException {
        List<Datagrams> players = new ArrayList<>();
        for (String ip : List.of("127.0.0.1", "127.0.0.2", "127.0.0.3")) {
            ObjectNode seat = (ObjectNode) arcade.join("crowd", "Ada", 1).json();
            Datagrams player = socket(Json.MAPPER.convertValue(seat.put("host", ip), Admission.class));
            assertThat(player.connect()[0]).isEqualTo((byte) Packets.GAME_DATA);
            players.add(player);
        }

        arcade.post("/api/admin/matches/" + players.get(0).seat.matchId() + "/stop", "", Arcade.AS_ADMIN);

        for (Datagrams player : players) assertThat(player.receiveOther()).containsExactly(Packets.DISCONNECT);
    }
}
