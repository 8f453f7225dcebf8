package cabinet.server.play;

import static cabinet.server.play.Arcade.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchStats;
import cabinet.server.seat.DroppedPackets.Cause;
import cabinet.testseed.TestSeed;
import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Ticket;
import cabinet.wire.WireWriter;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.LoggerFactory;

/** Whatever one client does, it is counted, nothing is logged, and a bystander plays on. */
class AbuseTest extends ArcadeTest {
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private Admission bystandersSeat;
    private Connection bystander;

    @BeforeEach
    void seatABystander() throws IOException {
        log.start();
        root.addAppender(log);
        bystandersSeat = arcade.join("duel", "Bystander", 1).admission();
        bystander = holding(9, bystandersSeat);
        awaitOn(bystander, session -> session.replica().me().isPresent());
    }

    @AfterEach
    void theBystanderNoticedNothing() {
        root.detachAppender(log);
        assertThat(log.list).isEmpty();
        assertThat(bystander.parting()).isNotDone();
        assertThat(bystander.admission()).isEqualTo(bystandersSeat);
    }

    @Test
    void truncatedAndOversizedPacketsGetNoAnswer() throws IOException {
        Datagrams eve = socket(arcade.join("duel", "Eve", 1).admission()).greet();
        for (int length = 1; length < Packets.HELLO_BYTES; length++) eve.send(Arrays.copyOf(eve.hello(), length));
        for (int length = 1; length < Packets.MIN_INPUT_BYTES; length++) eve.send(Arrays.copyOf(eve.input(), length));
        eve.send(Arrays.copyOf(eve.goodbye(), Packets.GOODBYE_BYTES - 1));
        eve.send(Arrays.copyOf(eve.hello(), 1201));
        eve.send(Arrays.copyOf(eve.input(), 9000));

        eventually().until(() -> dropped(Cause.JUNK) == 63 + 20 + 3);
        assertThat(eve.drain()).isZero();
    }

    @Test
    @ExtendWith(TestSeed.class)
    void randomPacketsAreAllCountedAndFewAreAnswered() throws IOException {
        Datagrams eve = socket(bystandersSeat);
        SplittableRandom random = new SplittableRandom(TestSeed.VALUE);
        for (int sent = 1; sent <= 3000; sent++) {
            byte[] packet = new byte[random.nextInt(5, 1500)];
            random.nextBytes(packet);
            if (random.nextBoolean()) ByteBuffer.wrap(packet).putInt(bystandersSeat.userId());
            packet[4] = (byte) random.nextInt(4);
            eve.send(packet);
            int sofar = sent;
            // In runs that the socket's buffer can hold.
            if (sent % 50 == 0) eventually().until(() -> dropped(Cause.JUNK) + dropped(Cause.DENIED) == sofar);
        }
        assertThat(eve.drain()).isBetween(1, 20);
    }

    @Test
    void aValueOutsideItsRangeIsDroppedAndItsSenderPlaysOn() throws IOException {
        Datagrams eve = socket(arcade.join("duel", "Eve", 1).admission());
        eve.connect();
        eve.send(eve.input(0, 0, 0, 0, 0, 0, 100));
        eve.send(eve.input(0, 0, 0, 7, 0, 0, 1));
        eve.send(eve.input(9, 9, 9));
        eventually().until(() -> dropped(Cause.INVALID) == 3);
        awaitEchoes(bystander, 9, 0);

        eve.send(eve.input(0, 0, 0, 0, 0, 0, 99));
        awaitEchoes(bystander, 9, 99);
    }

    @Test
    void aClientThatFloodsLosesOnlyItsOwnPackets() throws IOException {
        Datagrams eve = socket(arcade.join("duel", "Eve", 1).admission());
        eve.connect();
        for (int i = 0; i < 20_000 && dropped(Cause.FLOOD) < 100; i++) eve.send(eve.input());

        eventually().until(() -> dropped(Cause.FLOOD) >= 100);
        awaitEchoes(bystander, 9, 0);
    }

