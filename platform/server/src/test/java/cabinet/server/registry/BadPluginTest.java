package cabinet.server.registry;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cabinet.client.Connection;
import cabinet.server.plugin.TestPlugin;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A game with a trap in every callback. It passes its trial, since a trap is only set afterwards. */
class BadPluginTest extends HostedTest {
    private static final String TRAP = "test.trap.";

    private static final String RULES = """
            property = "test.trap." + id;
            trap("define", 0);
            Codec<Integer> number = Codec.range(0, 9).map(n -> n, n -> trap("encode", n));
            Component<Integer> shown = Component.of("shown", number);
            rules.players(1, 2).life().botsFillTo(2).fillsFor(Duration.ZERO);
            rules.onStart(world -> world.after(trap("start", 1), later -> trap("timer", 0)));
            rules.onJoin((world, player) -> player.set(shown, trap("join", 1)));
            rules.onDrop((world, player) -> trap("drop", 0));
            rules.onRejoin((world, player) -> trap("rejoin", 0));
            rules.onLeave((world, player) -> trap("leave", 0));
            rules.onCommand(Command.of("poke", number), (world, player, value) -> trap("command", 0));
            rules.system("play", world -> trap("system", 0))
                    .sends(Priority.HIGH, shown)
                    .to(Audience.where((player, entity) -> trap("audience", true)));
            rules.bots(random -> trap("botFactory", (world, me, controls) -> trap("bot", 0)));
            rules.ranking((a, b) -> trap("ranking", 0)).statistic("n", player -> trap("statistic", 0));""";

    private static final String MEMBERS = """
            static volatile String property;
            static <T> T trap(String callback, T value) {
                String set = System.getProperty(property, "");
                if (set.equals(callback + " IllegalStateException")) throw new IllegalStateException("sprung");
                if (set.equals(callback + " StackOverflowError")) return trap(callback, value);
                while (System.getProperty(property, "").equals(callback + " stuck")) {
                    try { Thread.sleep(20); } catch (InterruptedException deaf) {}
                }
                return value;
            }""";

    private static final List<String> CALLBACKS = List.of(
            "define",
            "start",
            "join",
            "timer",
            "system",
            "audience",
            "encode",
            "botFactory",
            "bot",
            "command",
            "drop",
            "rejoin",
            "leave",
            "ranking",
            "statistic");

    /** The cases mostly wait, so several run at once, each with a plugin and a trap of its own. */
    private final ExecutorService threads = Executors.newFixedThreadPool(6);

    private Connection bystander;

    @BeforeAll
    void seatABystander() throws IOException {
        install(TestPlugin.java("sound", "1"));
        bystander = join("sound");
    }

    @AfterAll
    void theBystandersMatchWasNeverHarmed() {
        threads.shutdownNow();
        System.getProperties().keySet().removeIf(key -> key.toString().startsWith(TRAP));
        assertThat(finish(bystander)).isEqualTo("finished");
    }

    @TestFactory
    List<DynamicTest> aBadPluginHarmsOnlyItsOwnMatch() {
        List<DynamicTest> cases = new ArrayList<>();
        cases.add(begin("a stuck tick", this::aTickThatNeverReturnsEndsItsMatchAndDisablesTheVersion));
        for (String callback : CALLBACKS) {
            for (String thrown : List.of("IllegalStateException", "StackOverflowError")) {
                String id = "bad" + cases.size();
                cases.add(begin(
                        thrown + " in " + callback, () -> whatACallbackThrowsEndsOnlyItsMatch(id, callback, thrown)));
            }
        }
        return cases;
    }

    private DynamicTest begin(String name, IORunnable test) {
        Future<?> outcome = threads.submit(test.asRunnable());
        return dynamicTest(name, () -> outcome.get(3, TimeUnit.MINUTES));
    }

    private void whatACallbackThrowsEndsOnlyItsMatch(String id, String callback, String thrown) throws IOException {
        String hash = install(TestPlugin.java(id, "1", RULES, MEMBERS));
        System.setProperty(TRAP + id, callback + " " + thrown);
        Connection player = reach(callback, join(id));

        assertThat(partingOf(player)).isEqualTo(callback.equals("leave") ? "left" : "crashed");
        JsonNode record = assertEndedAndRecorded(player, hash);
        assertThat(record.toString()).contains(thrown, "sample.Game.trap");
        assertThat(listed(hash).get("state").asText()).as("after one crash").isEqualTo("current");
        String fault = "plugins/faults/" + listed(hash).at("/faults/0/id");
        assertThat(host.admin("GET", fault).json().get("stackTrace").asText()).contains(thrown, "sample.Game.trap");
    }

    private void aTickThatNeverReturnsEndsItsMatchAndDisablesTheVersion() throws IOException {
        String hash = install(TestPlugin.java("stuck", "1", RULES, MEMBERS));
        System.setProperty(TRAP + "stuck", "system stuck");
        Connection player = join("stuck");

        assertThat(partingOf(player)).isEqualTo("crashed");
        assertThatThrownBy(() -> join("stuck")).hasMessageContaining("stuck");
        assertThat(assertEndedAndRecorded(player, hash).toString()).contains("did not return", "sample.Game.trap");
        assertThat(listed(hash).get("state").asText()).isEqualTo("disabled");
        assertThat(listed(hash).get("disabledBecause").asText()).contains("Java cannot stop a thread");

        System.clearProperty(TRAP + "stuck");
        assertThat(host.admin("POST", "plugins/stuck/enable").status()).isEqualTo(200);
        Connection next = join("stuck");
        awaitStart(next);
        assertThat(finish(next)).isEqualTo("finished");
    }

    /** Does what it takes for the callback to run, and returns the connection that then holds the seat. */
    private Connection reach(String callback, Connection player) throws IOException {
        if (!callback.matches("command|drop|rejoin|leave|ranking|statistic")) return player;
        awaitStart(player);
        switch (callback) {
            case "command" -> send(player, "poke", 1);
            case "leave" -> player.leave().join();
            case "drop", "rejoin" -> {
                return client.connect(client.rejoin(player.admission().ticket()), session -> {});
            }
            default -> send(player, "end", true);
        }
        return player;
    }

    private JsonNode assertEndedAndRecorded(Connection player, String hash) {
        String matchId = player.admission().matchId();
        eventually()
                .until(() -> host.host.matches().find(matchId).isEmpty()
                        && listed(hash).get("faults").size() == 1);
        JsonNode record = host.admin("GET", "history/" + matchId).json();
        assertThat(record.path("outcome").asText()).as(record.toString()).isEqualTo("crashed");
        return record;
    }
}
