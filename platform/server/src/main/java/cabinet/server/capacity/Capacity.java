package cabinet.server.capacity;

import cabinet.server.background.BackgroundThread;
import cabinet.server.capacity.FairShares.Claim;
import cabinet.server.capacity.FairShares.Shortage;
import cabinet.server.identity.Guest;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import cabinet.wire.UserId;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds room for a match, if need be by ending some that nobody attends, or refuses it rather than slow those that are
 * being played. The matchmaker's lock makes each decision one step.
 */
public final class Capacity implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Capacity.class);
    private static final Duration MEASURE_EVERY = Duration.ofMillis(500);
    private static final Duration START_PATIENCE = Duration.ofSeconds(2);

    /** Long enough for a page to load, or a phone to change networks. */
    private static final Duration UNATTENDED_AFTER = Duration.ofSeconds(10);

    private final Matches matches;
    private final RateLimit warnings;
    private final StartThrottle starts;
    private final BackgroundThread thread = new BackgroundThread("capacity");
    private volatile MatchLoads loads = MatchLoads.NONE;

    /** The CPU time of the transports' threads, given by ID, is shared out among the matches. */
    public Capacity(Matches matches, List<Long> transportThreads, LongSupplier nanos) {
        int processors = Runtime.getRuntime().availableProcessors();
        this.matches = matches;
        this.warnings = new RateLimit(1, Duration.ofMinutes(1), nanos);
        this.starts = new StartThrottle(processors);
        LoadMeter meter = new LoadMeter(transportThreads, processors);
        thread.every(MEASURE_EVERY, () -> {
            loads = meter.read(matches);
            starts.renew(Math.max(0, 1 - Math.max(loads.latest(), loads.total())));
        });
    }

    public MatchLoads loads() {
        return loads;
    }

    /** Whether another match could be opened without one giving way. */
    public boolean hasRoom() {
        return matches.all().size() < UserId.GAMES && loads.total() < 1;
    }

    /** What all matches come to each second, if every place in them is filled. */
    public long playerTicks() {
        return matches.all().stream()
                .map(match -> match.gameVersion().info())
                .mapToLong(info -> (long) info.maxPlayers() * info.tickRate())
                .sum();
    }

    public void makeRoomToOpen(GameVersion gameVersion, Guest opener) {
        Claim wanted = new Claim(gameVersion.gameType(), opener.network(), loads.of(gameVersion));
        makeRoom(matches.all(), wanted, FairShares::toOpen);
    }

    /** A room may have been opened long ago, when the host was idle. */
    public void makeRoomToStart(LiveMatch match) {
        Claim wanted = new Claim(match.gameVersion().gameType(), match.opener(), loads.of(match));
        makeRoom(matches.all().stream().filter(other -> !other.equals(match)).toList(), wanted, FairShares::toStart);
    }

    /** Runs a room's start in its turn. That may mean waiting, so the caller must hold no lock. */
    public void inStartTurn(Runnable start) {
        try {
            if (!starts.take(START_PATIENCE, start)) throw refusal(Shortage.CPU);
        } catch (InterruptedException shuttingDown) {
            Thread.currentThread().interrupt();
            throw refusal(Shortage.CPU);
        }
    }

    public RequestRefusal noFreeGameId() {
        return refusal(Shortage.GAME_IDS);
    }

    @Override
    public void close() {
        thread.close();
    }

    /** Ends no match unless that makes enough room, and then none that could have stayed. */
    private void makeRoom(
            List<LiveMatch> others, Claim wanted, BiFunction<FairShares, Claim, Optional<Shortage>> rule) {
        Map<LiveMatch, Claim> staying = new HashMap<>();
        for (LiveMatch match : others) staying.put(match, claimOf(match));
        Supplier<Optional<Shortage>> shortage = () -> rule.apply(new FairShares(List.copyOf(staying.values())), wanted);
        if (shortage.get().isEmpty()) return;

        List<LiveMatch> idle = mayGiveWay(others, wanted);
        idle.forEach(staying::remove);
        Optional<Shortage> anyway = shortage.get();
        if (anyway.isPresent()) throw refusal(anyway.get());
        for (LiveMatch match : idle) {
            staying.put(match, claimOf(match));
            if (shortage.get().isEmpty()) continue;
            staying.remove(match);
            warn("matches that nobody attends are being ended");
            matches.evict(match);
        }
    }

    /** A waiting room whose rules wait too takes no CPU, and is asked again when it starts. Any other may start by itself. */
    private Claim claimOf(LiveMatch match) {
        boolean plays = match.hasStarted()
                || match.isPublic()
                || match.description().isArranged()
                || match.gameVersion().info().runsWhileWaiting();
        return new Claim(match.gameVersion().gameType(), match.opener(), plays ? loads.of(match) : 0);
    }

    /**
     * The unattended matches, those most worth keeping first. One whose players may still come back gives way only to a
     * network that has no more matches than its own.
     */
    private static List<LiveMatch> mayGiveWay(List<LiveMatch> all, Claim wanted) {
        Map<@Nullable String, Integer> opened = new HashMap<>();
        for (LiveMatch match : all) opened.merge(match.opener(), 1, Integer::sum);
        int askers = wanted.network() == null ? 0 : opened.getOrDefault(wanted.network(), 0);
        Map<LiveMatch, Integer> expendability = new HashMap<>();
        for (LiveMatch match : all) {
            // One that can sleep is about to give way by itself.
            if (!match.seats().isUnattendedFor(UNATTENDED_AFTER)
                    || (match.sleepsFor().isPresent() && match.seats().players() > 0)) continue;
            int rank = match.seats().players() == 0 ? Integer.MAX_VALUE : opened.getOrDefault(match.opener(), 0);
            if (rank >= askers) expendability.put(match, rank);
        }
        return expendability.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    private RequestRefusal refusal(Shortage shortage) {
        warn(
                shortage == Shortage.SHARE
                        ? "an address is being refused more than its share"
                        : "new matches are being refused");
        return switch (shortage) {
            case GAME_IDS ->
                RequestRefusal.of(
                        JoinError.NO_FREE_GAME_ID,
                        "server full: all " + UserId.GAMES + " game IDs are in use; try again shortly");
            case CPU ->
                RequestRefusal.of(
                        JoinError.UNAVAILABLE,
                        "server full: another match would slow those being played; try again shortly");
            case SHARE -> AddressLimits.over("its share of this host's matches");
        };
    }

    private void warn(String what) {
        if (!warnings.take(what)) return;
        // As the refusal counted them, with an estimate for those that have not been measured.
        Map<String, Double> byGameType = matches.all().stream()
                .map(this::claimOf)
                .collect(Collectors.groupingBy(Claim::gameType, TreeMap::new, Collectors.summingDouble(Claim::load)));
        String parts = byGameType.entrySet().stream()
                .map(game -> ", " + game.getKey() + " takes " + Math.round(100 * game.getValue())
                        + "% of the CPU for matches")
                .collect(Collectors.joining());
        LOG.warn(
                "The host is short of room, so {}: {} game IDs are in use{}",
                what,
                matches.all().size(),
                parts);
    }
}
