package cabinet.server.transport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Tickets;
import io.netty.channel.embedded.EmbeddedChannel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebSocketPeerTest {
    private final PacketIngress ingress =
            new PacketIngress(game -> null, new Tickets(() -> 0), new DroppedPackets(), () -> 0);
    private final WebSocketTransport transport = new WebSocketTransport("test", ingress);
    private final EmbeddedChannel channel = new EmbeddedChannel();
    private boolean seated;
    private final WebSocketPeer peer = new WebSocketPeer(channel, transport, () -> seated = true);

    @BeforeEach
    void open() {
        channel.freezeTime();
        channel.pipeline().addLast(peer).fireChannelActive();
    }

    @AfterEach
    void close() {
        channel.finishAndReleaseAll();
        transport.close();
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
