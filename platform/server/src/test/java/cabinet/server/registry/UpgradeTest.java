package cabinet.server.registry;

import static cabinet.server.host.AdminHost.BEARER;
import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cabinet.client.Connection;
import cabinet.server.host.AdminHost.Answer;
import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.TestPlugin;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UpgradeTest extends HostedTest {
    /** A round mostly waits, so this many run at once, each lane with a plugin ID of its own. */
    private static final int LANES = 4;

    private static final String COUNTS_DROPS = """
            Component<Integer> drops = Component.of("drops", Codec.range(0, 1000));
            rules.players(1, 99).ticksPerSecond(20).life().fillsFor(Duration.ofMinutes(2));
            rules.onJoin((world, player) -> player.set(drops, 0));
            rules.onDrop((world, player) -> player.update(drops, count -> count + 1));
            rules.statistic("drops", player -> player.get(drops));
            rules.system("end", world -> {}).sends(Priority.LOW, drops);
            rules.ranking((a, b) -> new Object() { int loadedOnlyAtTheEnd; }.loadedOnlyAtTheEnd);""";

    /** It tells the test of each class loader through the JDK's log, which is all that the two share. */
    private static final String REPORTS_ITS_LOADER = """
            static final ThreadLocal<Game> PIN = ThreadLocal.withInitial(Game::new);
            static {
                java.util.logging.Logger.getGlobal().log(java.util.logging.Level.INFO, "", Game.class.getClassLoader());
            }
            record Spot(int x, int y) {}""";

    private static final String PLAYS_THREE_TICKS = """
            PIN.get();
            Component<Spot> spot = Component.of("spot", Codec.of(Spot.class, Codec.range(0, 9), Codec.range(0, 9)));
            rules.ticksPerSecond(120).system("move", world -> {
                world.set(spot, new Spot(world.tick(), 0));
                if (world.tick() == 3) world.end();
            }).sends(Priority.HIGH, spot);""";

    @Test
    void anUpgradeWhile99UdpClientsPlayDropsNobody() throws IOException {
        String old = install(TestPlugin.java("crowd", "1", COUNTS_DROPS, ""));
        List<Connection> players = new ArrayList<>();
        for (int i = 0; i < 99; i++) players.add(join("crowd"));
        Admission before = players.get(0).admission();
        awaitStart(players.get(0));

        install(TestPlugin.java("crowd", "2"));
        Connection newcomer = join("crowd");
        assertThat(listed(old).get("matches").asInt()).isEqualTo(1);
        assertThat(host.admin("DELETE", "plugins/crowd/versions/1").status()).isEqualTo(200);
        assertThat(listed(old).get("state").asText()).isEqualTo("removed");

        assertThat(fetch(before.viewUrl()).body()).startsWith("// 1");
        assertThat(fetch(before.schemaUrl()).json().get("tickRate").asInt()).isEqualTo(20);
        assertThat(fetch(newcomer.admission().viewUrl()).body()).startsWith("// 2");
        assertThat(fetch(newcomer.admission().schemaUrl())
                        .json()
                        .get("tickRate")
                        .asInt())
                .isEqualTo(60);
        awaitStart(newcomer);
        assertThat(finish(newcomer)).isEqualTo("finished");

        finish(players.get(0));
        assertThat(players).extracting(player -> partingOf(player)).containsOnly("finished");
        JsonNode result = client.result(before.matchId());
        assertThat(result.get("standings").findValuesAsText("drops"))
                .hasSize(99)
                .containsOnly("0");
        assertThat(result.get("version").asText()).isEqualTo("1");
        assertThat(client.result(newcomer.admission().matchId()).get("version").asText())
                .isEqualTo("2");
        eventually().until(() -> listed(old).isMissingNode());
        assertThat(fetch(before.viewUrl()).status()).as("for its replay").isEqualTo(200);
    }

    @Test
    void aHundredRoundsLeaveNoClassLoaderThreadOrFileHandle() throws Exception {
        List<WeakReference<Object>> loaders = new CopyOnWriteArrayList<>();
        Logger.getGlobal().setFilter(report -> !loaders.add(new WeakReference<>(report.getParameters()[0])));
        int threadsBefore;
        List<String> openBefore = openFiles();
        try {
            playRounds(1, LANES);
            threadsBefore = Thread.getAllStackTraces().size();
            playRounds(LANES + 1, 100);
        } finally {
            Logger.getGlobal().setFilter(null);
        }

        eventually()
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .extracting(Thread::getName)
                        .noneMatch(name -> name.matches("match-.*|plugin-trial|plugin-unloader")));
        assertThat(Thread.getAllStackTraces())
                .as("all threads, with room for pools")
                .hasSizeLessThan(threadsBefore + 20);
        // Before the collector runs, since that closes what was left open.
        List<String> open = openFiles();
        assertThat(loaders).as("one for each trial and one for each match").hasSize(200);
        // Java 17 itself holds the last record class whose equals was linked, until the next takes its place.
        record Next(int x, int y) {}
        assertThat(new Next(1, 2).equals(new Next(2, 1))).isFalse();
        eventually().atMost(Duration.ofSeconds(20)).untilAsserted(() -> {
            System.gc();
            assertThat(IntStream.range(0, loaders.size())
                            .filter(i -> !loaders.get(i).refersTo(null)))
                    .isEmpty();
        });
        assumeTrue(!open.isEmpty(), "open files can be listed only on Linux");
        assertThat(open.stream()
                        .filter(file -> file.startsWith(data.toString()) && file.matches(".*(cache|artifacts).*")))
                .isSubsetOf(openBefore);
        assertThat(open).as("all handles, with room for pools").hasSizeLessThan(openBefore.size() + 30);
    }

    @Test
    void theLobbyFollowsEachChangeAtOnce() {
        install(TestPlugin.java("follow", "1.0+a"));
        install(TestPlugin.java("follow", "2"));
        assertThat(after("POST", "plugins/follow/rollback")).containsExactly("1.0+a");
        assertThat(after("POST", "plugins/follow/disable")).isEmpty();
        assertThat(after("POST", "plugins/follow/versions/2/enable")).containsExactly("2");
        assertThat(after("POST", "plugins/follow/versions/1.0%2Ba/enable")).containsExactly("1.0+a");
        assertThat(host.admin("DELETE", "plugins/follow/versions/").status()).isEqualTo(404);
        assertThat(after("DELETE", "plugins/follow")).isEmpty();
        assertThat(host.admin("GET", "audit").json().findValuesAsText("action"))
                .contains(
                        "Installed follow 2",
                        "Rolled back follow 2 to 1.0+a",
                        "Disabled follow 1.0+a",
                        "Removed follow");
    }

    @Test
    void onlyTheViewFolderIsServedAndOnlyInASandbox() {
        String game = "/games/" + install(TestPlugin.java("private", "1").with("view/é è.html", "<p>"));
        Answer page = host.send("GET", game + "/view/%C3%A9%20%C3%A8.html");
        assertThat(page.body()).isEqualTo("<p>");
        assertThat(page.header("Content-Security-Policy"))
                .startsWith("sandbox allow-scripts ")
                .contains("default-src 'self'", "form-action 'none'")
                .doesNotContain("allow-same-origin");
        for (String path : List.of(
                "/id.txt",
                "/view/../id.txt",
                "/view/%2e%2e/id.txt",
                "/view/..%2Fid.txt",
                "/view/..%5Cid.txt",
                "/view/",
                "/schema/x.json")) {
            assertThat(host.send("GET", game + path).status()).as(path).isIn(400, 404);
        }
    }

    @Test
    void anUploadIsAnsweredWithWhatCameOfIt() {
        byte[] jar = TestPlugin.java("upload", "1").zip();
        assertThat(host.upload(jar).status()).isEqualTo(201);
        assertThat(host.upload(jar).status()).isEqualTo(200);
        assertThat(host.upload(TestPlugin.java("upload", "1").with("x", "").zip())
                        .status())
                .isEqualTo(409);
        assertThat(host.upload(new byte[] {1}).status()).isEqualTo(422);
        assertThat(host.admin("GET", "audit").json().at("/items/0/action").asText())
                .startsWith("Refused a.jar: the file is not a jar");
        assertThat(host.upload(TestPlugin.script("ゲーム", "1").zip()).detail()).contains("ゲーム");
        assertThat(host.upload(new byte[0]).detail()).contains("empty");
        assertThat(host.upload(new byte[PluginPacker.MAX_PACKED_BYTES + 1]).status())
                .isEqualTo(413);
        assertThat(host.send("POST", "/api/admin/plugins", BodyPublishers.ofByteArray(jar), BEARER)
                        .detail())
                .contains("the field \"file\"");
    }

    private void playRounds(int first, int last) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(LANES);
        try {
            List<Future<?>> lanes = new ArrayList<>();
            for (int lane = 0; lane < LANES; lane++) {
                String id = "brief" + lane;
                int start = first + lane;
                lanes.add(threads.submit(() -> {
                    for (int round = start; round <= last; round += LANES) playRound(id, "1." + round);
                    return null;
                }));
            }
            for (Future<?> lane : lanes) lane.get();
        } finally {
            threads.shutdownNow();
            assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    private void playRound(String id, String version) throws IOException {
        install(TestPlugin.java(id, version, PLAYS_THREE_TICKS, REPORTS_ITS_LOADER));
        Connection player = join(id);
        assertThat(fetch(player.admission().viewUrl()).status()).isEqualTo(200);
        assertThat(partingOf(player)).isEqualTo("finished");
        assertThat(host.admin("DELETE", "plugins/" + id).status()).isEqualTo(200);
    }

    private List<String> after(String method, String path) {
        assertThat(host.admin(method, path).status()).isEqualTo(200);
        return host.send("GET", "/api/game-types")
                .json()
                .valueStream()
                .filter(type -> type.get("id").asText().equals("follow"))
                .map(type -> type.get("version").asText())
                .toList();
    }

    private Answer fetch(String url) {
        return host.send("GET", url.substring(host.url().length()));
    }

    private static List<String> openFiles() throws IOException {
        Path descriptors = Path.of("/proc/self/fd");
        if (!Files.isDirectory(descriptors)) return List.of();
        List<String> open = new ArrayList<>();
        try (Stream<Path> links = Files.list(descriptors)) {
            for (Path link : links.toList()) {
                try {
                    open.add(Files.readSymbolicLink(link).toString());
                } catch (IOException closedMeanwhile) {
                    // It is not open, then.
                }
            }
        }
        return open;
    }
}
