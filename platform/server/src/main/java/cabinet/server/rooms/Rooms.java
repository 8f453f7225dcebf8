package cabinet.server.rooms;

import cabinet.server.capacity.AddressLimits;
import cabinet.server.history.History;
import cabinet.server.identity.Guest;
import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.SecretDigests;
import cabinet.server.journal.JournalRow;
import cabinet.server.journal.Journals;
import cabinet.server.match.GameCatalog;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.OpenMatch;
import cabinet.server.match.ReservedSeat;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import cabinet.server.storage.NodeLease;
import cabinet.server.storage.WriteBehind;
import cabinet.wire.JoinError;
import cabinet.wire.Ticket;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The private rooms that this node has in memory, by code. Finding one takes no lock; making one takes this, before any
 * room's. Each change is stored behind the caller's back, so no room waits for the database.
 */
public final class Rooms implements AutoCloseable {
    private static final int MAX_ROOMS = 10_000;
    private static final int MAX_ROOMS_PER_NETWORK = 200;
    private static final Duration RETRIED_EVERY = Duration.ofSeconds(2);
    private static final Duration SWEPT_EVERY = Duration.ofMinutes(10);

    /** A new room, and the only copy of its owner's key. */
    public record NewRoom(Room room, String ownerKey) {}

    private final Map<String, Room> byCode = new ConcurrentHashMap<>();
    private final Set<Room> changed = ConcurrentHashMap.newKeySet();
    private final SecureRandom random = new SecureRandom();
    private final Matchmaker matchmaker;
    private final Database database;
    private final RoomRows rows;
    private final Journals journals;
    private final History history;
    private final InstantSource clock;
    private final LongSupplier nanos;

    /** Held while a room's row changes hands, so that memory and database agree on whether this node has it. */
    private final Object storing = new Object();

    private final WriteBehind writer;
    private Instant sweptAt;

    public Rooms(
            Matchmaker matchmaker,
            Database database,
            NodeLease lease,
            Journals journals,
            History history,
            InstantSource clock,
            LongSupplier nanos) {
        this.matchmaker = matchmaker;
        this.database = database;
        this.rows = new RoomRows(database, lease.node());
        this.journals = journals;
        this.history = history;
        this.clock = clock;
        this.nanos = nanos;
        this.sweptAt = clock.instant();
        this.writer = new WriteBehind("room-writer", RETRIED_EVERY, this::store);
        // Storing them shows which are no longer this node's.
        lease.whenOusted(() -> byCode.values().forEach(this::noteChange));
    }

    public int count() {
        return byCode.size();
    }

    /** Returns once the room is stored, unless the database is away. */
    public NewRoom create(
            Guest creator, String gameType, @Nullable Map<String, Object> options, @Nullable Boolean bots) {
        while (true) {
            NewRoom made = make(creator, gameType, options, bots);
            saved().join();
            // Storing it has shown whether a room elsewhere has the code.
            if (made.room.equals(byCode.get(made.room.code()))) return made;
        }
    }

    /** Seats people in a room that has just been made. If that is refused, the room is not kept. */
    public List<ReservedSeat> arrange(Room room, Supplier<List<JoinRequest>> people) {
        try {
            return room.arrange(people.get());
        } catch (RequestRefusal refusal) {
            synchronized (storing) {
                forget(room);
                rows.release(room.code());
            }
            throw refusal;
        }
    }

    public Optional<Room> find(String code) {
        return Optional.ofNullable(byCode.get(code)).filter(room -> !room.isForgotten() && !room.hasLeftWithItsMatch());
    }

    /**
     * Finds a room that no node has in memory. One whose match sleeps is only for looking at, and is not kept; any other
     * is this node's from now on.
     */
    public Optional<Room> load(String code) {
        Optional<RoomRows.RoomRow> row = rows.find(code);
        if (row.isEmpty()) return Optional.empty();
        Optional<JournalRow> journal = journals.unfinishedInRoom(code);
        if (journal.isPresent()) return Optional.of(asleep(row.get().room(), journal.get()));
        if (row.get().savedAt().plus(Room.KEPT_IDLE).isBefore(clock.instant())) return Optional.empty();
        synchronized (storing) {
            Room held = byCode.get(code);
            if (held != null && !held.hasLeftWithItsMatch()) return find(code);
            if (!rows.claim(code)) throw RequestRefusal.beingBroughtBack("the room");
            SavedRoom saved = rows.find(code).orElseThrow().room();
            boolean played =
                    saved.matchId() != null && history.find(saved.matchId()).isPresent();
            return Optional.of(keep(roomOf(played ? saved.afterItsMatch() : saved)));
        }
    }

