package cabinet.server.matchmaking;

import cabinet.engine.rules.GameInfo;
import cabinet.server.matchmaking.Pairing.Candidate;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Those who wait for ranked play of one game type. They ask again about once a second, and that is all that keeps them here, so
 * a restart loses nothing but the time that they have waited.
 */
final class RankedQueue {
    private static final Duration PAIRED_WITHIN = Duration.ofMillis(2500);
    private static final Duration FORGOTTEN_AFTER = Duration.ofSeconds(15);
    private static final Duration BETWEEN_PAIRINGS = Duration.ofMillis(500);
    private static final int MAX_WAITING = 20_000;
    private static final int MAX_FROM_ONE_NETWORK = 500;

    /** How much the latest wait counts toward the usual one. */
    private static final double LATEST_SHARE = 0.2;

    private static final class Entry {
        final int rating;
        final long since;
        JoinRequest request;
        long askedAt;
        boolean beingSeated;

        @Nullable
        String ticket;

        Entry(JoinRequest request, int rating, long now) {
            this.request = request;
            this.rating = rating;
            this.since = now;
            this.askedAt = now;
        }
    }

    private final LongSupplier nanos;

    /** By identity. */
    private final Map<String, Entry> entries = new HashMap<>();

    private long pairedAt;
    private @Nullable Double usualSeconds;

    RankedQueue(LongSupplier nanos) {
        this.nanos = nanos;
        this.pairedAt = nanos.getAsLong() - BETWEEN_PAIRINGS.toNanos();
    }

    /** Keeps somebody's place. Returns false if they have none. */
    synchronized boolean renew(String identity, JoinRequest request) {
        Entry entry = entries.get(identity);
        if (entry == null || hasPassed(FORGOTTEN_AFTER, entry.askedAt)) return false;
        entry.request = request;
        entry.askedAt = nanos.getAsLong();
        return true;
    }

    synchronized void add(String identity, JoinRequest request, int rating) {
        if (renew(identity, request)) return;
        entries.values().removeIf(entry -> hasPassed(FORGOTTEN_AFTER, entry.askedAt));
        if (entries.size() >= MAX_WAITING)
            throw RequestRefusal.of(JoinError.UNAVAILABLE, "the queue is full; try again shortly");
        String network = request.guest().network();
        if (network != null
                && entries.values().stream()
                                .filter(entry ->
                                        network.equals(entry.request.guest().network()))
                                .count()
                        >= MAX_FROM_ONE_NETWORK)
            throw RequestRefusal.of(
                    JoinError.OVER_LIMIT, MAX_FROM_ONE_NETWORK + " players from your address are in the queue already");
        entries.put(identity, new Entry(request, rating, nanos.getAsLong()));
    }

    synchronized void remove(String identity) {
        entries.remove(identity);
    }

    /** The groups that are due. The caller seats each, and then calls {@link #seated}. */
    synchronized List<Group> pair(GameInfo game) {
        if (!hasPassed(BETWEEN_PAIRINGS, pairedAt)) return List.of();
        pairedAt = nanos.getAsLong();
        List<Candidate> candidates = entries.entrySet().stream()
                .filter(entry -> isWaiting(entry.getValue()))
                .map(entry -> new Candidate(entry.getKey(), entry.getValue().rating, waited(entry.getValue())))
                .toList();
        return Pairing.groups(
                        candidates, game.rankedPlayers(), game.schema().teams().size())
                .stream()
                .map(group -> new Group(
                        game.id(), true, group.stream().map(this::take).toList()))
                .toList();
    }

    /** With no seats, they go on waiting. */
    synchronized void seated(Group group, Group.@Nullable Seats seats) {
        for (int i = 0; i < group.people().size(); i++) {
            Entry entry = entries.get(group.people().get(i).guest().identity());
            if (entry == null || !entry.beingSeated) continue;
            entry.beingSeated = false;
            if (seats == null) continue;
            entry.ticket = seats.tickets().get(i);
            usualSeconds =
                    usualSeconds == null ? waited(entry) : usualSeconds + LATEST_SHARE * (waited(entry) - usualSeconds);
        }
    }

    /** A ticket is given once, and ends the wait. Empty for somebody who has just given up. */
    synchronized Optional<RankedPlay.Wait> waitOf(String identity) {
        Entry entry = entries.get(identity);
        if (entry == null) return Optional.empty();
        if (entry.ticket != null) entries.remove(identity);
        return Optional.of(new RankedPlay.Wait(
                entry.ticket,
                entry.rating,
                Pairing.rangeAfter(waited(entry)).orElse(null),
                waited(entry),
                usualSeconds == null ? null : Math.round(usualSeconds),
                entries.values().stream().filter(this::isWaiting).count()));
    }

    private JoinRequest take(Candidate candidate) {
        Entry entry = Objects.requireNonNull(entries.get(candidate.id()));
        entry.beingSeated = true;
        return entry.request;
    }

    private boolean isWaiting(Entry entry) {
        return entry.ticket == null && !entry.beingSeated && !hasPassed(PAIRED_WITHIN, entry.askedAt);
    }

    private long waited(Entry entry) {
        return Duration.ofNanos(nanos.getAsLong() - entry.since).toSeconds();
    }

    private boolean hasPassed(Duration time, long since) {
        return nanos.getAsLong() - since >= time.toNanos();
    }
}
