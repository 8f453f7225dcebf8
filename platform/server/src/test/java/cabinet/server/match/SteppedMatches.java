package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.GameType;
import cabinet.client.Session;
import cabinet.engine.PackageFiles;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.record.Tape;
import cabinet.engine.rules.Game;
import cabinet.server.saves.SavesOfNobody;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Peer;
import cabinet.server.seat.Tickets;
import cabinet.server.transport.Transport;
import cabinet.server.transport.Transports;
import cabinet.wire.Outcome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Real matches on their own threads, with no socket or database, and a clock that only the test moves. */
public final class SteppedMatches implements GameCatalog, MatchListener, Transports, AutoCloseable {
    private static final Duration HUNG_AFTER = Duration.ofSeconds(60);

    public final Matches matches;
    final List<MatchReport> ended = new CopyOnWriteArrayList<>();
    final List<MatchReport> stays = new CopyOnWriteArrayList<>();
    final Map<String, AtomicInteger> tapedTicks = new ConcurrentHashMap<>();
    final List<Fault> faults = new CopyOnWriteArrayList<>();
    final Tickets tickets;

    /** That of the newest match. */
    volatile MemoryJournal journal;

    /** What says that a result is safe on disk. */
    volatile CompletableFuture<Void> durable = CompletableFuture.completedFuture(null);

    final ManualClock clock = new ManualClock();
    private final PacketIngress ingress;
    private final Map<String, GameVersion> offered = new ConcurrentHashMap<>();
    private final Map<String, GameType> types = new ConcurrentHashMap<>();

    /** A match's thread gives back its lease last of all, so this counts the threads. */
    private final AtomicInteger leases = new AtomicInteger();

    private final Transport inMemory = new Transport() {
        @Override
        public void execute(Runnable batch) {
            batch.run();
        }

        @Override
        public void write(Peer peer, byte[] bytes, int offset, int length) {
            peer.reply(Arrays.copyOfRange(bytes, offset, offset + length));
        }
    };

    public SteppedMatches() {
        GameIds ids = new GameIds();
        DroppedPackets dropped = new DroppedPackets();
        InstantSource wall = () -> Instant.EPOCH.plusNanos(clock.nanos());
        tickets = new Tickets(clock::nanos);
        ingress = new PacketIngress(ids::seatsOf, tickets, dropped, clock::nanos);
        matches = new Matches(
                ids,
                new MatchServices(
                        this,
                        opened -> journal = new MemoryJournal(opened),
                        SavesOfNobody::open,
                        new GameCodeMarks(ByteBuffer.allocate(GameCodeMarks.BYTES)),
                        this,
                        tickets,
                        dropped,
                        new TickTimes(),
                        wall,
                        clock::nanos,
                        clock));
    }

    /** Makes this the current version of its game type. */
    public GameVersion offer(GameType type, String version) {
        try (Resources resources = new Resources()) {
            GameVersion gameVersion = new GameVersion(
                    "test", version, version, define(type, resources).info());
            types.put(gameVersion.gameType(), type);
            offered.put(gameVersion.gameType(), gameVersion);
            return gameVersion;
        }
    }

    /** Takes up a match from what another host had written when it died. */
    LiveMatch resume(MemoryJournal left) throws IOException {
        Resumption resumption = left.asLeft();
        journal = (MemoryJournal) resumption.journal();
        MatchNote.Opened opened = resumption.saved().opened();
        return matches.resume(installed(opened.hash(), opened.gameType()).orElseThrow(), resumption)
                .orElseThrow();
    }

    /** The same client in the same seat, over a new connection. */
    MemoryClient rejoin(MemoryClient client, LiveMatch match) {
        client.session.reconnect();
        return new MemoryClient(
                new ReservedSeat(match, tickets.rejoin(client.ticket).orElseThrow()), ingress, client.session);
    }

    public MemoryClient connect(ReservedSeat seat) {
        return new MemoryClient(
                seat, ingress, new Session(seat.match().gameVersion().info().schema(), 0));
    }

    /** Runs every tick that falls within this time. */
    public void run(Duration time) {
        long end = clock.nanos() + time.toNanos();
        settle();
        while (clock.nanos() < end) {
            clock.moveTo(clock.nextDue(end));
            settle();
        }
    }

    /** Lets the time pass as in a pause of the host, after which each match ticks again. */
    public void skip(Duration time) {
        settle();
        clock.moveTo(clock.nanos() + time.toNanos());
        settle();
    }

    public long nanos() {
        return clock.nanos();
    }

    public int leases() {
        return leases.get();
    }

    @Override
    public List<GameVersion> gameVersions() {
        return List.copyOf(offered.values());
    }

    @Override
    public Optional<Lease> lease(GameVersion version) {
        leases.incrementAndGet();
        return Optional.of(new Lease() {
            @Override
            public Game define(Resources resources, long seed) {
                return SteppedMatches.define(types.get(version.gameType()), resources);
            }

            @Override
            public void failed(Fault fault) {
                faults.add(fault);
            }

            @Override
            public void release() {
                leases.decrementAndGet();
            }
        });
    }

    @Override
    public void starting(String matchId, int epoch, GameVersion version, Match match) {}

    @Override
    public void setAside(String matchId, boolean caughtUp) {}

    @Override
    public Optional<Installed> installed(String hash, String gameType) {
        return gameVersion(gameType)
                .map(version -> new Installed(version, () -> lease(version).orElseThrow()));
    }

    @Override
    public void started(MatchReport report) {}

    @Override
    public CompletableFuture<Void> ended(MatchReport report) {
        ended.add(report);
        return durable;
    }

    @Override
    public Tape.Sink stayBegan(String stayId, String matchId, int epoch, GameVersion version) {
        AtomicInteger ticks = tapedTicks.computeIfAbsent(stayId, first -> new AtomicInteger());
        return (keyframe, fromTick, toTick, bytes, length) -> ticks.addAndGet(toTick - fromTick);
    }

    @Override
    public CompletableFuture<Void> stayEnded(MatchReport report) {
        stays.add(report);
        return durable;
    }

    @Override
    public Transport udp() {
        return inMemory;
    }

    @Override
    public Transport webSocket(int game) {
        return inMemory;
    }

    @Override
    public Transport spectators() {
        return inMemory;
    }

    @Override
    public void close() {
        matches.all().forEach(match -> match.stop(Outcome.INTERRUPTED));
        run(Duration.ofSeconds(20));
        assertThat(leases).as("matches that did not end").hasValue(0);
        matches.close();
    }

    /** Returns once every match's thread has ended or waits for its next tick. */
    private void settle() {
        long began = System.nanoTime();
        while (clock.waiting() != leases.get()) {
            if (System.nanoTime() - began > HUNG_AFTER.toNanos()) throw new AssertionError("a match's thread hangs");
            LockSupport.parkNanos(10_000);
        }
    }

    private static Game define(GameType type, Resources resources) {
        return Game.define(type, PackageFiles.beside(type.getClass()), resources);
    }
}
