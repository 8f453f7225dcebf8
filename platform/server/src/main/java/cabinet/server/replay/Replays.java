package cabinet.server.replay;

import cabinet.server.background.BackgroundThread;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the replays. One being recorded is a file in the data folder; once it has ended, or its host has died and come
 * back, a housekeeping thread moves it to the store. That thread also applies erasures and the caps.
 */
public final class Replays implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Replays.class);
    private static final Duration ROUND_EVERY = Duration.ofSeconds(30);

    private static final Duration GROWTH_OVER = Duration.ofDays(7);

    /** An endless match never stops making them, so these have a cap of their own. */
    private static final long MAX_BYTES_OF_STAYS = 2_000_000_000L;

    /**
     * How the replays and the disk stand.
     *
     * @param daysLeft until recording pauses; null if replays do not grow, or a cap stops them before then
     */
    public record Usage(
            long replays,
            long bytes,
            long bytesPerDay,
            long freeBytes,
            @Nullable Long daysLeft,
            boolean paused,
            ReplayRetention retention) {}

    private final ReplayRows rows;
    private final BlobStore store;
    private final Path folder;
    private final InstantSource clock;
    private final DiskSpace disk;
    private final ReplayRecorder recorder;
    private final AtomicBoolean roundAskedFor = new AtomicBoolean();
    private final BackgroundThread housekeeping = new BackgroundThread("replay-housekeeping");

    public Replays(Database database, BlobStore store, DataFolder data, InstantSource clock) throws IOException {
        this(database, store, data, clock, data.root().toFile()::getUsableSpace);
    }

    Replays(Database database, BlobStore store, DataFolder data, InstantSource clock, LongSupplier freeBytes)
            throws IOException {
        this.rows = new ReplayRows(database);
        this.store = store;
        this.folder = data.subfolder("recording");
        this.clock = clock;
        this.disk = new DiskSpace(freeBytes);
        this.recorder = new ReplayRecorder(folder, disk, this::tidySoon);
        tidySoon();
        housekeeping.every(ROUND_EVERY, this::tidy);
    }

    public ReplayRecorder recorder() {
        return recorder;
    }

    /** Whether any replay needs the version with this hash. Blocks on the database. */
    public boolean names(String hash) {
        // In the order that a replay moves in, so that one on its way is not missed.
        return recorder.isRecordingVersion(hash)
                || unstored().stream()
                        .anyMatch(replay -> headerOf(replay.in(folder))
                                .filter(header -> header.hash().equals(hash))
                                .isPresent())
                || rows.names(hash);
    }

    /** Measures the disk, and says whether it is too full to record. */
    public boolean checkDisk() {
        disk.measure();
        return disk.isLow();
    }

    /** Has the housekeeping thread make a round without waiting for its turn. */
    public void tidySoon() {
        if (!roundAskedFor.getAndSet(true)) housekeeping.soon(this::tidy);
    }

    /** Returns once the replay of every ended match is in the store, with no erased name in it. */
    public void flush() throws IOException {
        recorder.catchUp();
        makeRound();
    }

    @Override
    public void close() throws InterruptedException {
        recorder.close();
        housekeeping.close();
    }

    /** A file that was cut before the end of its header, or emptied, is no replay. */
    public boolean has(String matchId) throws IOException {
        recorder.catchUp();
        try (InputStream replay = open(matchId).orElseGet(InputStream::nullInputStream)) {
            return ReplayFile.readHeader(replay).isPresent();
        } catch (JsonProcessingException damaged) {
            return false;
        }
    }

    /**
     * Writes as much as there is of a replay. Erased names are left out even if the housekeeping thread has not got to
     * them.
     */
    public void copy(String matchId, OutputStream out) throws IOException {
        // The parts of a stay are joined on their way to the store.
        if (unstored().stream().anyMatch(replay -> replay.matchId().equals(matchId) && replay.epoch() > 0)) makeRound();
        Set<Integer> erased = rows.unredacted(matchId);
        if (!erased.isEmpty()) {
            ReplayRedactor.copy(() -> require(matchId), erased, out);
            return;
        }
        try (InputStream in = require(matchId)) {
            in.transferTo(out);
        }
    }

    public void retain(ReplayRetention retention) {
        rows.retain(retention);
        tidySoon();
    }

    public Usage usage() {
        Instant now = clock.instant();
        ReplayRows.Totals all = rows.since(Instant.EPOCH);
        double days = Math.max(
                1,
                Math.min(GROWTH_OVER.toMillis(), now.toEpochMilli() - all.oldestMillis())
                        / (double) Duration.ofDays(1).toMillis());
        long perDay = Math.round(rows.since(now.minus(GROWTH_OVER)).bytes() / days);
        long free = disk.measure();
        long room = Math.max(0, free - DiskSpace.RESERVE_BYTES);
        ReplayRetention caps = rows.retention();
        boolean levelsOff = perDay == 0
                || (caps.maxBytes() != null && caps.maxBytes() - all.bytes() < room)
                || (caps.maxDays() != null && caps.maxDays() * perDay - all.bytes() < room);
        return new Usage(all.count(), all.bytes(), perDay, free, levelsOff ? null : room / perDay, disk.isLow(), caps);
    }

    private void tidy() {
        roundAskedFor.set(false);
        try {
            makeRound();
        } catch (IOException | RuntimeException e) {
            if (Database.isAwayIn(e)) LOG.warn("Replays wait for the database");
            else LOG.error("Replays could not be put in order; trying again in {} s", ROUND_EVERY.toSeconds(), e);
        }
    }

    /** The caps come first, since they make room for the rest. */
    private synchronized void makeRound() throws IOException {
        applyCaps();
        for (RecordingFile replay : unstored()) {
            if (!recorder.isRecording(replay.matchId())) moveToStore(replay);
        }
        for (String matchId : rows.dueForRedaction()) {
            if (!housekeeping.isClosed()) rows.redactNames(matchId, players -> rewrite(matchId, players));
        }
        applyCaps();
        disk.measure();
    }

    private void moveToStore(RecordingFile replay) throws IOException {
        Path file = replay.in(folder);
        Optional<ReplayFile.Header> header = headerOf(file);
        if (header.isPresent()) {
            Path whole = header.get().stayIn() != null && rows.hasEarlierThan(replay) ? joinedToEarlier(replay) : file;
            try (InputStream in = Files.newInputStream(whole)) {
                rows.put(
                        replay,
                        header.get(),
                        Files.size(whole),
                        clock.instant(),
                        () -> store.put(keyOf(replay.matchId()), in));
            }
            Files.delete(whole);
        }
        Files.deleteIfExists(file);
    }

    /** A stay is not taped again in a rerun, so its part from before a restart is kept. */
    private Path joinedToEarlier(RecordingFile replay) throws IOException {
        Path joined = folder.resolve(".joined");
        try (InputStream earlier = store.open(keyOf(replay.matchId())).orElseGet(InputStream::nullInputStream);
                InputStream later = Files.newInputStream(replay.in(folder));
                OutputStream out = Files.newOutputStream(joined)) {
            ReplayFile.join(earlier, later, out);
        }
        return joined;
    }

    private void rewrite(String matchId, Set<Integer> erased) throws IOException {
        if (!has(matchId)) return;
        Path clean = folder.resolve(".scrubbed");
        try (OutputStream out = Files.newOutputStream(clean)) {
            ReplayRedactor.copy(() -> require(matchId), erased, out);
        }
        try (InputStream in = Files.newInputStream(clean, StandardOpenOption.DELETE_ON_CLOSE)) {
            store.put(keyOf(matchId), in);
        }
    }

    private void applyCaps() throws IOException {
        ReplayRetention caps = rows.retention();
        long keptSince = caps.maxDays() == null
                ? 0
                : clock.millis() - Duration.ofDays(caps.maxDays()).toMillis();
        long excess = caps.maxBytes() == null ? 0 : rows.since(Instant.EPOCH).bytes() - caps.maxBytes();
        deleteOldest(false, excess, keptSince);
        deleteOldest(true, rows.bytesOfStays() - MAX_BYTES_OF_STAYS, 0);
    }

    private void deleteOldest(boolean onlyOfStays, long bytes, long keptSince) throws IOException {
        long excess = bytes;
        for (var oldest = rows.oldest(onlyOfStays);
                !oldest.isEmpty() && !housekeeping.isClosed();
                oldest = rows.oldest(onlyOfStays)) {
            for (ReplayRows.Row row : oldest) {
                if (excess <= 0 && row.storedMillis() >= keptSince) return;
                store.delete(keyOf(row.matchId()));
                rows.delete(row.matchId());
                excess -= row.bytes();
            }
        }
    }

    private InputStream require(String matchId) throws IOException {
        return open(matchId).orElseThrow(() -> new IOException("the replay of match " + matchId + " is gone"));
    }

    private Optional<InputStream> open(String matchId) throws IOException {
        Optional<RecordingFile> newest = unstored().stream()
                .filter(replay -> replay.matchId().equals(matchId))
                .max(Comparator.comparingInt(RecordingFile::epoch));
        try {
            if (newest.isPresent())
                return Optional.of(Files.newInputStream(newest.get().in(folder)));
        } catch (NoSuchFileException stored) {
            // Just now.
        }
        return store.open(keyOf(matchId));
    }

    private List<RecordingFile> unstored() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .map(RecordingFile::named)
                    .sorted(Comparator.comparingInt(RecordingFile::epoch))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty if the file has just been stored, or was cut before it held anything. */
    private static Optional<ReplayFile.Header> headerOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return ReplayFile.readHeader(in);
        } catch (NoSuchFileException | JsonProcessingException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String keyOf(String matchId) {
        return "replays/" + matchId;
    }
}
