package cabinet.server.registry;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.plugin.TestPlugin;
import cabinet.server.storage.OnBothDatabases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DropFolderTest extends OnBothDatabases {
    private final AtomicLong nanos = new AtomicLong();
    private final byte[] jar = TestPlugin.java("a", "1").zip();

    @TempDir
    Path data;

    @TempDir
    Path folder;

    private TestRegistry site;
    private DroppedFiles dropped;
    private DropFolder watcher;

    @BeforeEach
    void start() throws IOException {
        site = new TestRegistry(engine, data);
        dropped = new DroppedFiles(site.database, site.folder.node());
        watcher = new DropFolder(folder, site.registry, dropped, site.audit, nanos::get);
        watcher.look();
    }

    @AfterEach
    void stop() throws IOException {
        watcher.close();
        site.close();
    }

    @Test
    void aFileStillBeingCopiedIsWaitedFor() throws IOException {
        for (int length : new int[] {0, 2, 100, jar.length - 1}) {
            Files.write(folder.resolve("My Game.JAR"), Arrays.copyOf(jar, length));
            pass(20);
            assertThat(site.audited()).isEmpty();
        }
        Files.write(folder.resolve("My Game.JAR"), jar);
        pass(2);
        assertThat(site.offered()).containsExactly("a 1");
        assertThat(site.audited()).containsExactly("Installed a 1 from My Game.JAR");
    }

    @Test
    void aRefusedFileIsReportedOnceAndShownUntilItGoes() throws IOException {
        Files.writeString(folder.resolve("text.jar"), "hello");
        Files.write(folder.resolve("cut.zip"), Arrays.copyOf(jar, 100));
        TestPlugin.script("b", "1").layOut(folder.resolve("unzipped"));
        for (String ignored : new String[] {"README.txt", "a.jar.part", "._text.jar"})
            Files.write(folder.resolve(ignored), jar);
        pass(70);
        restart();
        pass(70);

        assertThat(site.audited())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("Refused text.jar: the file is not a jar"),
                        line -> assertThat(line).startsWith("Refused cut.zip: the archive is truncated"),
                        line -> assertThat(line).startsWith("Refused unzipped: it is a folder"));
        Files.delete(folder.resolve("text.jar"));
        Files.write(folder.resolve("cut.zip"), jar);
        pass(2);
        assertThat(dropped.refused()).extracting(DroppedFiles.Dropped::name).containsExactly("unzipped");
        assertThat(site.offered()).containsExactly("a 1");
    }

    @Test
    void aFileLeftInTheFolderDoesNotUndoARemovalButDroppingItAgainDoes() throws IOException {
        Path file = Files.write(folder.resolve("a.jar"), jar);
        pass(2);
        site.change(changes -> changes.remove("a", null));
        restart();
        pass(2);
        assertThat(site.offered()).isEmpty();

        Files.delete(file);
        pass(1);
        Files.write(file, jar);
        pass(2);
        assertThat(site.offered()).containsExactly("a 1");
    }

    @Test
    void aFileDroppedWhileTheHostIsDownIsInstalledAtItsStart() throws IOException {
        stop();
        Files.write(folder.resolve("a.jar"), jar);
        start();
        pass(2);
        assertThat(site.offered()).containsExactly("a 1");
    }

    private void pass(int seconds) throws IOException {
        for (int i = 0; i < seconds; i++) {
            watcher.look();
            nanos.addAndGet(Duration.ofSeconds(1).toNanos());
        }
    }

    private void restart() throws IOException {
        stop();
        start();
    }
}
