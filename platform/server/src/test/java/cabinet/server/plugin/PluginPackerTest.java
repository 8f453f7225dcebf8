package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.testseed.TestSeed;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

class PluginPackerTest {
    @TempDir
    Path folder;

    private final TestPlugin accented = TestPlugin.script("cafe", "1.0.0").with("view/décor final.txt", "art");

    @Test
    void aFolderAlwaysPacksToTheSameBytes() throws IOException {
        TestPlugin plugin = TestPlugin.script("cafe", "1.0.0");
        Path project = plugin.layOut(folder.resolve("my game"));
        byte[] first = pack(project);

        Files.setLastModifiedTime(project.resolve("game.js"), FileTime.fromMillis(0));
        new TestPlugin()
                .with(".git/HEAD", "")
                .with("node_modules/x/index.js", "")
                .with("view/.DS_Store", "")
                .with("game.js~", "")
                .with("cafe.zip", first)
                .layOut(project);
        assertThat(pack(project)).isEqualTo(first).isEqualTo(pack(plugin.zip()));
    }

    @Test
    void anEntryThatClaimsAnyOtherCompressionIsRefused() {
        byte[] zip = accented.zip();
        int method = new String(zip, ISO_8859_1).indexOf("PK\1\2") + 10;
        for (int code = 10; code < 256; code++) {
            zip[method] = (byte) code;
            assertThatThrownBy(() -> pack(zip)).as("method " + code).isInstanceOf(PluginRefusal.class);
        }
    }

    @Test
    void aZipFromFinderHoldsTheSameAsACleanOne() throws IOException {
        // UTF-8 names with no mark that says so, and each accent apart from its letter.
        TestPlugin finder = renamed(name -> new String(
                        Normalizer.normalize("Mon café/" + name, Normalizer.Form.NFD)
                                .getBytes(UTF_8),
                        ISO_8859_1))
                .with("__MACOSX/._game.js", "fork")
                .with(".DS_Store", "");
        assertThat(pack(finder.zip("", ISO_8859_1))).isEqualTo(pack(accented.zip()));
    }

    @Test
    void aZipFromWindowsHoldsTheSameAsACleanOne() throws IOException {
        TestPlugin windows = renamed(name -> name.replace('/', '\\'))
                .with("view\\Thumbs.db", "")
                .with("desktop.ini", "");
        assertThat(pack(windows.zip("game\\game\\", Charset.forName("IBM437")))).isEqualTo(pack(accented.zip()));
    }

    @Test
    void propertiesMayBeSavedByNotepad() throws IOException {
        accented.with(
                "plugin.properties",
                "\uFEFFplugin.id = cafe \r\nplugin.version=1.0-SNAPSHOT\t\r\nplugin.description=Crème brûlée 🍮\r\n");
        try (PluginVersionLoader loader = new PluginVersionLoader(folder)) {
            assertThat(PluginTrial.play(loader, accented.saveIn(folder)).descriptor())
                    .isEqualTo(new Descriptor("cafe", "1.0-SNAPSHOT", "Crème brûlée 🍮", ""));
        }
    }

    @Test
    void aLinkCannotCarryAnOutsideFileIntoThePlugin() throws IOException {
        Path project = TestPlugin.script("cafe", "1").layOut(folder.resolve("game"));
        Files.createSymbolicLink(project.resolve("view/key"), Files.writeString(folder.resolve("key"), "secret"));
        assertThatThrownBy(() -> pack(project)).hasMessageContaining("is a link");
        assertThat(folder.resolve("out.zip")).doesNotExist();
    }

    @Test
    @ExtendWith(TestSeed.class)
    void aDamagedArchiveIsRefusedOrPackedButNeverBreaksThePacker() throws IOException {
        byte[] sound = accented.zip();
        Random random = new Random(TestSeed.VALUE);
        int refused = 0;
        for (int round = 0; round < 400; round++) {
            byte[] damaged = round % 4 == 0 ? Arrays.copyOf(sound, 1 + random.nextInt(sound.length)) : sound.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
            try {
                pack(damaged);
            } catch (PluginRefusal expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(150, 399);
    }

    private TestPlugin renamed(UnaryOperator<String> rename) {
        TestPlugin copy = new TestPlugin();
        accented.files.forEach((name, bytes) -> copy.with(rename.apply(name), bytes));
        return copy;
    }

    private byte[] pack(byte[] zip) throws IOException {
        return pack(Files.write(folder.resolve("in.zip"), zip));
    }

    private byte[] pack(Path source) throws IOException {
        PluginPacker.pack(source, folder.resolve("out.zip"));
        return Files.readAllBytes(folder.resolve("out.zip"));
    }
}
