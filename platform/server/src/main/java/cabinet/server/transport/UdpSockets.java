package cabinet.server.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelOption;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sockets of the UDP port, used on its thread alone. A client takes an answer only from the address that it wrote
 * to, and Java cannot choose the source of a wildcard socket's datagram. So beside a wildcard, each address has a
 * socket of its own, which the kernel prefers, and the wildcard hears only of addresses that have none yet.
 */
final class UdpSockets {
    private static final Logger LOG = LoggerFactory.getLogger(UdpSockets.class);

    /** For addresses that no interface lists, of which a stranger may be able to reach millions. */
    static final int MAX_UNLISTED = 64;

    /** For this long after it carried a match's packets, a socket does not give way to another. */
    private static final long IN_USE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long BETWEEN_LISTINGS_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final UdpChannels channels;
    private final Map<InetAddress, Socket> byAddress = new HashMap<>();
    private final List<Socket> unflushed = new ArrayList<>();
    private Set<InetAddress> listed = Set.of();
    private boolean listing;
    private long nextListing = System.nanoTime();

    @SuppressWarnings("NullAway.Init") // Nothing is read or sent before listen.
    private Socket main;

    private int port;
    private boolean wildcard;

    UdpSockets(UdpChannels channels) {
        this.channels = channels;
    }

    /** Binds the port, unless anything else has it, and returns the address that was bound. */
    InetSocketAddress listen(InetSocketAddress wanted) throws IOException {
        main = new Socket(channels.bind(wanted, false));
        InetSocketAddress bound = (InetSocketAddress) main.channel.localAddress();
        port = bound.getPort();
        wildcard = bound.getAddress().isAnyLocalAddress();
        channels.sayIfCapped(main.channel);
        if (wildcard) follow(listAddresses());
        return bound;
    }

    /** The channel that answers a datagram which was sent to the given address. */
    Channel forReply(InetSocketAddress local) {
        // Only epoll tells where a datagram was sent, and only for IPv4. Else the client's next try finds its socket.
        if (local.getAddress().isAnyLocalAddress()) listAgain();
        return socketAt(local).channel;
    }

    /** The same, for writes that wait for {@link #flush}. */
    Channel forBatch(InetSocketAddress local) {
        Socket socket = socketAt(local);
        if (!socket.unflushed) {
            socket.unflushed = true;
            unflushed.add(socket);
        }
        return socket.channel;
    }

    void flush() {
        for (int i = 0; i < unflushed.size(); i++) unflushed.get(i).flush();
        unflushed.clear();
    }

    private Socket socketAt(InetSocketAddress local) {
        if (!wildcard) return main;
        InetAddress ip = local.getAddress();
        Socket socket = byAddress.get(ip);
        if (socket == null && !ip.isAnyLocalAddress() && makeRoom()) socket = open(ip);
        return socket == null ? main : socket;
    }

    /** On another thread, since it is slow on a machine with many interfaces. */
    private void listAgain() {
        if (listing || System.nanoTime() - nextListing < 0) return;
        listing = true;
        var unused =
                CompletableFuture.supplyAsync(UdpSockets::listAddresses).thenAcceptAsync(this::follow, channels.loop());
    }

    private void follow(Set<InetAddress> addresses) {
        listing = false;
        nextListing = System.nanoTime() + BETWEEN_LISTINGS_NANOS;
        if (addresses.isEmpty()) return;
        listed.stream().filter(ip -> !addresses.contains(ip)).forEach(this::close);
        listed = addresses;
        listed.stream().filter(ip -> !byAddress.containsKey(ip)).forEach(this::open);
    }

    private boolean makeRoom() {
        var unlisted = byAddress.entrySet().stream()
                .filter(entry -> !listed.contains(entry.getKey()))
                .toList();
        if (unlisted.size() < MAX_UNLISTED) return true;
        long now = System.nanoTime();
        var idlest = unlisted.stream()
                .filter(entry -> !entry.getValue().isInUse(now))
                .min(Comparator.comparingLong(entry -> entry.getValue().inUseUntil - now));
        idlest.ifPresent(entry -> close(entry.getKey()));
        return idlest.isPresent();
    }

    /** The port is shared only for this moment, so that no other program can bind it and take the players' packets. */
    private @Nullable Socket open(InetAddress ip) {
        main.channel.config().setOption(ChannelOption.SO_REUSEADDR, true);
        try {
            Socket socket = new Socket(channels.bind(new InetSocketAddress(ip, port), true));
            byAddress.put(ip, socket);
            return socket;
        } catch (IOException | ChannelException e) {
            LOG.debug("The address {} gets no UDP socket of its own", ip, e);
            return null;
        } finally {
            main.channel.config().setOption(ChannelOption.SO_REUSEADDR, false);
        }
    }

    private void close(InetAddress ip) {
        Socket socket = byAddress.remove(ip);
        if (socket != null) {
            var unused = socket.channel.close();
        }
    }

    /** Empty if they cannot be listed. */
    private static Set<InetAddress> listAddresses() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .collect(Collectors.toSet());
        } catch (SocketException e) {
            LOG.debug("The machine's addresses cannot be listed", e);
            return Set.of();
        }
    }

    private static final class Socket {
        final Channel channel;
        boolean unflushed;
        long inUseUntil = System.nanoTime();

        Socket(Channel channel) {
            this.channel = channel;
        }

        void flush() {
            unflushed = false;
            inUseUntil = System.nanoTime() + IN_USE_NANOS;
            channel.flush();
        }

        boolean isInUse(long now) {
            return unflushed || inUseUntil - now > 0;
        }
    }
}