    @Test
    void aWebSocketThatStopsReadingGetsFewerPacketsAndItsCloseIsOnlyADrop() {
        Admission seat = arcade.join("torrent", "Slow", 2).admission();
        CompletableFuture<Long> key = new CompletableFuture<>();
        WebSocket socket = open(seat, new WebSocket.Listener() {
            @Override
            public CompletionStage<?> onBinary(WebSocket from, ByteBuffer welcome, boolean last) {
                key.complete(welcome.getLong(welcome.limit() - Long.BYTES));
                return null;
            }
        });
        send(socket, Packets.hello(seat.userId(), Ticket.parse(seat.ticket()).orElseThrow()));
        send(
                socket,
                Packets.input(seat.userId(), key.join(), new WireWriter())
                        .u16(1)
                        .u16(0)
                        .i32(0)
                        .toBytes());

        LiveMatch match = arcade.host.matches().find(seat.matchId()).orElseThrow();
        MatchStats[] before = {match.stats()};
        eventually().until(() -> {
            MatchStats now = match.stats();
            boolean stalled =
                    now.ticks() > before[0].ticks() && now.bytesOut() == before[0].bytesOut() && now.bytesOut() > 0;
            before[0] = now;
            return stalled;
        });

        socket.abort();
        eventually().until(() -> match.seats().seats().get(0).connection() == null);
        assertThat(arcade.rejoin(seat).admission().userId()).isEqualTo(seat.userId());
    }

    @Test
    void aWebSocketThatSendsOnlyJunkIsClosed() {
        CompletableFuture<Integer> closed = new CompletableFuture<>();
        WebSocket socket = open(bystandersSeat, new WebSocket.Listener() {
            @Override
            public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
                closed.complete(status);
                return null;
            }
        });
        socket.sendText("hello?", true).join();
        for (int i = 0; i < 200; i++) send(socket, new byte[i % 2 == 0 ? 3 : 5000]);

        assertThat(closed.join()).isEqualTo(1008);
        assertThat(dropped(Cause.JUNK)).isEqualTo(200);
    }

    @Test
    void aWebSocketThatBreaksTheProtocolIsClosed() throws IOException {
        Map<String, Integer> statusByFrame = Map.of(
                "8201" + "00", 1002, // not masked
                "8381" + "00000000" + "00", 1002, // an unknown opcode
                "C281" + "00000000" + "00", 1002, // compressed
                "8081" + "00000000" + "00", 1002, // continues nothing
                "82FF" + "0000000000010001", 1009); // too long
        for (var broken : statusByFrame.entrySet()) {
            try (Frames eve = new Frames(bystandersSeat.socketUrl())) {
                eve.sendRaw(HexFormat.of().parseHex(broken.getKey()));
                assertThat(eve.awaitClose()).as(broken.getKey()).isEqualTo(broken.getValue());
                assertThat(eve.hasEnded()).isTrue();
            }
        }
    }

    @Test
    void aMessageWithoutEndIsCutOff() throws IOException {
        try (Frames eve = new Frames(bystandersSeat.socketUrl())) {
            eve.send(Frames.BINARY, false, new byte[0]);
            for (int i = 0; i < 700; i++) eve.send(Frames.CONTINUATION, false, new byte[100]);
            assertThat(eve.awaitClose()).isEqualTo(1009);
        }
    }

    @Test
    void aWebSocketThatIsResetAtAnyPointLeavesNoTrace() throws IOException {
        byte[] talk = (Frames.handshake("/play") + "\u0082\u0085abcd12345").getBytes(ISO_8859_1);
        for (int length = 0; length <= talk.length; length++) {
            try (Socket socket = new Socket(arcade.url.getHost(), arcade.url.getPort())) {
                socket.setSoLinger(true, 0);
                socket.getOutputStream().write(talk, 0, length);
            }
        }
        holding(5, arcade.join("duel", "Ada", 2).admission());
        awaitEchoes(bystander, 9, 5);
    }

    private WebSocket open(Admission seat, WebSocket.Listener listener) {
        return arcade.http
                .newWebSocketBuilder()
                .buildAsync(URI.create(seat.socketUrl()), listener)
                .join();
    }

    private static void send(WebSocket socket, byte[] packet) {
        socket.sendBinary(ByteBuffer.wrap(packet), true).join();
    }

    private long dropped(Cause cause) {
        return arcade.host.matches().droppedPackets().total(cause);
    }
}
