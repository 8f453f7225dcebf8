package cabinet.server.play;

import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Ticket;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Arrays;

/** A UDP client worked by hand, one packet at a time. */
final class Datagrams implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 30_000;

    final Admission seat;
    long key;
    private final DatagramSocket socket = new DatagramSocket();
    private int sequence;

    Datagrams(Admission seat) throws SocketException {
        this.seat = seat;
        socket.connect(new InetSocketAddress(seat.host(), seat.port()));
        socket.setSoTimeout(PATIENCE_MILLIS);
    }

    byte[] hello() {
        return Packets.hello(seat.userId(), Ticket.parse(seat.ticket()).orElseThrow());
    }

    /** The next input packet, with these bytes as its messages. */
    byte[] input(int... messages) {
        WireWriter out = Packets.input(seat.userId(), key, new WireWriter())
                .u16(++sequence)
                .u16(0)
                .i32(0);
        for (int value : messages) out.u8(value);
        return out.toBytes();
    }

    byte[] goodbye() {
        return Packets.goodbye(seat.userId(), key);
    }

    Datagrams greet() throws IOException {
        key = Packets.keyOf(WireReader.of(ask(hello())));
        return this;
    }

    /** Activates the seat and returns the first packet of the stream. */
    byte[] connect() throws IOException {
        return greet().ask(input());
    }

    void send(byte[] packet) throws IOException {
        socket.send(new DatagramPacket(packet, packet.length));
    }

    byte[] ask(byte[] packet) throws IOException {
        send(packet);
        return receive();
    }

    byte[] receive() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        socket.receive(packet);
        return Arrays.copyOf(packet.getData(), packet.getLength());
    }

    /** Passes over the stream to the next packet that is not part of it. */
    byte[] receiveOther() throws IOException {
        while (true) {
            byte[] packet = receive();
            if (packet[0] != Packets.GAME_DATA
                    || Packets.isWelcome(WireReader.of(packet).seek(1))) return packet;
        }
    }

    /** How many packets have come or come within a moment. */
    int drain() throws IOException {
        socket.setSoTimeout(300);
        int count = 0;
        try {
            for (; ; count++) receive();
        } catch (SocketTimeoutException quiet) {
            socket.setSoTimeout(PATIENCE_MILLIS);
            return count;
        }
    }

    @Override
    public void close() {
        socket.close();
    }
}