    /** Takes over the room of a match that is about to be resumed here, and returns what is to be given that match. */
    public Consumer<LiveMatch> seize(String code) {
        synchronized (storing) {
            // What is left of it here must not give its row up again.
            byCode.remove(code);
            rows.seize(code);
        }
        Optional<Room> room = rows.find(code).map(row -> roomOf(row.room()));
        return match -> room.ifPresent(found -> {
            found.play(match);
            keep(found);
        });
    }

    /** Takes an erased player's name out of the rooms that this node has, and those that none has. */
    public void erase(String playerKey, NameRedactor names) {
        rows.changeUnowned(room -> room.without(playerKey, names));
        for (Room room : byCode.values()) room.erase(playerKey, names);
        saved().join();
    }

    /** Completes once the rooms as they are would survive a kill, or within a second. */
    public CompletableFuture<Void> saved() {
        return writer.flush();
    }

    @Override
    public void close() {
        writer.close();
    }

    List<Room> all() {
        return byCode.values().stream().filter(room -> !room.isForgotten()).toList();
    }

    /** Takes in a room from a node that is leaving. */
    void adopt(SavedRoom saved) {
        synchronized (storing) {
            rows.seize(saved.code());
            keep(roomOf(saved));
        }
    }

    void forget(Room room) {
        byCode.remove(room.code(), room);
    }

    private synchronized NewRoom make(
            Guest creator, String gameType, @Nullable Map<String, Object> options, @Nullable Boolean bots) {
        matchmaker.checkNewRoom(creator);
        List<Room> all = all();
        String network = creator.network();
        if (network != null
                && all.stream().filter(room -> network.equals(room.network)).count() >= MAX_ROOMS_PER_NETWORK) {
            throw AddressLimits.over(MAX_ROOMS_PER_NETWORK + " rooms");
        }
        if (all.size() >= MAX_ROOMS)
            throw RequestRefusal.of(JoinError.UNAVAILABLE, "server full: it has too many rooms");
        String code = RoomCodes.draw(random);
        while (byCode.containsKey(code)) code = RoomCodes.draw(random);
        String ownerKey = Ticket.draw(random).toHex();
        Room room = roomOf(new SavedRoom(
                code,
                SecretDigests.of(ownerKey),
                network,
                gameType,
                Map.of(),
                true,
                1,
                false,
                null,
                null,
                List.of(),
                false));
        room.configure(options, bots);
        keep(room);
        return new NewRoom(room, ownerKey);
    }

    private Room asleep(SavedRoom saved, JournalRow journal) {
        OpenMatch sleeper = journal.sleeper();
        if (sleeper == null) throw RequestRefusal.beingBroughtBack("the room");
        Room room = roomOf(saved);
        room.showAsleep(
                sleeper,
                matchmaker
                        .installed(sleeper.hash(), sleeper.gameType())
                        .map(GameCatalog.Installed::gameVersion)
                        .orElse(null));
        return room;
    }

    private Room roomOf(SavedRoom saved) {
        return new Room(saved, matchmaker, nanos, this::noteChange);
    }

    private Room keep(Room room) {
        byCode.put(room.code(), room);
        noteChange(room);
        return room;
    }

    private void noteChange(Room room) {
        changed.add(room);
        var unused = writer.flush();
    }

    private void store() {
        Instant now = clock.instant();
        if (now.isAfter(sweptAt.plus(SWEPT_EVERY))) sweep(now);
        if (changed.isEmpty()) return;
        List<Room> noted = List.copyOf(changed);
        noted.forEach(changed::remove);
        synchronized (storing) {
            // One that is not kept yet is noted again when it is, and must not be forgotten in between.
            List<Room> due = noted.stream()
                    .filter(room -> room.equals(byCode.get(room.code())))
                    .toList();
            List<Room> gone = new ArrayList<>();
            try {
                database.useBriefTransaction(
                        sql -> due.stream().filter(room -> !store(room, now)).forEach(gone::add));
            } catch (RuntimeException e) {
                changed.addAll(due);
                throw e;
            }
            gone.forEach(this::forget);
        }
    }

    /** Returns whether the room stays in memory. */
    private boolean store(Room room, Instant now) {
        boolean leaves = room.hasLeftWithItsMatch();
        boolean own = rows.save(room.save(), now);
        if (leaves) rows.release(room.code());
        // A match without a journal stays on this node whatever happens, and its players need their room.
        return !leaves && (own || room.hasOpenMatch());
    }

    private void sweep(Instant now) {
        synchronized (storing) {
            List<Room> forgotten =
                    byCode.values().stream().filter(Room::isForgotten).toList();
            database.useBriefTransaction(sql -> {
                for (Room room : forgotten) rows.release(room.code());
                rows.deleteIdleSince(now.minus(Room.KEPT_IDLE));
            });
            forgotten.forEach(this::forget);
        }
        sweptAt = now;
    }
}
