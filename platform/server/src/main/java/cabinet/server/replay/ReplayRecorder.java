package cabinet.server.replay;

import cabinet.engine.match.Match;
import cabinet.engine.record.StayTape;
import cabinet.engine.record.Tape;
import cabinet.engine.rules.GameInfo;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchListener;
import cabinet.server.match.MatchReport;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tapes each match into a file of its own. A match's thread only copies its pieces into a bounded queue; one writer
 * thread compresses them. A piece that cannot be kept leaves a gap up to the next keyframe, and the match goes on.
 */
public final class ReplayRecorder {
    private static final Logger LOG = LoggerFactory.getLogger(ReplayRecorder.class);
    private static final long MAX_QUEUED_BYTES = 32 << 20;
    private static final int SPARE_BUFFERS = 32;
    private static final int CLOSE_WITHIN_SECONDS = 10;

    private final Path folder;
    private final DiskSpace disk;
    private final Runnable onFinished;
    private final Map<String, Recording> recordings = new ConcurrentHashMap<>();
    private final AtomicLong queuedBytes = new AtomicLong();
    private final Queue<WireWriter> spare = new ArrayBlockingQueue<>(SPARE_BUFFERS);
    private final ReplayFile.Compressor compressor = new ReplayFile.Compressor();
    private final ExecutorService writer = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> new Thread(task, "replay-writer"),
            new ThreadPoolExecutor.DiscardPolicy());

    ReplayRecorder(Path folder, DiskSpace disk, Runnable onFinished) {
        this.folder = folder;
        this.disk = disk;
        this.onFinished = onFinished;
    }

    /** A listener that tapes each match, and leaves the rest to the given one. */
    public MatchListener beside(MatchListener results) {
        return new MatchListener() {
            @Override
            public void starting(String matchId, int epoch, GameVersion gameVersion, Match match) {
                GameInfo info = gameVersion.info();
                // An endless match has a replay for each stay instead.
                if (!info.isEndless()) {
                    Recording recording = begin(
                            new ReplayFile.Header(matchId, gameVersion.hash(), info.view(), info.schema()),
                            epoch,
                            match.world()::isRerun);
                    recording.tape = match.record(recording);
                }
                results.starting(matchId, epoch, gameVersion, match);
            }

            @Override
            public Tape.Sink stayBegan(String stayId, String matchId, int epoch, GameVersion gameVersion) {
                GameInfo info = gameVersion.info();
                return begin(
                        new ReplayFile.Header(
                                /* matchId= */ stayId,
                                gameVersion.hash(),
                                info.view(),
                                StayTape.schemaOf(info.schema()),
                                /* stayIn= */ matchId),
                        epoch,
                        () -> false);
            }

            @Override
            public CompletableFuture<Void> stayEnded(MatchReport report) {
                recordingsOf(report.matchId()).forEach(Recording::finish);
                return results.stayEnded(report);
            }

            @Override
            public void started(MatchReport report) {
                results.started(report);
            }

            @Override
            public CompletableFuture<Void> ended(MatchReport report) {
                recordingsOf(report.matchId()).forEach(Recording::finish);
                return results.ended(report);
            }

            @Override
            public void setAside(String matchId, boolean caughtUp) {
                recordingsOf(matchId).forEach(recording -> recording.close(caughtUp));
                results.setAside(matchId, caughtUp);
            }
        };
    }

    private Recording begin(ReplayFile.Header header, int epoch, BooleanSupplier isRerun) {
        Recording recording = new Recording(header, new RecordingFile(header.matchId(), epoch).in(folder), isRerun);
        recordings.put(header.matchId(), recording);
        return recording;
    }

    /** That of a match or a stay, or those of the stays in an endless match. */
    private List<Recording> recordingsOf(String id) {
        return recordings.values().stream()
                .filter(each -> id.equals(each.header.matchId()) || id.equals(each.header.stayIn()))
                .toList();
    }

    boolean isRecording(String matchId) {
        return recordings.containsKey(matchId);
    }

    boolean isRecordingVersion(String hash) {
        return recordings.values().stream()
                .anyMatch(recording -> recording.header.hash().equals(hash));
    }

    /** Waits, though not for ever, until the pieces so far are in their files. */
    void catchUp() {
        CompletableFuture.runAsync(() -> {}, writer)
                .completeOnTimeout(null, CLOSE_WITHIN_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    void close() throws InterruptedException {
        writer.shutdown();
        if (writer.awaitTermination(CLOSE_WITHIN_SECONDS, TimeUnit.SECONDS)) compressor.close();
    }

    private final class Recording implements Tape.Sink {
        private final ReplayFile.Header header;
        private final Path path;
        private final BooleanSupplier isRerun;

        // The match's thread, and what only it touches.
        private final Thread thread = Thread.currentThread();
        private @Nullable Tape tape;
        private boolean inGap;

        // What only the writer touches.
        private @Nullable OutputStream file;
        private boolean over;

        Recording(ReplayFile.Header header, Path path, BooleanSupplier isRerun) {
            this.header = header;
            this.path = path;
            this.isRerun = isRerun;
        }

        @Override
        public void accept(boolean keyframe, int fromTick, int toTick, byte[] bytes, int length) {
            // A rerun can wait for the writer, and leaves the rest of the queue to those that cannot.
            if (isRerun.getAsBoolean() && queuedBytes.get() > MAX_QUEUED_BYTES / 4) catchUp();
            inGap = (inGap && !keyframe) || disk.isLow() || queuedBytes.get() > MAX_QUEUED_BYTES;
            if (inGap) return;
            WireWriter copy = Objects.requireNonNullElseGet(spare.poll(), WireWriter::new)
                    .clear()
                    .bytes(bytes, 0, length);
            queuedBytes.addAndGet(length);
            writer.execute(() -> {
                if (!over) write(keyframe, fromTick, toTick, copy);
                queuedBytes.addAndGet(-length);
                spare.offer(copy);
            });
        }

        void finish() {
            // Any other thread is here because the match's own is stuck, and may be in the middle of the tape.
            if (tape != null && thread.equals(Thread.currentThread())) tape.finish();
            close(true);
        }

        /** @param keep false for a part of a rerun, which must not replace what was really played */
        void close(boolean keep) {
            writer.execute(() -> {
                closeFile();
                if (!keep) FileUtils.deleteQuietly(path.toFile());
                recordings.remove(header.matchId(), this);
                onFinished.run();
            });
        }

        private void write(boolean keyframe, int fromTick, int toTick, WireWriter entries) {
            try {
                if (file == null) {
                    file = Files.newOutputStream(path);
                    ReplayFile.writeHeader(header, file);
                }
                compressor.write(keyframe, fromTick, toTick, entries.array(), entries.length(), file);
            } catch (IOException | OutOfMemoryError e) {
                closeFile();
                LOG.error("The replay of match {} is cut short: {}", header.matchId(), e.toString());
            }
        }

        private void closeFile() {
            over = true;
            try {
                if (file != null) file.close();
            } catch (IOException e) {
                LOG.error("The replay of match {} may be cut short: {}", header.matchId(), e.toString());
            }
        }
    }
}
