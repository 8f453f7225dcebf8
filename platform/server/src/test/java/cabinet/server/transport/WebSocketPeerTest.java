package cabinet.server.transport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.seat.Door;
import cabinet.server.seat.Drops;
import cabinet.server.seat.Tickets;
import io.netty.channel.embedded.EmbeddedChannel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebSocketPeerTest {
    private final Door door = new Door(game -> null, new Tickets(() -> 0), new Drops(), () -> 0);
    private final WebSocketCourier courier = new WebSocketCourier("test", door);
    private final EmbeddedChannel channel = new EmbeddedChannel();
    private boolean seated;
    private final WebSocketPeer peer = new WebSocketPeer(channel, courier, () -> seated = true);

    @BeforeEach
    void open() {
        channel.freezeTime();
        channel.pipeline().addLast(peer).fireChannelActive();
    }

    @AfterEach
    void close() {
        channel.finishAndReleaseAll();
        courier.close();
    }

    @Test
    void aSocketThatNoSeatUsesIsClosed() {
        pass(14);
        assertThat(peer.isOpen()).isTrue();
        pass(1);
        assertThat(peer.isOpen()).isFalse();
        pass(2);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aSilentClientIsKeptForAsLongAsItsMatchWritesToIt() {
        for (int second = 0; second < 100; second++) {
            peer.write(new byte[7], 0, 7);
            pass(1);
        }
        assertThat(peer.isOpen()).isTrue();
        pass(30);
        assertThat(peer.isOpen()).isFalse();
    }

    @Test
    void aSocketIsSeatedOnlyOnceAMatchWritesToIt() {
        peer.reply(new byte[7]);
        assertThat(seated).isFalse();
        peer.write(new byte[7], 0, 7);
        assertThat(seated).isTrue();
    }

    private void pass(int seconds) {
        for (int i = 0; i < seconds; i++) {
            channel.advanceTimeBy(1, SECONDS);
            channel.runScheduledPendingTasks();
        }
    }
}
