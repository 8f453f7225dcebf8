package cabinet.server.saves;

import cabinet.server.background.BackgroundThread;
import cabinet.server.saves.SaveUpdate.Answer;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.WriteBehind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries updates to the spool on one thread, and from there to the database on another: once a second, or at once for whoever
 * waits. Of one match's updates about one person, only the latest is kept.
 */
final class SaveWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SaveWriter.class);
    private static final Duration EVERY = Duration.ofSeconds(1);

    /** An update, and whom to tell what came of it. The listener must not block. */
    record Errand(SaveUpdate update, Consumer<Answer> listener) {}

    private final Database database;
    private final SaveRows rows;
    private final SaveSpool spool;
    private final BackgroundThread spooler = new BackgroundThread("save-spool");
    private final WriteBehind saver;

    // Guarded by this object's lock, as the spool is.
    private final Map<String, Errand> unstored = new LinkedHashMap<>();
    private final List<String> closedMatches = new ArrayList<>();
    private boolean spoolFailing;

    /** First stores what this folder's last run left, since nobody may read older data than they were shown. */
    SaveWriter(Database database, SaveRows rows, DataFolder folder) throws IOException {
        this.database = database;
        this.rows = rows;
        this.spool = new SaveSpool(folder);
        List<SaveUpdate> left = spool.read();
        if (!left.isEmpty())
            database.useBriefTransaction(sql -> left.forEach(update -> rows.apply(sql, update.released())));
        spool.replaceWith(List.of(), false);
        this.saver = new WriteBehind("save-writer", EVERY, this::makeRound);
    }

    /** Completes once they would survive a kill of this host. They go in the order of these calls. */
    CompletableFuture<Void> spool(List<Errand> errands) {
        CompletableFuture<Void> spooled = new CompletableFuture<>();
        if (spooler.isClosed()) spooled.complete(null);
        spooler.soon(() -> {
            try {
                add(errands);
            } finally {
                spooled.complete(null);
            }
        });
        return spooled;
    }

    /** Frees all that a match still has in use, after what it has spooled. */
    void close(String matchId) {
        spooler.soon(() -> {
            synchronized (this) {
                closedMatches.add(matchId);
            }
            var unused = flush();
        });
    }

    /** See {@link WriteBehind#flush}. */
    CompletableFuture<Void> flush() {
        return saver.flush();
    }

    synchronized boolean hasUnstored(String player) {
        return unstored.values().stream()
                .anyMatch(errand -> errand.update.player().equals(player));
    }

    /** Whether another node may have to go on from the database alone. */
    boolean isShared() {
        return database.isShared();
    }

    @Override
    public void close() {
        spooler.close();
        saver.close();
    }

    private synchronized void add(List<Errand> errands) {
        for (Errand errand : errands) unstored.put(errand.update.key(), errand);
        try {
            spool.append(errands.stream().map(Errand::update).toList());
            spoolFailing = false;
        } catch (IOException e) {
            if (!spoolFailing) LOG.error("Saved data waits in memory, since the spool cannot be written", e);
            spoolFailing = true;
        }
    }

    private void makeRound() throws IOException {
        List<Errand> errands;
        List<String> closed;
        synchronized (this) {
            // By person, so that two nodes never wait for each other's rows. One person's stay in order.
            errands = unstored.values().stream()
                    .sorted(Comparator.comparing(errand -> errand.update.player()))
                    .toList();
            closed = List.copyOf(closedMatches);
        }
        if (errands.isEmpty() && closed.isEmpty()) return;
        List<Answer> answers = new ArrayList<>();
        try {
            database.useBriefTransaction(sql -> {
                for (Errand errand : errands) answers.add(rows.apply(sql, errand.update));
                for (String matchId : closed) rows.release(sql, matchId);
            });
        } catch (RuntimeException e) {
            trimSpool(true);
            throw e;
        }
        for (int i = 0; i < errands.size(); i++) errands.get(i).listener.accept(answers.get(i));
        synchronized (this) {
            for (Errand errand : errands) unstored.remove(errand.update.key(), errand);
            closedMatches.subList(0, closed.size()).clear();
            trimSpool(false);
        }
    }

    private synchronized void trimSpool(boolean synced) throws IOException {
        spool.replaceWith(unstored.values().stream().map(Errand::update).toList(), synced);
    }
}
