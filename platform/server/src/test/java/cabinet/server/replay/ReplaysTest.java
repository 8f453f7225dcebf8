package cabinet.server.replay;

import static cabinet.api.Priority.HIGH;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Player;
import cabinet.api.Rules;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.record.StayTape;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Game;
import cabinet.server.history.History;
import cabinet.server.history.Reports;
import cabinet.server.history.ResultListener;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchListener;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.OnBothDatabases;
import cabinet.wire.Outcome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplaysTest extends OnBothDatabases {
    record Cheer(Team team, String text) {}

    enum Team {
        ADA,
        OTHERS
    }

    private static final Component<Integer> NOISE = Component.of("noise", Codec.range(0, 1 << 30));
    private static final Event<List<Cheer>> CHEER =
            Event.of("cheer", Codec.list(2, Codec.of(Cheer.class, Codec.choice(Team.class), Codec.text(60))));
    private static final String HASH = "a".repeat(64);
    private static final Component<List<String>> LOG = Component.of("log", Codec.list(500, Codec.text(40)));
    private static final int SECOND = 10;

    private final AtomicLong freeBytes = new AtomicLong(10 * DiskSpace.RESERVE_BYTES);
    private Instant now = Reports.NOON;
    private DataFolder folder;
    private Database database;
    private BlobStore store;
    private History history;
    private Replays replays;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        folder = new DataFolder(root);
        database = engine.open(folder);
        store = database.store(folder);
        history = new History(database, folder, ResultListener.NONE);
        replays = new Replays(database, store, folder, () -> now, freeBytes::get);
    }

    @AfterEach
    void close() throws Exception {
        replays.close();
        history.close();
        database.close();
        folder.close();
    }

    @Test
    void aFinishedReplayCoversEveryTickAndHoldsOnToItsVersion() throws IOException {
        assertThat(replays.names(HASH)).isFalse();
        Played match = new Played("m").seconds(20);
        assertThat(replays.names(HASH)).isTrue();
        match.end();

        assertThat(store.list("replays")).extracting(BlobStore.Item::key).containsExactly("replays/m");
        assertThat(spans(bytesOf("m"))).containsExactly("0-201");
        assertThat(replays.names(HASH)).isTrue();
        assertThat(replays.names("b".repeat(64))).isFalse();
    }

    @Test
    void anEmptiedFileIsNoReplay() throws IOException {
        new Played("m").seconds(1).end();

        store.put("replays/m", InputStream.nullInputStream());

        assertThat(replays.has("m")).isFalse();
    }

    @Test
    void aReplayCutAtAnyByteIsRecoveredUpToTheCut() throws Exception {
        new Played("m").seconds(5).end();
        byte[] whole = bytesOf("m");
        Path recording = folder.root().resolve("recording");
        Files.write(recording.resolve("torn"), Arrays.copyOf(whole, whole.length - 30));
        Files.write(recording.resolve("empty"), new byte[3]);
        replays.flush();

        assertThat(spans(bytesOf("torn"))).containsExactly("0-40");
        assertThat(replays.has("empty")).isFalse();
        assertThat(recording).isEmptyDirectory();
        for (int length = 0; length < whole.length; length++) {
            assertThat(spans(Arrays.copyOf(whole, length))).hasSizeLessThan(2);
        }
    }

    @Test
    void aLowDiskLeavesAGapUntilTheKeyframeAfterThereIsRoom() throws IOException {
        Played match = new Played("m").seconds(3);
        freeBytes.set(DiskSpace.RESERVE_BYTES - 1);
        assertThat(replays.usage().paused()).isTrue();
        match.seconds(3);
        new Played("unrecorded").seconds(1).end();
        freeBytes.set(DiskSpace.RESERVE_BYTES);
        assertThat(replays.checkDisk()).isFalse();
        match.seconds(12).end();

        assertThat(spans(bytesOf("m"))).containsExactly("0-30", "150-181");
        assertThat(replays.has("unrecorded")).isFalse();
        assertThat(history.find("unrecorded")).isPresent();
    }

    @Test
    void nothingIsDeletedUntilACapIsSetAndThenTheOldestGoFirst() throws IOException {
        for (String id : List.of("a", "b", "c", "d")) {
            now = now.plus(Duration.ofDays(100));
            new Played(id).seconds(2).end();
        }
        long each = bytesOf("d").length;
        assertThat(replays.usage().replays()).isEqualTo(4);
        assertThat(replays.usage().daysLeft()).isEqualTo(9 * DiskSpace.RESERVE_BYTES / Math.round(each / 7.0));

        replays.retain(new ReplayRetention(250, null));
        replays.flush();
        assertThat(store.list("replays"))
                .extracting(BlobStore.Item::key)
                .containsOnly("replays/b", "replays/c", "replays/d");
        assertThat(replays.usage().daysLeft()).isNull();

        replays.retain(new ReplayRetention(null, each + each / 2));
        replays.flush();
        assertThat(store.list("replays")).extracting(BlobStore.Item::key).containsOnly("replays/d");
        assertThat(history.find("a")).isPresent();
    }

    @Test
    void anErasedNameLeavesStoredAndRunningReplaysAndTheGamesOwnText() throws IOException {
        new Played("stored").seconds(2).end();
        Played running = new Played("running").seconds(2);
        assertThat(textOf(bytesOf("stored"))).contains("Go, Ada!");

        history.erase(PlayerSearchTerms.ofName("ada"), List.of());
        assertScrubbed(bytesOf("stored"));
        assertScrubbed(bytesOf("running"));

        running.seconds(16).end();
        for (String key : List.of("replays/stored", "replays/running")) {
            try (InputStream stored = store.open(key).orElseThrow()) {
                assertScrubbed(stored.readAllBytes());
            }
        }
        assertThat(spans(bytesOf("running"))).containsExactly("0-181");
    }

    @Test
    void aStayHasNoTextAndItsPartsAroundARestartAreJoined() throws IOException {
        for (int epoch = 0; epoch < 2; epoch++) {
            Game game = Game.define(Played::define, path -> Optional.empty(), new Resources());
            Match match = new Match(game, 1, () -> 0, 0);
            Viewer ada = match.admit(new Entrant("Ada", Map.of()));
            ada.connect();
            match.start(Map.of(), false, Occasion.PUBLIC);
            for (int tick = 0; tick < epoch * 25; tick++) match.step();
            MatchListener listener = replays.recorder().beside(history);
            StayTape tape = match.record(
                    ada,
                    listener.stayBegan("stay", "arena", epoch, new GameVersion("cheers", "1.0.0", HASH, game.info())));
            for (int tick = 0; tick < 3 * SECOND + 5; tick++) {
                match.step();
                ada.send((bytes, length) -> {});
                tape.endTick(match.tick());
            }
            tape.finish();
            listener.setAside("arena", true);
            replays.flush();
        }
        assertThat(spans(bytesOf("stay"))).containsExactly("1-21", "26-60");
        assertThat(textOf(bytesOf("stay"))).contains("Player").doesNotContain("Ada", "Go,", "scored");
    }

    private static void assertScrubbed(byte[] replay) throws IOException {
        assertThat(textOf(replay))
                .contains("Erased player", "Go, *!", "Go, Adam!", "* scored")
                .doesNotContainPattern("Ada[^m]");
    }

    private byte[] bytesOf(String matchId) throws IOException {
        assertThat(replays.has(matchId)).isTrue();
        var bytes = new ByteArrayOutputStream();
        replays.copy(matchId, bytes);
        return bytes.toByteArray();
    }

    private static List<ReplayFile.Block> blocks(byte[] replay) throws IOException {
        var in = new ByteArrayInputStream(replay);
        List<ReplayFile.Block> blocks = new ArrayList<>();
        if (ReplayFile.readHeader(in).isEmpty()) return blocks;
        for (var block = ReplayFile.readBlock(in); block != null; block = ReplayFile.readBlock(in)) blocks.add(block);
        return blocks;
    }

    private static String textOf(byte[] replay) throws IOException {
        return blocks(replay).stream()
                .map(block ->
                        new String(block.entries().bytes(block.entries().remaining()), StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining());
    }

    /** The unbroken runs of ticks. */
    private static List<String> spans(byte[] replay) throws IOException {
        List<int[]> spans = new ArrayList<>();
        for (ReplayFile.Block block : blocks(replay)) {
            if (spans.isEmpty() || spans.get(spans.size() - 1)[1] != block.fromTick()) {
                assertThat(block.keyframe()).isTrue();
                spans.add(new int[] {block.fromTick(), 0});
            }
            spans.get(spans.size() - 1)[1] = block.toTick();
        }
        return spans.stream().map(span -> span[0] + "-" + span[1]).toList();
    }

    /** A match of Ada and Adam, stepped by hand. */
    private final class Played {
        private final MatchListener listener = replays.recorder().beside(history);
        private final String id;
        private final GameVersion gameVersion;
        private final Match match;

        Played(String id) {
            this.id = id;
            Game game = Game.define(Played::define, path -> Optional.empty(), new Resources());
            gameVersion = new GameVersion("cheers", "1.0.0", HASH, game.info());
            match = new Match(game, 1, () -> 0, 0);
            match.admit(new Entrant("Ada", Map.of()));
            match.admit(new Entrant("Adam", Map.of()));
            listener.starting(id, 0, gameVersion, match);
            match.start(Map.of(), false, Occasion.PUBLIC);
            listener.started(Reports.report(id, gameVersion, null, now, null, "Ada", "Adam"));
        }

        static void define(Rules rules) {
            rules.named("cheers", "Cheers").players(1, 2).ticksPerSecond(SECOND).announces(CHEER);
            rules.system("cheer", world -> {
                        for (Player player : world.players()) {
                            player.set(NOISE, world.random().nextInt(1 << 30));
                            player.emit(CHEER, List.of(new Cheer(Team.ADA, "Go, " + player.name() + "!")));
                        }
                    })
                    .sends(HIGH, NOISE);
            rules.system("log", world -> world.set(LOG, Collections.nCopies(100 + world.tick() % 50, "Ada scored")))
                    .sends(HIGH, LOG);
        }

        Played seconds(int seconds) {
            for (int i = 0; i < seconds * SECOND; i++) match.step();
            return this;
        }

        void end() throws IOException {
            listener.ended(Reports.report(id, gameVersion, null, now, Outcome.FINISHED, "Ada", "Adam"))
                    .join();
            replays.flush();
        }
    }
}
