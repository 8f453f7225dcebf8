package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import jdk.security.jarsigner.JarSigner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What build tools, JVM languages and PF4J's conventions make either loads, or is refused with its cause and fix. */
class BuildOutputsTest {
    private static final String INDEX = "META-INF/extensions.idx";
    private static final String MANIFEST = "META-INF/MANIFEST.MF";
    private static final String PROPERTIES = "plugin.id=a\nplugin.version=1\n";
    private static final String WORDS = """
            package words;
            public class Words { public static String hello() { return "%s"; } }""";

    /** Candidates for a game type or a Plugin-Class, none of them marked. */
    private static final String MEMBERS = """
            static class Hidden implements GameType {
                private Hidden() {}
                public void define(Rules rules) { rules.named("a", "A").players(1, 1).howToPlay(words.Words.hello()); }
            }
            public class Inner extends Hidden {}
            public static class Needy extends Hidden { public Needy(int level) {} }
            public abstract static class Base implements GameType {}
            public static class Wrapped extends org.pf4j.Plugin {
                public Wrapped(org.pf4j.PluginWrapper wrapper) { wrapper.getPluginId(); }
            }
            public static class Keyed extends org.pf4j.Plugin { public Keyed(String key) {} }
            public static class Failing extends org.pf4j.Plugin {
                public Failing() { throw new IllegalStateException("no licence"); }
            }""";

    @TempDir
    Path scratch;

    @TempDir
    Path folder;

    static Stream<Arguments> sound() {
        return Stream.of(
                arguments("no index, as from Kotlin or Gradle", game().without(INDEX)),
                arguments("an index that shading overwrote", game().with(INDEX, "words.Words")),
                arguments("an index from Notepad", game().with(INDEX, "\uFEFFsample.Game\r\n\r\n")),
                arguments("an abstract class in the index", game().with(INDEX, "sample.Game$Base\nsample.Game")),
                arguments("a private constructor, as an object has", game().with(INDEX, "sample.Game$Hidden")),
                arguments(
                        "a service instead of an extension",
                        unmarked().with("META-INF/services/cabinet.api.GameType", "sample.Game$Hidden # ours")),
                arguments("a Plugin-Class with a wrapper", game().withManifest("Plugin-Class: sample.Game$Wrapped")),
                arguments("optional dependencies", game().withManifest("Plugin-Dependencies: b?, c?@>=1.0.0")),
                arguments("a range of versions", game().withManifest("Plugin-Requires: >=1.0.0 & <2.0.0")),
                arguments("a manifest's last line unended", game().with(MANIFEST, "Plugin-Id: a\r\nPlugin-Version: 1")),
                arguments(
                        "a library's plugin.properties",
                        game().with("plugin.properties", "providerName=Société".getBytes(ISO_8859_1))),
                arguments("a library in lib", thin().with("lib/words.jar", library())),
                arguments(
                        "PF4J's zip",
                        thin().without(MANIFEST)
                                .movedTo("classes/")
                                .with("plugin.properties", PROPERTIES)
                                .with("lib/words.jar", library())),
                arguments(
                        "PF4J's zip with a manifest",
                        thin().without(MANIFEST)
                                .movedTo("classes/")
                                .with("classes/" + MANIFEST, game().files.get(MANIFEST))
                                .with("lib/words.jar", library())),
                arguments(
                        "Spring Boot's jar",
                        thin().movedTo("BOOT-INF/classes/").with("BOOT-INF/lib/words.jar", library())),
                arguments(
                        "a multi-release jar",
                        saying("for Java 8")
                                .withManifest("Multi-Release: true")
                                .with(
                                        "META-INF/versions/17/words/Words.class",
                                        game().files.get("words/Words.class"))
                                .with("META-INF/versions/80/words/Words.class", builtFor(80))));
    }

