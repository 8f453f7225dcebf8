package cabinet.server.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cabinet.engine.record.JournalEntry;
import cabinet.server.cluster.Cluster;
import cabinet.server.history.Reports;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchDescription;
import cabinet.server.match.MatchJournal;
import cabinet.server.match.MatchNote;
import cabinet.server.match.OpenMatch;
import cabinet.server.match.Resumption;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.NodeLease;
import cabinet.server.storage.OnBothDatabases;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may write a journal, and how long one is kept, in both databases. */
class JournalsTest extends OnBothDatabases {
    private static final GameVersion RACE = Reports.gameVersion("race", "1.0.0");

    @TempDir
    Path root;

    private final AtomicLong freeBytes = new AtomicLong(Long.MAX_VALUE);
    private volatile Instant now = Reports.NOON;
    private DataFolder folder;
    private Database database;
    private BlobStore store;
    private Journals journals;

    @BeforeEach
    void open() throws IOException {
        folder = new DataFolder(root);
        database = engine.open(folder);
        store = database.store(folder);
        journals = journalsOf("first");
    }

    @AfterEach
    void close() throws IOException {
        journals.close();
        database.close();
        folder.close();
    }

    @Test
    void aJournalOfManyWritesIsReadWholeByTheNextOwner() throws IOException {
        String matchId = UUID.randomUUID().toString();
        MatchJournal journal = begin(matchId, null);
        for (int tick = 0; tick < 1_100; tick++) {
            journal.write(new JournalEntry.HostTick(tick));
            journal.flush().join();
        }
        journals.close();
        journals = journalsOf("second");

        JournalRow orphan = journals.orphans().get(0);
        JournalRow claimed = journals.claim(orphan).orElseThrow();

        assertThat(journals.claim(orphan)).as("only one claim wins").isEmpty();
        assertThat(claimed.epoch()).isOne();
        try (Resumption.Entries entries =
                journals.read(claimed).reopen().entries().get()) {
            entries.next();
            entries.next();
            for (int tick = 0; tick < 1_100; tick++)
                assertThat(entries.next()).isEqualTo(new JournalEntry.HostTick(tick));
        }
    }

    @Test
    void anOrphanIsStillFoundAfterAQueryThatFailed() throws IOException {
        begin(UUID.randomUUID().toString(), null);
        journals.close();
        journals = journalsOf("second");
        database.jdbi().useHandle(sql -> sql.execute("ALTER TABLE journal RENAME TO elsewhere"));
        assertThatRuntimeException().isThrownBy(journals::orphans);

        database.jdbi().useHandle(sql -> sql.execute("ALTER TABLE elsewhere RENAME TO journal"));

        assertThat(journals.orphans()).hasSize(1);
    }

    @Test
    void aClaimIsGivenBackUnlessItsMatchIsPlayed() throws IOException {
        String matchId = UUID.randomUUID().toString();
        begin(matchId, null);
        journals.close();
        journals = journalsOf("second");
        journals.claim(journals.orphans().get(0));
        assertThat(journals.orphans()).isEmpty();

        journals.giveBackUnlessOpen(matchId);
        journals.read(journals.claim(journals.orphans().get(0)).orElseThrow()).reopen();
        journals.giveBackUnlessOpen(matchId);

        assertThat(journals.find(matchId).orElseThrow().node()).isEqualTo("second");
    }

    @Test
    void aHostThatWasTakenForDeadWritesNothingMore() throws IOException {
        assumeTrue(database.isShared());
        String matchId = UUID.randomUUID().toString();
        MatchJournal journal = begin(matchId, null);
        byte[] before = bytesOf(matchId);
        // What a node that takes over does.
        database.jdbi().useHandle(sql -> sql.execute("UPDATE journal SET node = 'heir', epoch = 1"));

        journal.write(new JournalEntry.HostTick(1));
        journal.finish();

        await().until(() -> journal.ownership() == MatchJournal.Ownership.LOST);
        assertThat(bytesOf(matchId)).isEqualTo(before);
        assertThat(journals.find(matchId).orElseThrow().node()).isEqualTo("heir");
    }

