package cabinet.server.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Tickets;
import cabinet.wire.Packets;
import cabinet.wire.Ticket;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.slf4j.LoggerFactory;

/** Linux answers for all of 127.0.0.0/8, and lists only 127.0.0.1. */
@EnabledOnOs(OS.LINUX)
class UdpTransportTest {
    private static final InetSocketAddress WILDCARD = new InetSocketAddress(0);

    private final AtomicLong nanos = new AtomicLong();

    /** It knows no seat, and its clock runs so fast that every stranger is told so. */
    private final PacketIngress ingress = new PacketIngress(
            game -> null,
            new Tickets(nanos::get),
            new DroppedPackets(),
            () -> nanos.addAndGet(TimeUnit.SECONDS.toNanos(1)));

    @Test
    void theFirstAnswerComesFromTheAddressThatWasAsked() throws IOException {
        for (String wildcard : List.of("0.0.0.0", "::")) {
            assumeTrue(!wildcard.equals("::") || hasIpv6(), "this machine has no IPv6");
            try (var udp = new UdpTransport(new InetSocketAddress(wildcard, 0), ingress)) {
                for (String ip : List.of("127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.2")) assertAnswersAt(ip, udp);
                if (hasIpv6()) assertAnswersAt("::1", udp);
            }
        }
    }

    @Test
    void aStrangerWhoWritesToManyAddressesGetsABoundedNumberOfSocketsAndKeepsNobodyOut() throws IOException {
        try (var udp = new UdpTransport(WILDCARD, ingress)) {
            long atStart = socketsOf(udp);

            for (int i = 1; i <= 3 * UdpSockets.MAX_UNLISTED; i++) assertAnswersAt("127.0.1." + i, udp);

            assertThat(socketsOf(udp)).isEqualTo(atStart + UdpSockets.MAX_UNLISTED);
            assertAnswersAt("127.0.1.1", udp);
        }
    }

    @Test
    void nobodyElseCanBindThePort() throws IOException {
        try (var udp = new UdpTransport(WILDCARD, ingress)) {
            assertAnswersAt("127.0.0.2", udp);

            for (String ip : List.of("0.0.0.0", "127.0.0.1", "127.0.0.2", "127.0.0.3")) {
                var taken = new InetSocketAddress(ip, udp.address().getPort());
                assertThatIOException()
                        .isThrownBy(() -> new UdpTransport(taken, ingress).close())
                        .withMessageContainingAll("already in use", "--udp-port");
                try (var sharing = new DatagramSocket(null)) {
                    sharing.setReuseAddress(true);
                    assertThatIOException().isThrownBy(() -> sharing.bind(taken));
                }
            }
        }
    }

    @Test
    void buffersThatTheKernelCapsAreReportedOnceWithTheFix() throws IOException {
        int cap = Math.min(kernelSetting("rmem_max"), kernelSetting("wmem_max"));
        var lines = new ListAppender<ILoggingEvent>();
        lines.start();
        Logger log = (Logger) LoggerFactory.getLogger(UdpChannels.class);
        log.addAppender(lines);
        try {
            new UdpTransport(WILDCARD, ingress, cap).close();
            assertThat(lines.list).isEmpty();

            new UdpTransport(WILDCARD, ingress, cap + 1024).close();
            assertThat(lines.list)
                    .singleElement()
                    .asString()
                    .contains(cap / 1024 + " KiB", "sysctl -w net.core.rmem_max=" + (cap + 1024));
        } finally {
            log.detachAppender(lines);
        }
    }

    private static void assertAnswersAt(String ip, UdpTransport udp) throws IOException {
        var asked = new InetSocketAddress(ip, udp.address().getPort());
        byte[] hello = Packets.hello(0, new Ticket(1, 2));
        try (var client = new DatagramSocket()) {
            client.setSoTimeout(30_000);
            client.send(new DatagramPacket(hello, hello.length, asked));
            var answer = new DatagramPacket(new byte[hello.length], hello.length);
            client.receive(answer);
            assertThat(answer.getSocketAddress()).isEqualTo(asked);
        }
    }

    private static long socketsOf(UdpTransport udp) throws IOException {
        String onPort = "\\s*\\d+: \\w+:%04X .*".formatted(udp.address().getPort());
        return Files.readAllLines(Path.of(hasIpv6() ? "/proc/net/udp6" : "/proc/net/udp")).stream()
                .filter(line -> line.matches(onPort))
                .count();
    }

    private static boolean hasIpv6() throws IOException {
        return NetworkInterface.getByInetAddress(NetUtil.LOCALHOST6) != null;
    }

    private static int kernelSetting(String name) throws IOException {
        Path file = Path.of("/proc/sys/net/core", name);
        assumeTrue(Files.exists(file), "this container hides " + file);
        return Integer.parseInt(Files.readAllLines(file).get(0));
    }
}
