package cabinet.server.transport;

import cabinet.server.seat.PacketIngress;
import cabinet.wire.UserId;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The host's UDP port and game WebSockets, with their threads. */
public final class NetworkTransports implements Transports, AutoCloseable {
    private final UdpTransport udp;
    private final List<WebSocketTransport> players;
    private final WebSocketTransport spectators;

    public NetworkTransports(InetSocketAddress udpAddress, PacketIngress ingress) throws IOException {
        udp = new UdpTransport(udpAddress, ingress);
        // The other half of the cores is for the matches.
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        players = IntStream.range(0, threads)
                .mapToObj(i -> new WebSocketTransport("websocket-" + i, ingress))
                .toList();
        spectators = new WebSocketTransport("spectators", ingress);
    }

    @Override
    public Transport udp() {
        return udp;
    }

    @Override
    public Transport webSocket(int game) {
        return forPlayersOf(game);
    }

    @Override
    public Transport spectators() {
        return spectators;
    }

    public InetSocketAddress udpAddress() {
        return udp.address();
    }

    /** The threads that players' packets wait on. */
    public List<Long> threadIds() {
        return Stream.concat(Stream.of(udp), players.stream())
                .map(transport -> transport.loop.threadId())
                .toList();
    }

    /**
     * Takes a WebSocket whose handshake is done.
     *
     * @param userId picks the thread of its match, or the spectators'; a socket on another thread works, more slowly
     * @param uncount is run once the socket has closed or has proved a seat
     */
    public void adopt(SocketChannel socket, int userId, Runnable uncount) {
        boolean watches = UserId.player(userId) == UserId.SPECTATOR;
        (watches ? spectators : forPlayersOf(UserId.game(userId))).adopt(socket, uncount);
    }

    @Override
    public void close() {
        players.forEach(WebSocketTransport::close);
        spectators.close();
        udp.close();
    }

    private WebSocketTransport forPlayersOf(int game) {
        return players.get(game % players.size());
    }
}
