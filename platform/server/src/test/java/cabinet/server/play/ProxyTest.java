package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.TestSettings;
import cabinet.server.identity.Subnet;
import cabinet.wire.Admission;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The addresses here appear in headers only; nothing is sent to them. */
class ProxyTest {
    private static final String[] FORWARDED = {
        "X-Forwarded-For", "198.51.100.1, 203.0.113.9, 127.0.0.2",
        "X-Forwarded-Proto", "https",
        "X-Forwarded-Host", "games.example",
        "X-Forwarded-Prefix", "/arcade/"
    };

    @TempDir
    Path data;

    @Test
    void forwardedHeadersCountFromAConfiguredProxy() throws IOException {
        try (Arcade arcade = behind("127.0.0.0/8")) {
            Admission seat = arcade.join("crowd", "Ada", 1, FORWARDED).admission();

            assertThat(seat.socketUrl()).isEqualTo("wss://games.example/arcade/play?user=" + seat.userId());
            assertThat(seat.schemaUrl()).startsWith("https://games.example/arcade/games/");
            assertThat(seat.host()).isEqualTo("games.example");
            assertThat(seat.port()).isEqualTo(arcade.host.udpPort());
            assertThat(arcade.join("crowd", "Bob", 2, FORWARDED).admission().port())
                    .isEqualTo(443);
            assertThat(addressOfFirstGuest(arcade)).isEqualTo("203.0.113.9");
            assertThat(arcade.post("/api/rooms", Map.of("gameType", "duel"), FORWARDED)
                            .json()
                            .get("link")
                            .asText())
                    .startsWith("https://games.example/arcade/#/room/");
        }
    }

    @Test
    void fromAnyoneElseTheyAreIgnored() throws IOException {
        try (Arcade arcade = behind("127.0.0.2")) {
            Admission seat = arcade.join("crowd", "Ada", 1, FORWARDED).admission();

            assertThat(seat.socketUrl()).isEqualTo("ws://" + arcade.url.getAuthority() + "/play?user=" + seat.userId());
            assertThat(addressOfFirstGuest(arcade)).isEqualTo("127.0.0.1");
        }
    }

    @Test
    void anIpv6AddressCountsByItsSlash64() {
        assertThat(networkOf("2001:db8::1"))
                .isEqualTo(networkOf("2001:db8::ffff:2"))
                .isNotEqualTo(networkOf("2001:db8:0:1::1"));
        assertThat(networkOf("::ffff:192.0.2.1")).isEqualTo(networkOf("192.0.2.1"));
    }

    private Arcade behind(String proxy) throws IOException {
        return new Arcade(TestSettings.onLoopback(data, Arcade.TOKEN, Subnet.parse(proxy)));
    }

    private static String networkOf(String address) {
        return Subnet.networkOf(Subnet.literal(address).orElseThrow());
    }

    private static String addressOfFirstGuest(Arcade arcade) {
        return arcade.host
                .matches()
                .all()
                .get(0)
                .seats()
                .seats()
                .get(0)
                .guest()
                .address()
                .getHostAddress();
    }
}