    @Test
    void crashesAreKeptWithinTheirLimits() throws IOException {
        List<String> crashes = new ArrayList<>();
        for (int i = 0; i < 102; i++) {
            crashes.add(UUID.randomUUID().toString());
            begin(crashes.get(i), null).finish();
            journals.settle(crashes.get(i), true);
            now = now.plus(Duration.ofHours(1));
        }

        journals.trimCrashed(false);
        assertThat(crashes.stream().filter(matchId -> journals.find(matchId).isEmpty()))
                .isEqualTo(crashes.subList(0, 2));
        assertThat(journals.names(RACE.hash())).isTrue();

        now = now.plus(Duration.ofDays(30)).minus(Duration.ofMinutes(90));
        journals.trimCrashed(false);
        assertThat(journals.usage().crashed()).isOne();
        assertThat(store.list("journals")).hasSize(1);

        journals.trimCrashed(true);
        assertThat(journals.usage().crashed())
                .as("a shared store is on another disk")
                .isEqualTo(database.isShared() ? 1 : 0);
    }

    @Test
    void onANearlyFullDiskAMatchPlaysOnWithoutItsJournal() throws IOException {
        assumeTrue(!database.isShared());
        MatchJournal journal = begin(UUID.randomUUID().toString(), null);

        freeBytes.set(99_000_000);

        await().until(() -> store.list("journals").isEmpty() && journals.usage().live() == 0);
        assertThat(journal.isKept()).isFalse();
        assertThat(journal.ownership()).isEqualTo(MatchJournal.Ownership.SURE);
    }

    @Test
    void oneAddressMayHaveOnlySoManyMatchesAsleep() throws IOException {
        database.jdbi().useTransaction(sql -> {
            for (int i = 0; i < 999; i++)
                sql.execute(
                        "INSERT INTO journal VALUES (?, 'asleep', NULL, 0, '', NULL, 'crowd', 0, 0, 0, 0, NULL)",
                        "match " + i);
        });
        String last = putToSleep("crowd");
        String tooMany = putToSleep("crowd");
        String another = putToSleep("elsewhere");

        assertThat(Stream.of(last, another))
                .allMatch(matchId -> journals.find(matchId).orElseThrow().sleeper() != null);
        assertThat(journals.read(journals.find(tooMany).orElseThrow())
                        .saved()
                        .ended()
                        .orElseThrow()
                        .fault()
                        .summary())
                .contains("1000 matches of its address already sleep");
    }

    private String putToSleep(String opener) {
        String matchId = UUID.randomUUID().toString();
        begin(matchId, opener)
                .sleep(new OpenMatch(matchId, "race", "Race", "", null, now, List.of(), null), Duration.ofDays(1));
        await().until(() -> journals.find(matchId).orElseThrow().node() == null);
        return matchId;
    }

    private MatchJournal begin(String matchId, String opener) {
        MatchJournal journal =
                journals.open(MatchNote.Opened.of(new MatchDescription(matchId, RACE, null, 1, false, 0), opener));
        journal.note(new MatchNote.Started(now, Map.of()));
        await().pollDelay(Duration.ZERO).until(() -> journal.flush().join() == null && bytesOf(matchId).length > 0);
        return journal;
    }

    private byte[] bytesOf(String matchId) throws IOException {
        try (InputStream in = store.open(JournalWriter.keyOf(matchId)).orElseGet(InputStream::nullInputStream)) {
            return in.readAllBytes();
        }
    }

    private Journals journalsOf(String node) throws IOException {
        return new Journals(
                database,
                store,
                folder,
                new NodeLease(database, node, Cluster.alone(node, () -> now)),
                () -> now,
                freeBytes::get);
    }
}
