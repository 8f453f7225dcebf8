package cabinet.server.modding;

import cabinet.engine.match.BotMatch;
import cabinet.engine.replication.PacketSink;
import cabinet.wire.Packets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Measures what a tick costs on a host beyond what it costs flat out. There it follows a sleep, so it finds cold caches,
 * and its packets pass through a socket. A few ticks of a match are run in that way, and each is set against the one before.
 */
final class HostOverhead implements PacketSink, AutoCloseable {
    private static final int SAMPLES = 45;
    /** A tick at the usual rate. A longer sleep leaves the caches no colder. */
    private static final long SLEEP_NANOS = TimeUnit.SECONDS.toNanos(1) / 30;

    private static final int WARM_UP_PACKETS = 2000;

    private final int ticksApart;
    private final LongSupplier stopwatch;
    /** Connected to itself, so that each packet is also read, as a player's input would be. */
    private final DatagramChannel socket = DatagramChannel.open();

    private final ByteBuffer buffer = ByteBuffer.allocateDirect(Packets.MAX_BYTES);
    private final List<Long> extraNanos = new ArrayList<>();
    private int ticks;
    private long lastNanos;
    private boolean sampling;

    HostOverhead(int ticksInMatch, LongSupplier stopwatch) throws IOException {
        // Odd, so that a system which works in every other tick is met as often as it is missed.
        this.ticksApart = Math.max(3, ticksInMatch / SAMPLES | 1);
        this.stopwatch = stopwatch;
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        socket.connect(socket.getLocalAddress()).configureBlocking(false);
        for (int i = 0; i < WARM_UP_PACKETS; i++) echo(new byte[1], 1);
    }

    void step(BotMatch match) {
        sampling = ++ticks % ticksApart == 0;
        if (sampling) LockSupport.parkNanos(SLEEP_NANOS);
        long start = stopwatch.getAsLong();
        match.step();
        long took = stopwatch.getAsLong() - start;
        if (sampling) extraNanos.add(took - lastNanos);
        lastNanos = took;
    }

    /** The mean of the middle half of the samples, since a rare and heavy tick may fall on either side. */
    double nanosPerTick() {
        int quarter = extraNanos.size() / 4;
        double mean = extraNanos.stream()
                .sorted()
                .skip(quarter)
                .limit(extraNanos.size() - 2L * quarter)
                .mapToLong(Long::longValue)
                .average()
                .orElse(0);
        return Math.max(0, mean);
    }

    @Override
    public void accept(byte[] bytes, int length) {
        try {
            if (sampling) echo(bytes, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void echo(byte[] bytes, int length) throws IOException {
        socket.write(buffer.clear().put(bytes, 0, length).flip());
        socket.read(buffer.clear());
    }
}
