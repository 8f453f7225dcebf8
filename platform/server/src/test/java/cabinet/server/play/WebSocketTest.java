package cabinet.server.play;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Ticket;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The game's socket follows RFC 6455, whichever client library is at the other end. */
class WebSocketTest extends ArcadeTest {
    private Admission seat;
    private byte[] hello;

    @BeforeEach
    void takeASeat() {
        seat = arcade.join("duel", "Ada", 2).admission();
        hello = Packets.hello(seat.userId(), Ticket.parse(seat.ticket()).orElseThrow());
    }

    @Test
    void theHandshakeIsAnsweredWithNoExtension() throws IOException {
        try (Frames ada = new Frames(seat.socketUrl())) {
            assertThat(ada.reply.lines())
                    .contains("HTTP/1.1 101 Switching Protocols", "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")
                    .noneMatch(line -> line.contains("deflate"));
        }
    }

    @Test
    void anyOtherRequestIsToldWhatThePathIs() throws IOException {
        String good = Frames.handshake("/play");
        for (String bad : List.of(
                good.replace("GET", "POST"),
                good.replace("Version: 13", "Version: 8"),
                good.replaceFirst("Upgrade: .*\r\n", ""),
                good.replaceFirst("Sec-WebSocket-Key: .*\r\n", ""))) {
            try (Frames eve = new Frames(arcade.url, bad)) {
                assertThat(eve.reply)
                        .as(bad)
                        .startsWith("HTTP/1.1 426")
                        .contains("Sec-WebSocket-Version: 13", "application/problem+json");
            }
        }
    }

    @Test
    void aBadAddressGetsAProblemDocumentToo() throws IOException {
        Map<String, Integer> statusByPath = Map.of("/play?x=%zz", 400, "/play/", 404, "/play?" + "x".repeat(9000), 414);
        for (var bad : statusByPath.entrySet()) {
            try (Frames eve = new Frames(arcade.url, Frames.handshake(bad.getKey()))) {
                assertThat(eve.reply).startsWith("HTTP/1.1 " + bad.getValue()).contains("application/problem+json");
            }
        }
    }

    @Test
    void aConnectionThatHasServedRequestsCanBeUpgraded() throws IOException {
        try (Frames ada = new Frames(arcade.url, "HEAD /healthz HTTP/1.1\r\nHost: test\r\n\r\n")) {
            ada.ask(Frames.handshake("/play"));
            assertThat(ada.reply).startsWith("HTTP/1.1 101");
            connect(ada);
        }
    }

    @Test
    void aPacketMayComeInFragmentsWithAPingBetweenAndByteByByte() throws IOException {
        try (Frames ada = new Frames(seat.socketUrl())) {
            ada.send(Frames.BINARY, false, Arrays.copyOf(hello, 10));
            ada.send(Frames.PING, true, new byte[] {1, 2, 3});
            assertThat(ada.await(Frames.PONG)).containsExactly(1, 2, 3);
            for (byte each : Frames.frame(Frames.CONTINUATION, true, Arrays.copyOfRange(hello, 10, hello.length))) {
                ada.sendRaw(new byte[] {each});
            }
            assertThat(ada.await(Frames.BINARY)).hasSameSizeAs(Packets.welcome(0));
        }
    }

    @Test
    void theUserIdInTheUrlIsOnlyAHint() throws IOException {
        String bare = seat.socketUrl().replaceFirst("\\?.*", "");
        for (String query : List.of("", "?user=255", "?user=-1", "?user=99999999999", "?user=ada&x")) {
            try (Frames ada = new Frames(bare + query)) {
                connect(ada);
            }
            seat = arcade.rejoin(seat).admission();
            hello = Packets.hello(seat.userId(), Ticket.parse(seat.ticket()).orElseThrow());
        }
    }

    @Test
    void aCloseIsAnsweredAndDropsTheSeat() throws IOException {
        try (Frames ada = new Frames(seat.socketUrl())) {
            connect(ada);
            ada.send(Frames.CLOSE, true, new byte[0]);
            assertThat(ada.awaitClose()).isEqualTo(1000);
            assertThat(ada.hasEnded()).isTrue();
        }
        var seats = arcade.host.matches().find(seat.matchId()).orElseThrow().seats();
        eventually().until(() -> seats.seats().get(0).connection() == null);
    }

    @Test
    void theLastPacketComesBeforeTheCloseAndAClientThatIgnoresBothIsCutOff() throws IOException {
        try (Frames ada = new Frames(seat.socketUrl())) {
            connect(ada);
            arcade.rejoin(seat);
            byte[] packet = ada.await(Frames.BINARY);
            while (packet[0] == Packets.GAME_DATA) packet = ada.await(Frames.BINARY);

            assertThat(packet).containsExactly(Packets.DISCONNECT);
            assertThat(ada.awaitClose()).isEqualTo(1000);
            assertThat(ada.hasEnded()).isTrue();
        }
    }

    @Test
    void aSocketCountsAgainstItsAddressUntilItClosesOrHasASeat() throws IOException {
        List<Frames> opened = new ArrayList<>();
        try (Frames ada = new Frames(seat.socketUrl())) {
            Frames stranger = new Frames(seat.socketUrl());
            opened.add(stranger);
            while (opens(opened)) assertThat(opened).hasSizeLessThan(2048);
            assertThat(opened.get(opened.size() - 1).reply).startsWith("HTTP/1.1 429");

            connect(ada);
            eventually().until(() -> opens(opened));
            stranger.close();
            eventually().until(() -> opens(opened));
        } finally {
            for (Frames each : opened) each.close();
        }
    }

    private boolean opens(List<Frames> opened) throws IOException {
        Frames feed = new Frames(arcade.url, Frames.handshake("/api/live"));
        opened.add(feed);
        return feed.reply.startsWith("HTTP/1.1 101");
    }

    private void connect(Frames client) throws IOException {
        client.send(Frames.BINARY, true, hello);
        byte[] welcome = client.await(Frames.BINARY);
        long key = ByteBuffer.wrap(welcome).getLong(welcome.length - Long.BYTES);
        WireWriter input = Packets.input(seat.userId(), key, new WireWriter());
        client.send(Frames.BINARY, true, input.u16(1).u16(0).i32(0).toBytes());
        assertThat(client.await(Frames.BINARY)).startsWith(Packets.GAME_DATA, 0, 1);
    }
}
