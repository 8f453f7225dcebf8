package cabinet.server.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import cabinet.server.cluster.Signals;
import cabinet.server.match.Fault;
import cabinet.server.match.GameCatalog;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.plugin.PluginTrial;
import cabinet.server.plugin.TestPlugin;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.JarResources;
import cabinet.server.storage.OnBothDatabases;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistryTest extends OnBothDatabases {
    @TempDir
    Path data;

    private TestRegistry site;

    @BeforeEach
    void open() throws IOException {
        site = new TestRegistry(engine, data);
    }

    @AfterEach
    void close() throws IOException {
        site.close();
    }

    @Test
    void everyChoiceSurvivesARestart() throws IOException {
        for (String version : List.of("1", "2", "3")) site.install("a", version);
        assertThat(restarted().offered()).containsExactly("a 3");
        site.change(changes -> changes.rollBack("a"));
        assertThat(restarted().offered()).containsExactly("a 2");
        site.change(changes -> changes.disable("a"));
        assertThat(restarted().installed()).containsExactly("a 3 standby", "a 2 disabled", "a 1 standby");
        assertThat(site.offered()).isEmpty();
        site.change(changes -> changes.enable("a", "3"));
        site.change(changes -> changes.remove("a", "2"));
        assertThat(restarted().installed()).containsExactly("a 3 current", "a 1 standby");
        site.define("a");
        site.change(changes -> changes.remove("a", null));
        assertThat(restarted().installed()).isEmpty();
        site.install("a", "2");
        assertThat(site.installed()).containsExactly("a 2 current");
    }

    @Test
    void aBrokenViewLeavesTheWorkingVersionInPlace() throws IOException {
        site.install("a", "1");
        for (TestPlugin plugin : List.of(TestPlugin.java("a", "2"), TestPlugin.script("a", "2"))) {
            assertThatThrownBy(() -> site.install(plugin.with("view/main.js", "\nexport default (;")))
                    .hasMessageStartingWith("view/main.js:2: SyntaxError");
        }
        assertThat(site.installed()).containsExactly("a 1 current");
    }

    @Test
    void aVersionFromBeforeViewsWereCheckedKeepsLoading() throws IOException {
        TestPlugin plugin = TestPlugin.java("a", "1");
        var findings = PluginTrial.play(site.registry.pluginFiles.loader(), plugin.saveIn(data));
        Path file = plugin.with("view/main.js", "import '/sdk/keys.js';").saveIn(data);
        String hash = PluginFiles.hashOf(file);
        site.registry.pluginFiles.keep(hash, file);
        site.change(changes -> changes.install(hash, findings, PluginVersion.Source.UPLOAD));

        assertThat(restarted().define("a")).isEqualTo(hash);
    }

    @Test
    void hostsCountViewErrorsTogetherAndKeepTheCommonestAndTheNewest(@TempDir Path other) throws IOException {
        String hash = site.install("a", "1").hash();
        try (DataFolder folder = new DataFolder(other);
                Registry second = site.another(folder, TestRegistry.NO_OTHER_HOST)) {
            site.registry.viewErrors.add(hash, "common", "view/main.js:1");
            second.viewErrors.add(hash, "common", "view/main.js:1");
            for (int n = 1; n <= 12; n++) second.viewErrors.add(hash, "rare " + n, "");
        }
        assertThat(restarted().registry.viewErrors.of(hash))
                .extracting(error -> error.message() + " x" + error.reports())
                .hasSize(ViewErrors.KEPT_PER_VERSION)
                .startsWith("common x2", "rare 12 x1");
    }

    @Test
    void aChangeThatDoesNotFitIsRefusedAndChangesNothing() throws IOException {
        site.install("a", "1");
        assertThatThrownBy(() -> site.change(changes -> changes.rollBack("a")))
                .hasMessageContaining("no working version");
        site.install("a", "2");
        site.change(changes -> changes.disable("a"));
        List<BlobStore.Item> stored = site.store.list("artifacts");

        assertThat(site.install("a", "1").changed()).as("the same bytes again").isFalse();
        assertThatThrownBy(() -> site.install(TestPlugin.java("a", "1").with("more", "")))
                .hasMessageContaining("a 1 is already installed, with other content");
        assertThatThrownBy(() -> site.install(TestPlugin.java("b", "1").with("id.txt", "a")))
                .hasMessageContaining("the game type ID a belongs to the plugin a");
        assertThatThrownBy(() -> site.change(changes -> changes.remove("a", "2")))
                .hasMessageContaining("is the current");
        assertThatThrownBy(() -> site.change(changes -> changes.enable("a", "9")))
                .hasMessageContaining("it has 2, 1");

        assertThat(restarted().installed()).containsExactly("a 2 disabled", "a 1 standby");
        assertThat(site.store.list("artifacts")).containsExactlyInAnyOrderElementsOf(stored);
    }

    @Test
    void aRollbackCannotTakeAnIdThatAnotherPluginHasSince() throws IOException {
        site.install(TestPlugin.java("a", "1").with("id.txt", "shared"));
        site.install("a", "2");
        site.install(TestPlugin.java("b", "1").with("id.txt", "shared"));
        assertThatThrownBy(() -> site.change(changes -> changes.rollBack("a")))
                .hasMessageContaining("belongs to the plugin b");
    }

    @Test
    void aModderMayReuseAVersionNumberAgainAndAgain() throws IOException {
        for (String edit : List.of("one", "two", "one", "one")) {
            RegistryChange change = site.registry.reinstall(
                    TestPlugin.java("a", "1").with("edit", edit).layOut(data.resolve("a")));
            assertThat(site.define("a")).isEqualTo(change.hash());
            assertThat(site.installed()).containsExactly("a 1 current");
        }
    }

    @Test
    void aNewerOrRebuiltCabinetBringsItsGames() throws IOException {
        TestPlugin edited = TestPlugin.java("a", "2").with("edit", "");
        for (TestPlugin game :
                List.of(TestPlugin.java("a", "1"), TestPlugin.java("a", "2"), edited, TestPlugin.java("a", "2"))) {
            site.bundle(game);
            assertThat(site.define("a")).isEqualTo(DigestUtils.sha256Hex(game.zip()));
        }
        assertThat(site.installed()).containsExactly("a 2 current", "a 1 standby");
    }

    @Test
    void theOperatorsChoiceOutranksWhatCabinetComesWith() throws IOException {
        List<String> games = List.of("disabled", "own", "removed", "rolled");
        site.bundle(TestPlugin.java("rolled", "0"));
        for (String game : games) site.bundle(TestPlugin.java(game, "1"));
        site.change(changes -> changes.disable("disabled"));
        String own = site.install(TestPlugin.java("own", "2").with("mine", "")).hash();
        site.change(changes -> changes.remove("removed", null));
        site.change(changes -> changes.rollBack("rolled"));

        for (String version : List.of("1", "2", "3")) {
            for (String game : games) site.bundle(TestPlugin.java(game, version));
            assertThat(site.offered()).containsExactly("own 2", "rolled 0");
        }
        assertThat(site.define("own")).isEqualTo(own);
        assertThat(site.installed())
                .contains("disabled 3 disabled", "own 3 standby")
                .noneMatch(row -> row.startsWith("removed"));

        site.change(changes -> changes.enable("rolled", "3"));
        site.bundle(TestPlugin.java("rolled", "4"));
        assertThat(site.offered()).contains("rolled 4");
    }

    @Test
    void theBuildHasVettedEveryBundledGameAsItDeclaresItself() throws IOException {
        JarResources own = new JarResources();
        for (String name : own.list(BundledGames.FOLDER)) {
            String hash = DigestUtils.sha256Hex(own.read("bundled/" + name).orElseThrow());
            assertThat(BuildTimeTrial.findingsFor(hash, own)).as(name).isPresent();
        }
        new BundledGames(site.registry, site.audit, own).installAll();
        assertThat(site.registry.gameVersions())
                .hasSameSizeAs(own.list(BundledGames.FOLDER))
                .allSatisfy(gameVersion -> site.define(gameVersion.gameType()));
    }

    @Test
    void itStartsWhateverIsInTheRegistry() throws IOException {
        String lost = site.install("lost", "1").hash();
        String rotten = site.install("rotten", "1").hash();
        site.install("garbled", "1");
        site.install("sound", "1");
        site.store.delete("artifacts/" + lost);
        site.store.put("artifacts/" + rotten, new ByteArrayInputStream(new byte[9]));
        sql("UPDATE plugin_version SET game_types = '[{', source = '?' WHERE plugin = 'garbled'");

        restarted().bundle(new TestPlugin().with("nonsense", ""));
        assertThat(site.installed()).contains("garbled 1 disabled", "sound 1 current");
        site.define("sound");
        for (String id : List.of("lost", "rotten")) {
            assertThatThrownBy(() -> site.define(id))
                    .hasMessageContaining("missing or damaged; install the same file again");
            site.install(id, "1");
            site.define(id);
        }
    }

    @Test
    void aRecordFromAnotherCabinetStillMatchesItsGameButOtherRulesDoNot() throws IOException {
        String options = """
                rules.roomOption(Option.of("a", "A", Codec.real(0.1, 1e9), 0.1));
                rules.playerOption(Option.of("b", "B", Codec.range(Integer.MIN_VALUE, 7), 7));
                rules.life().rejoinsWithin(Duration.ofMillis(1500));""";
        site.install(TestPlugin.java("a", "1", options, ""));
        sql("UPDATE plugin_version SET game_types = REPLACE(game_types, '\"teams\"', '\"dropped\"')");
        restarted().define("a");
        assertThat(site.registry.gameVersions().get(0).info().schema().teams()).isEmpty();

        sql("UPDATE plugin_version SET game_types = REPLACE(game_types, '\"tickRate\":60', '\"tickRate\":30')");
        assertThatThrownBy(() -> restarted().define("a")).hasMessageContaining("other rules than at install");
    }

    @Test
    void aVersionIsDisabledOnceThreeOfItsLastFiveMatchesCrashed() throws IOException {
        for (String version : List.of("1", "2")) site.install("a", version);
        for (char match : "x..x..x..x.x".toCharArray()) end(match == 'x');
        assertThat(site.offered()).containsExactly("a 2");
        end(true);
        assertThat(site.offered()).as("at once").isEmpty();

        assertThat(restarted().registry.snapshot().versions().get(0).disabledBecause())
                .isEqualTo("3 of its last 5 matches crashed, the latest with boom");
        assertThat(site.registry.snapshot().failures()).hasSize(5);
        assertThat(site.audited()).singleElement().asString().startsWith("Disabled a 2: 3 of");
        site.install("a", "3");
        assertThat(site.change(changes -> changes.rollBack("a")).version())
                .as("past the one that failed")
                .isEqualTo("1");
    }

    @Test
    void aRemovedVersionsFileStaysWhileAMatchOrReplayMayNeedIt() throws IOException {
        String kept = site.install("kept", "1").hash();
        String replayed = site.install("replayed", "1").hash();
        String unneeded = site.install("unneeded", "1").hash();
        site.store.put("artifacts/of-an-unfinished-install", new ByteArrayInputStream(new byte[1]));
        for (String id : List.of("replayed", "unneeded")) site.change(changes -> changes.remove(id, null));

        try (PluginFileCleaner cleaner = new PluginFileCleaner(site.registry, replayed::equals)) {
            cleaner.clean();
            assertThat(stored()).isEqualTo(Set.of(kept, replayed, unneeded));
            site.skip(Registry.REMOVED_VERSIONS_LINGER.plus(Duration.ofSeconds(1)));
            cleaner.clean();
        }
        assertThat(stored()).isEqualTo(Set.of(kept, replayed));
        assertThat(site.registry.version(replayed)).isPresent();
        assertThat(site.registry.version(unneeded)).isEmpty();
    }

    @Test
    void hostsThatChangeOneDatabaseAtOnceEndUpAgreeing(@TempDir Path others) throws Exception {
        List<Runnable> listeners = new CopyOnWriteArrayList<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        Signals signals = new Signals() {
            @Override
            public void send(String topic) {
                listeners.forEach(threads::execute);
            }

            @Override
            public void on(String topic, Runnable reread) {
                listeners.add(reread);
            }
        };
        try (DataFolder first = new DataFolder(others.resolve("1"));
                DataFolder second = new DataFolder(others.resolve("2"));
                Registry one = site.another(first, signals);
                Registry two = site.another(second, signals)) {
            List<Callable<Boolean>> races = Stream.of(one, two)
                    .<Callable<Boolean>>map(registry -> () -> {
                        new BundledGames(registry, site.audit, new JarResources())
                                .install("a.jar", TestPlugin.java("a", "1").zip());
                        TestPlugin rival = TestPlugin.java(registry == one ? "b" : "c", "1")
                                .with("id.txt", "wanted");
                        try {
                            return registry.install(rival.saveIn(others), PluginVersion.Source.UPLOAD)
                                    .changed();
                        } catch (PluginRefusal clash) {
                            return false;
                        }
                    })
                    .toList();
            List<Future<Boolean>> won = threads.invokeAll(races);

            assertThat(won.get(0).get()).isNotEqualTo(won.get(1).get());
            assertThat(site.audited()).containsExactly("Installed a 1, which Cabinet comes with");
            await().untilAsserted(() -> assertThat(Stream.of(one, two).map(TestRegistry::offeredBy))
                    .containsOnly(List.of("a 1", "wanted 1")));
        } finally {
            threads.shutdown();
            await().until(threads::isTerminated);
        }
    }

    @Test
    void aFullHeapOrAFileThatTheHostLostIsListedButDisablesNothing() throws IOException {
        String hash = site.install("a", "1").hash();
        site.store.delete("artifacts/" + hash);
        restarted();

        for (int match = 0; match < 3; match++) {
            fail(catchThrowable(() -> site.define("a")));
            fail(new IllegalStateException(new OutOfMemoryError()));
        }

        await().until(() -> site.registry.snapshot().failures().size() == 5);
        assertThat(site.offered()).containsExactly("a 1");
    }

    private void fail(Throwable cause) {
        GameCatalog.Lease lease =
                site.registry.lease(site.registry.gameVersions().get(0)).orElseThrow();
        lease.failed(Fault.thrown(cause));
        lease.release();
    }

    private void end(boolean crashed) {
        GameCatalog.Lease lease =
                site.registry.lease(site.registry.gameVersions().get(0)).orElseThrow();
        if (crashed) lease.failed(new Fault("boom", "trace", false, false));
        lease.release();
    }

    private Set<String> stored() throws IOException {
        return Set.copyOf(site.store.list("artifacts").stream()
                .map(item -> item.key().replace("artifacts/", ""))
                .toList());
    }

    private void sql(String statement) {
        site.database.jdbi().useHandle(sql -> sql.execute(statement));
    }

    private TestRegistry restarted() throws IOException {
        site.close();
        site = new TestRegistry(engine, data);
        return site;
    }
}
