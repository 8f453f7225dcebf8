package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import cabinet.api.GameType;
import cabinet.api.Rules;
import cabinet.server.plugin.PluginTrial.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PluginTrialTest {
    private static final String STARTER = """
            public static class Starter extends org.pf4j.Plugin {
                public void start() { throw new IllegalStateException("no licence key"); }
            }
            """;

    @TempDir
    static Path scratch;

    @TempDir
    Path folder;

    private static PluginVersionLoader loader;

    @BeforeAll
    static void open() {
        loader = new PluginVersionLoader(scratch);
    }

    @AfterAll
    static void close() {
        loader.close();
    }

    static Stream<Arguments> faultyFiles() {
        byte[] sound = java().zip();
        byte[] flipped = sound.clone();
        flipped[sound.length / 2] ^= 0x10;
        byte[] future = java().files.get("sample/Game.class").clone();
        future[7] = 44 + 80;
        return Stream.of(
                arguments("is not a jar or zip", "<html>Not found</html>".getBytes(UTF_16)),
                arguments("is empty", new byte[0]),
                arguments("is truncated", Arrays.copyOf(sound, sound.length - 30)),
                arguments("is damaged", flipped),
                arguments("over the limit of 50 MB", new byte[PluginPacker.MAX_PACKED_BYTES + 1]),
                refused("it is no plugin", new TestPlugin().with("pom.xml", "")),
                refused("manifest has no Plugin-Id", java().with("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n")),
                refused("is \"my game\"; use", TestPlugin.script("my game", "1")),
                refused("is \"1.0.\"; use", TestPlugin.script("a", "1.0.")),
                refused("has no plugin.version", TestPlugin.script("a", "")),
                refused("is not UTF-8", script().with("plugin.properties", "plugin.id=a".getBytes(UTF_16))),
                refused(
                        "needs plugin API >=2.0.0 and this host has 1.1.0",
                        java().withManifest("Plugin-Requires: >=2.0.0")),
                refused("no range of versions", java().withManifest("Plugin-Requires: newest")),
                refused("depends on other plugins", java().withManifest("Plugin-Dependencies: other")),
                refused("is built for Java 80", java().with("lib/Late.class", future)),
                refused("is not a class file", java().with("sample/Game.class", "x")),
                refused("has no game.js", script().without("game.js")),
                refused("points outside", java().with("../../evil.sh", "")),
                refused("points outside", java().with("view\\..\\..\\evil.sh", "")),
                refused("points outside", java().with("/etc/evil", "")),
                refused("points outside", java().with("C:evil", "")),
                refused("\"view/main.js\" is not in the package", java().without("view/")),
                refused("game.js:1", script().with("game.js", "export default (rules) => rules.nothing();")),
                refused(
                        "failed to start: java.lang.IllegalStateException: no licence key at sample.Game$Starter.start",
                        TestPlugin.java("a", "1", "", STARTER).withManifest("Plugin-Class: sample.Game$Starter")),
                refused(
                        "failed to start: java.lang.ArithmeticException",
                        TestPlugin.java("a", "1", "", "static int zero = 0, broken = 1 / zero;")),
                refused(
                        "the class lib.Maths is missing",
                        TestPlugin.java("a", "1", "new lib.Maths();", "", "package lib; public class Maths {}")
                                .without("lib/")),
                refused(
                        "cabinet.api.Future, which plugin API 1.1.0 does not have",
                        TestPlugin.java("a", "1", "new Future();", "", "package cabinet.api; public class Future {}")
                                .without("cabinet/")),
                refused(
                        "two of its game types have the ID a",
                        TestPlugin.java("a", "1", "", "@org.pf4j.Extension public static class Twin extends Game {}")),
                refused("no player has one, so nothing is near; name their \"at\" in from", pellets("p.at = here", "")),
                refused("so nothing is near; keep one on each player", pellets("p.spawn({ pellet: here })", "")),
                refused("but a packet holds", rules("rules.accepts(Input.of(\"x\", Codec.text(5000), \"\"));")),
                refused("other rules each time", rules("rules.howToPlay(\"\" + System.nanoTime());")),
                refused(
                        "trial match of a: java.lang.ArithmeticException: / by zero at sample.Game",
                        rules("rules.onStart(w -> w.after(30, late -> late.after(1 / (late.tick() * 0), x -> {})));")),
                refused(
                        "trial match of a: java.lang.StackOverflowError",
                        TestPlugin.java("a", "1", "rules.onRejoin((w, p) -> deep());", "void deep() { deep(); }")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faultyFiles")
    void aFaultyFileIsRefusedWithItsCause(String cause, byte[] file) throws IOException {
        Path path = Files.write(folder.resolve("plugin.jar"), file);
        assertThatThrownBy(() -> PluginTrial.play(loader, path))
                .isInstanceOf(PluginRefusal.class)
                .hasMessageContaining(cause);
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aWithinThatCanWorkPasses() throws IOException {
        assertThat(List.of(
                        trial(pellets("p.at = here", ".from('at')")),
                        trial(pellets("p.at = here", ".from('pellet')")),
                        trial(pellets("p.set({ at: here, pellet: here }).remove('pellet')", "")),
                        trial(pellets("world.after(9999, () => { p.pellet = here; })", ""))))
                .allMatch(findings -> findings.gameTypes().size() == 1);
    }

    @Test
    void aSmallFileThatUnpacksToTooMuchIsRefused() {
        TestPlugin bomb = script();
        byte[] zeros = new byte[21 << 20];
        for (int i = 0; i < 10; i++) bomb.with("zeros" + i, zeros);
        assertThatThrownBy(() -> trial(bomb)).hasMessageContaining("unpacked, it is over the limit of 200 MB");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void codeThatNeverReturnsIsAbandoned() {
        TestPlugin stuck = rules("""
                rules.onJoin((world, player) -> {
                    while (Boolean.getBoolean("trial.stuck")) {
                        try { Thread.sleep(20); } catch (InterruptedException deaf) {}
                    }
                });""");
        System.setProperty("trial.stuck", "true");
        try {
            assertThatThrownBy(() -> trial(stuck))
                    .hasMessageContaining("did not return within 5 s while playing a trial match of a at sample.Game");
            await().untilAsserted(() -> assertThat(scratch).isEmptyDirectory());
        } finally {
            System.clearProperty("trial.stuck");
        }
    }

    @Test
    void aJarThatBundlesTheApiAndPf4jWorks() throws IOException {
        TestPlugin fat = java();
        for (Class<?> type :
                List.of(GameType.class, Rules.class, org.pf4j.ExtensionPoint.class, org.pf4j.Extension.class)) {
            String name = type.getName().replace('.', '/') + ".class";
            try (var in = type.getResourceAsStream("/" + name)) {
                fat.with(name, in.readAllBytes());
            }
        }
        assertThat(trial(fat).gameTypes()).hasSize(1);
    }

    @Test
    void aJarGetsItsOwnVersionOfALibraryThatTheHostUses() throws IOException {
        TestPlugin own = TestPlugin.java(
                "a", "1", "rules.howToPlay(com.fasterxml.jackson.databind.ObjectMapper.whose(), service());", """
                static String service() {
                    return java.util.ServiceLoader.load(Runnable.class).findFirst().orElseThrow().toString();
                }
                public static class Service implements Runnable {
                    public void run() {}
                    public String toString() { return "its own service"; }
                }""", """
                package com.fasterxml.jackson.databind;
                public class ObjectMapper { public static String whose() { return "its own library"; } }""");
        own.with("META-INF/services/java.lang.Runnable", "sample.Game$Service");
        assertThat(trial(own).gameTypes().get(0).schema().howToPlay())
                .containsExactly("its own library", "its own service");
    }

    private Findings trial(TestPlugin plugin) throws IOException {
        return PluginTrial.play(loader, plugin.saveIn(folder));
    }

    private static Arguments refused(String cause, TestPlugin plugin) {
        return arguments(cause, plugin.zip());
    }

    private static TestPlugin java() {
        return TestPlugin.java("a", "1");
    }

    private static TestPlugin rules(String rules) {
        return TestPlugin.java("a", "1", rules, "");
    }

    private static TestPlugin pellets(String onJoin, String from) {
        return script().with("game.js", """
            import { HIGH, range, within } from "cabinet";
            const point = { x: range(0, 9), y: range(0, 9) }, here = { x: 1, y: 1 };
            export default (rules) => {
              rules.named("a", "A").players(1, 2).components({ at: point, pellet: point });
              rules.onStart((world) => world.spawn({ pellet: here })).onJoin((world, p) => { %s; });
              rules.system("food").sends(HIGH, "pellet").to(within(700, "pellet")%s);
            };""".formatted(onJoin, from));
    }

    private static TestPlugin script() {
        return TestPlugin.script("a", "1");
    }
}