    static Stream<Arguments> faulty() {
        return Stream.of(
                arguments("sources and no classes; give the built jar", bare("sample/Game.java")),
                arguments("sources and no classes", bare("sample/Game.kt").with("plugin.properties", PROPERTIES)),
                arguments("without -javadoc", bare("element-list").with("script.js", "")),
                arguments(
                        "a project's sources; build it",
                        bare("build.gradle.kts").with("src/Game.kt", "")),
                arguments("holds a.jar; unpack it", new TestPlugin().with("a.jar", game().zip())),
                arguments("game/plugin.properties, which must be at its top", bare("game/plugin.properties")),
                arguments("has no classes", game().without("sample/").without("words/")),
                arguments("has no Plugin-Id; add it", game().with(MANIFEST, "Created-By: assembly\n")),
                arguments("no byte-order mark", game().with(MANIFEST, "\uFEFFPlugin-Id: a\n")),
                arguments(
                        "is still \"${project.version}\"; have the build fill it in",
                        game().with("plugin.properties", "plugin.id=a\nplugin.version=${project.version}")),
                arguments("depends on other plugins", game().withManifest("Plugin-Dependencies: b?, c")),
                arguments("the class words.Words is missing; shade its library", thin()),
                arguments(
                        "shade Kotlin's runtime library",
                        TestPlugin.java("a", "1", "new kotlin.Unit();", "", "package kotlin; public class Unit {}")
                                .without("kotlin/")),
                arguments("lib/words.jar is damaged", thin().with("lib/words.jar", "filtered")),
                arguments(
                        "words/Words.class in lib/words.jar is built for Java 80",
                        thin().with(
                                        "lib/words.jar",
                                        bare("x")
                                                .with("words/Words.class", builtFor(80))
                                                .zip())),
                arguments(
                        "compiled against another version of a library",
                        thin().with(
                                        "words/Words.class",
                                        TestPlugin.java("a", "1", "", "", "package words; public class Words {}")
                                                .files
                                                .get("words/Words.class"))),
                arguments("is in the wrong folder", game().movedTo("target/classes/")),
                arguments("extensions.idx lists sample.Old, but the jar has no such", game().with(INDEX, "sample.Old")),
                arguments(
                        "sample.Game$Hidden implements GameType but is not marked",
                        unmarked().without("sample/Game$Base")),
                arguments("sample.Game$Base is abstract", unmarked().without("sample/Game$Hidden")),
                arguments(
                        "words.Words does not implement cabinet.api.GameType",
                        game().without("sample/").with(INDEX, "words.Words")),
                arguments("Inner is an inner class; make it static", game().with(INDEX, "sample.Game$Inner")),
                arguments("Needy has no constructor without parameters", game().with(INDEX, "sample.Game$Needy")),
                arguments("Plugin-Class Main is not in the jar", game().withManifest("Plugin-Class: Main")),
                arguments(
                        "is no concrete subclass of org.pf4j.Plugin", game().withManifest("Plugin-Class: sample.Game")),
                arguments("takes a PluginWrapper or nothing", game().withManifest("Plugin-Class: sample.Game$Keyed")),
                arguments(
                        "no licence at sample.Game$Failing", game().withManifest("Plugin-Class: sample.Game$Failing")),
                arguments(
                        "changed an immutable collection at sample.Game",
                        TestPlugin.java("a", "1", "rules.onStart(world -> world.players().clear());", "")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sound")
    void itLoads(String what, TestPlugin plugin) throws IOException {
        assertLoads(plugin.saveIn(folder));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faulty")
    void itIsRefusedWithItsCauseAndFix(String cause, TestPlugin plugin) {
        try (PluginVersionLoader loader = new PluginVersionLoader(scratch)) {
            assertThatThrownBy(() -> PluginTrial.play(loader, plugin.saveIn(folder)))
                    .isInstanceOf(PluginRefusal.class)
                    .hasMessageContaining(cause);
        }
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aSignedJarLoadsAndSoDoesOneThatShadedItsSignature() throws Exception {
        Path signed = sign(game().saveIn(folder));
        assertLoads(signed);

        TestPlugin shaded = game().withManifest("Created-By: shade");
        try (PluginArchive archive = new PluginArchive(signed)) {
            for (String name : new String[] {"META-INF/SIGNER.SF", "META-INF/SIGNER.EC"}) {
                shaded.with(name, archive.read(name).orElseThrow());
            }
        }
        assertLoads(shaded.saveIn(folder));
    }

    @Test
    void aScriptKeepsItsFolderNamedClasses() throws IOException {
        TestPlugin script = TestPlugin.script("a", "1")
                .with("classes/rules.js", TestPlugin.SCRIPT.formatted("a"))
                .with("bots/Bot.java", "")
                .with("game.js", "export { default } from './classes/rules.js';");
        try (PluginVersionLoader loader = new PluginVersionLoader(scratch)) {
            assertThat(PluginTrial.play(loader, script.saveIn(folder)).gameTypes())
                    .hasSize(1);
        }
    }

    /** A host loads a copy that it has cleaned already, so that is tried too. */
    private void assertLoads(Path file) throws IOException {
        Path clean = folder.resolve("clean.zip");
        PluginPacker.copyClean(file, clean);
        try (PluginVersionLoader loader = new PluginVersionLoader(scratch)) {
            for (Path each : new Path[] {file, clean}) {
                assertThat(PluginTrial.play(loader, each).gameTypes())
                        .singleElement()
                        .satisfies(info -> assertThat(info.schema().howToPlay()).containsExactly("hello"));
            }
        }
        assertThat(scratch).isEmptyDirectory();
    }

    private Path sign(Path jar) throws Exception {
        Path keys = folder.resolve("keys");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        "example",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=example")
                .start()
                .waitFor();
        char[] password = "example".toCharArray();
        var key = (KeyStore.PrivateKeyEntry) KeyStore.getInstance(keys.toFile(), password)
                .getEntry("mykey", new KeyStore.PasswordProtection(password));
        Path signed = folder.resolve("signed.jar");
        try (ZipFile in = new ZipFile(jar.toFile());
                var out = Files.newOutputStream(signed)) {
            new JarSigner.Builder(key).build().sign(in, out);
        }
        return signed;
    }

    private static TestPlugin saying(String words) {
        return TestPlugin.java("a", "1", "rules.howToPlay(words.Words.hello());", MEMBERS, WORDS.formatted(words));
    }

    private static TestPlugin game() {
        return saying("hello");
    }

    private static TestPlugin thin() {
        return game().without("words/");
    }

    /** No class has the annotation, or inherits it. */
    private static TestPlugin unmarked() {
        return game().without(INDEX).without("sample/Game.class");
    }

    private static byte[] library() {
        return new TestPlugin()
                .with("words/Words.class", game().files.get("words/Words.class"))
                .zip();
    }

    private static TestPlugin bare(String file) {
        return new TestPlugin().with(MANIFEST, "Manifest-Version: 1.0\n").with(file, "");
    }

    private static byte[] builtFor(int release) {
        byte[] bytes = game().files.get("words/Words.class").clone();
        bytes[7] = (byte) (44 + release);
        return bytes;
    }
}
