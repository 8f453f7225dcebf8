package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.host.HostSettings;
import cabinet.server.host.SiteSettings;
import cabinet.server.host.TestSettings;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.signin.SignInSettings;
import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Seal;
import cabinet.wire.WireReader;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SealedUdpTest extends ArcadeTest {
    @Test
    void aSealedClientPlaysAPlainOneAndComesBackUnderANewKey() throws IOException {
        Admission first = arcade.client.join("duel", "Ada");
        Connection ada = holding(7, first);
        Connection bob = holding(8, arcade.join("duel", "Bob", 1).admission());
        awaitEchoes(ada, 7, 8);

        arcade.host.matches().all().forEach(match -> match.seats().dropAll());
        Arcade.eventually().until(() -> !ada.admission().key().equals(first.key()));
        end(ada);

        assertThat(bob.parting().join().reason()).isEqualTo("finished");
        assertThat(ada.parting().join().reason()).isEqualTo("finished");
        assertThat(bob.admission().key()).isNull();
    }

    @Test
    void whoeverIsOnThePathCanNeitherReadNorActNorReplay() throws IOException {
        Admission seat = arcade.client.join("torrent", "Ada");
        Datagrams ada = socket(seat);
        Datagrams eve = socket(seat);
        Seal seal = Seal.forClient(seat);
        byte[] hello = seal.seal(ada.hello());
        eve.send(eve.hello());
        byte[] welcome = ada.ask(hello);
        eve.send(hello);
        ada.send(hello);
        assertThat(eve.drain() + ada.drain()).isZero();
        assertThat(welcome.length).isLessThanOrEqualTo(hello.length);

        ada.key = Packets.keyOf(WireReader.of(open(seal, welcome)));
        ada.send(seal.seal(ada.input()));
        for (int bulky = 0; bulky < 20; ) {
            byte[] sealed = ada.receive();
            assertThat(sealed.length).isLessThanOrEqualTo(Packets.MAX_BYTES);
            assertThat(text(sealed)).doesNotContain("xxxxxxxx");
            if (text(open(seal, sealed)).contains("xxxxxxxx")) bulky++;
        }

        byte[] goodbye = seal.seal(ada.goodbye());
        eve.send(goodbye);
        assertThat(eve.drain()).isZero();
        assertThat(arcade.host.matches().all())
                .singleElement()
                .matches(match -> match.seats().players() == 1);
        Arcade.eventually().pollInSameThread().until(() -> {
            ada.send(goodbye);
            for (int i = 0; i < 100; i++) {
                if (open(seal, ada.receive())[0] == Packets.DISCONNECT) return true;
            }
            return false;
        });
        arcade.rejoin(seat).refusal(410, "you left");
    }

    @Test
    void theKeyOfAnEarlierAdmissionOpensNothing() throws IOException {
        Admission first = arcade.client.join("duel", "Ada");
        Admission second = arcade.rejoin(first).admission();
        Datagrams ada = socket(second);

        ada.send(Seal.forClient(first).seal(ada.hello()));

        assertThat(ada.drain()).isZero();
    }

    @Test
    void aHostOnHttpsRefusesPlainUdpUnlessToldOtherwise(@TempDir Path data) throws IOException {
        try (Arcade strict = new Arcade(onHttps(data, SiteSettings.NONE))) {
            assertThat(strict.join("duel", "Ada", 1).refusal(400, "--allow-plain-udp"))
                    .isEqualTo(2);
            assertThat(strict.join("duel", "Ada", 3).admission().key()).matches("\\p{XDigit}{32}");
        }
        try (Arcade lax =
                new Arcade(onHttps(data, new SiteSettings(true, null, SignInSettings.NONE, AllowedOrigins.NONE)))) {
            assertThat(lax.join("duel", "Ada", 1).json().has("key")).isFalse();
            lax.join("duel", "Bob", 1).admission();
        }
    }

    private HostSettings onHttps(Path data, SiteSettings site) {
        return TestSettings.behind(URI.create("https://localhost"), site, settings(data));
    }

    private static byte[] open(Seal seal, byte[] sealed) {
        byte[] out = new byte[Packets.MAX_BYTES];
        return Arrays.copyOf(out, seal.open(sealed, sealed.length, out));
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
