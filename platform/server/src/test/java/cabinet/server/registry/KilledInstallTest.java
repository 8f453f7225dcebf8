package cabinet.server.registry;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.cluster.Signals;
import cabinet.server.plugin.TestPlugin;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.TestDatabase;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A process of its own installs version 2, stands still at one step, and gets {@code kill -9}. */
class KilledInstallTest {
    private static final String STANDING = "standing still";

    private static final String STOPS_IN_ITS_TRIAL = """
            if ("trial".equals(System.getProperty("step"))) {
                System.out.println("standing still");
                new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
            }""";

    @ParameterizedTest
    @CsvSource({"trial, 1", "rows-written, 1", "file-half-stored, 1", "file-stored, 1", "committed, 2"})
    void itLeavesTheOldStateOrTheNew(String step, int survivor, @TempDir Path data) throws Exception {
        TestPlugin next = TestPlugin.java("a", "2", STOPS_IN_ITS_TRIAL, "");
        try (TestRegistry site = new TestRegistry(TestDatabase.H2, data)) {
            site.install("a", "1");
        }

        Process installer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dstep=" + step,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Installer.class.getName(),
                        data.toString(),
                        next.saveIn(data).toString())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = installer.inputReader()) {
            assertThat(output.lines().anyMatch(STANDING::equals))
                    .as("it reached the step")
                    .isTrue();
        } finally {
            installer.destroyForcibly().waitFor();
        }

        try (TestRegistry site = new TestRegistry(TestDatabase.H2, data)) {
            List<String> upgraded = List.of("a 2 current", "a 1 standby");
            assertThat(site.installed()).isEqualTo(survivor == 2 ? upgraded : List.of("a 1 current"));
            String offered = site.registry.gameVersion("a").orElseThrow().hash();
            assertThat(site.registry.pluginFiles.scratch().toFile().list()).containsExactly(offered + ".zip");
            assertThat(data.resolve("store/artifacts")).isDirectoryNotContaining("glob:**.partial");
            site.define("a");
            new PluginFileCleaner(site.registry, hash -> false).close();
            assertThat(site.store.list("artifacts")).hasSize(survivor);

            site.install(next);
            assertThat(site.installed()).isEqualTo(upgraded);
            site.define("a");
        }
    }

    public static final class Installer implements Signals {
        public static void main(String[] arguments) throws IOException {
            try (TestRegistry site = new TestRegistry(
                    TestDatabase.H2, Path.of(arguments[0]), KilledInstallTest::halting, new Installer())) {
                site.registry.install(Path.of(arguments[1]), PluginVersion.Source.UPLOAD);
            }
        }

        @Override
        public void send(String topic) {
            reach("committed");
        }

        @Override
        public void on(String topic, Runnable reread) {}

        static void reach(String step) {
            if (!step.equals(System.getProperty("step"))) return;
            System.out.println(STANDING);
            new Semaphore(0).acquireUninterruptibly();
        }
    }

    /** The real store, with steps around and in the middle of putting a file. */
    private static BlobStore halting(BlobStore store) {
        InvocationHandler calls = (proxy, method, arguments) -> {
            if (!method.getName().equals("put")) return method.invoke(store, arguments);
            Installer.reach("rows-written");
            InputStream content = (InputStream) arguments[1];
            InputStream start = new ByteArrayInputStream(content.readNBytes(500));
            store.put((String) arguments[0], new SequenceInputStream(start, new FilterInputStream(content) {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    Installer.reach("file-half-stored");
                    return super.read(bytes, offset, length);
                }
            }));
            Installer.reach("file-stored");
            return null;
        };
        return (BlobStore)
                Proxy.newProxyInstance(BlobStore.class.getClassLoader(), new Class<?>[] {BlobStore.class}, calls);
    }
}
