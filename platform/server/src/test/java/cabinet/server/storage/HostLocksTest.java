package cabinet.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import cabinet.server.outside.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostLocksTest {
    @AutoClose
    private static PostgresServer postgres;

    @TempDir
    Path root;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private String url;

    @BeforeAll
    static void startPostgres() throws IOException {
        postgres = new PostgresServer();
    }

    @BeforeEach
    void makeDatabase() {
        url = postgres.newDatabase();
    }

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable part : opened) part.close();
    }

    @Test
    void aHostWithoutRedisRunsBesideNoOther() throws IOException {
        HostLocks first = start(folder("first"), true);
        DataFolder second = folder("second");
        DataFolder third = folder("third");

        var node = CompletableFuture.runAsync(() -> assertThatThrownBy(() -> start(third, false))
                .hasMessageContaining("a host without Redis is using the PostgreSQL database"));
        assertThatThrownBy(() -> start(second, true)).hasMessageContainingAll("another host is using", "--redis-url");
        node.join();

        first.close();
        assertThat(start(second, true).trouble()).isEmpty();
    }

    @Test
    void nodesRunSideBySideUnlessOneIsACopy() throws IOException {
        start(folder("one"), false);
        start(folder("two"), false);
        Files.copy(
                root.resolve("one/node"),
                Files.createDirectory(root.resolve("copy")).resolve("node"));

        assertThatThrownBy(() -> start(folder("copy"), false)).hasMessageContaining("one of the two folders is a copy");
    }

    @Test
    void aNodeHoldsItsLockAgainAfterARestartOfPostgres() throws IOException {
        DataFolder folder = folder("one");
        HostLocks locks = start(folder, false);

        postgres.stop();
        postgres.start();

        try (Database database = Database.shared(url)) {
            await().until(() -> HostLocks.areHeldBy(folder.node(), database));
            locks.close();
            await().until(() -> !HostLocks.areHeldBy(folder.node(), database));
        }
    }

    private DataFolder folder(String name) throws IOException {
        DataFolder folder = new DataFolder(root.resolve(name));
        opened.add(folder);
        return folder;
    }

    private HostLocks start(DataFolder folder, boolean alone) throws IOException {
        HostLocks locks = new HostLocks(url, folder, alone);
        opened.add(locks);
        return locks;
    }
}
