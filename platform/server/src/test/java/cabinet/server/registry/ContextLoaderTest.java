package cabinet.server.registry;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.cli.Cabinet;
import cabinet.server.plugin.TestPlugin;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pf4j.PluginClassLoader;

/** A jar's libraries find their services wherever its code runs. */
class ContextLoaderTest extends HostedTest {
    private static final String RULES = """
            look("define", 0);
            Codec<Integer> number = Codec.range(0, 9).map(n -> look("decode", n), n -> look("encode", n));
            Component<Integer> shown = Component.of("shown", number);
            rules.players(1, 2).life().botsFillTo(2).fillsFor(Duration.ZERO).lastsAtMost(Duration.ofSeconds(30));
            rules.uses(() -> look("close", 0)).accepts(Input.of("held", number, 0));
            rules.playerOption(Option.of("own", "Own", number, 0)).roomOption(Option.of("all", "All", number, 0));
            rules.onStart(world -> world.after(look("start", 1), later -> look("timer", 0)));
            rules.onJoin((world, player) -> player.set(shown, look("join", 1)));
            rules.onDrop((world, player) -> look("drop", 0)).onRejoin((world, player) -> look("rejoin", 0));
            rules.onLeave((world, player) -> look("leave", 0));
            rules.system("play", world -> look("system", 0))
                    .sends(Priority.LOW, shown)
                    .to(Audience.where((player, entity) -> look("audience", true)));
            rules.bots(random -> look("botFactory", (world, me, controls) -> look("bot", 0)));
            rules.ranking((a, b) -> look("ranking", 0)).statistic("n", player -> look("statistic", 0));""";

    /** It reports through the JDK's log, which is all that it shares with the test. */
    private static final String MEMBERS = """
            public interface Service {}
            public static class Provider implements Service {}
            public static class Hooks extends org.pf4j.Plugin {
                public void start() { look("plugin start", 0); }
                public void stop() { look("plugin stop", 0); }
            }
            static <T> T look(String where, T value) {
                boolean found = java.util.ServiceLoader.load(Service.class).findFirst().isPresent();
                java.util.logging.Logger.getGlobal().info((found ? "found in " : "missed in ") + where);
                return value;
            }""";

    private final Set<String> reports = ConcurrentHashMap.newKeySet();
    private final TestPlugin plugin = TestPlugin.java("services", "1", RULES, MEMBERS)
            .withManifest("Plugin-Class: sample.Game$Hooks")
            .with("META-INF/services/sample.Game$Service", "sample.Game$Provider");

    @BeforeEach
    void listen() {
        Logger.getGlobal().setFilter(report -> {
            reports.add(report.getMessage());
            return false;
        });
    }

    @AfterEach
    void noneWasMissed() {
        Logger.getGlobal().setFilter(null);
        assertThat(reports).allMatch(report -> report.startsWith("found"));
    }

    @Test
    void aTrialAndALiveMatchFindThemAndNoThreadOfTheHostKeepsTheLoader() throws IOException {
        install(plugin);
        assertThat(reports).contains("found in leave", "found in plugin start", "found in plugin stop");

        Connection first = join("services");
        awaitStart(first);
        Connection back = client.connect(client.rejoin(first.admission().ticket()), session -> {});
        var unused = back.with(session -> {
            session.controls().hold("held", 1);
            return true;
        });
        String matchId = back.admission().matchId();
        eventually()
                .until(() ->
                        host.host.matches().find(matchId).orElseThrow().stats().ticks() > 120);
        assertThat(finish(back)).isEqualTo("finished");
        eventually().until(() -> host.host.matches().find(matchId).isEmpty());

        eventually()
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> thread.getContextClassLoader() instanceof PluginClassLoader)
                        .isEmpty());
    }

    @Test
    void simulateFindsThem(@TempDir Path folder) throws IOException {
        int exitCode = Cabinet.commandLine()
                .setOut(new PrintWriter(Writer.nullWriter()))
                .execute("simulate", plugin.saveIn(folder).toString(), "--matches", "1");
        assertThat(exitCode).isZero();
        assertThat(reports).contains("found in system", "found in bot", "found in ranking", "found in close");
    }
}
