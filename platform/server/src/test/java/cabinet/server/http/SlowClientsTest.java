package cabinet.server.http;

import static cabinet.server.http.RawClient.HANDSHAKE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.server.host.AdminHost;
import cabinet.server.json.Json;
import cabinet.server.plugin.TestPlugin;
import cabinet.server.replay.ReplayFile;
import cabinet.server.storage.FolderStore;
import cabinet.wire.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole host with its own limits, and more slow clients than it has threads. */
class SlowClientsTest {
    private static final int CROWD = 70;
    private static final String AS_ADMIN = String.join(": ", AdminHost.BEARER);
    private static final String FORM = "Content-Type: multipart/form-data; boundary=edge";
    private static final String CONTINUE = "Expect: 100-continue";

    /** More than a socket's buffers take. */
    private static final byte[] LARGE = new byte[6 << 20];

    private static AdminHost host;
    private static String game;
    private static byte[] replay;

    private final List<RawClient> clients = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        new Random(1).nextBytes(LARGE);
        host = new AdminHost(data);
        byte[] plugin = TestPlugin.script("files", "1.0.0")
                .with("view/music.ogg", LARGE)
                .zip();
        assertThat(host.upload(plugin).status()).isEqualTo(201);
        String hash = DigestUtils.sha256Hex(plugin);
        game = "/games/" + hash;

        Schema schema = Json.MAPPER.readValue(
                host.send("GET", game + "/schema/files.json").body(), Schema.class);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ReplayFile.writeHeader(new ReplayFile.Header("long", hash, null, schema), file);
        file.writeBytes(LARGE);
        replay = file.toByteArray();
        new FolderStore(data.resolve("store")).put("replays/long", new ByteArrayInputStream(replay));
    }

    @AfterEach
    void hangUp() throws IOException {
        for (RawClient client : clients) client.close();
    }

    @AfterAll
    static void stop() {
        host.close();
    }

    @Test
    void unfinishedRequestsHoldUpNobodyAndAreAnsweredWhenTheyEnd() throws IOException {
        List<RawClient> sized = new ArrayList<>();
        for (int i = 0; i < CROWD; i++) {
            connect().write("GET /healthz HTTP/1.1\r\nHost: loc");
            for (String line : List.of("POST /api/rooms", "POST /nowhere", "GET /healthz", "POST /api/admin/bans")) {
                connect().ask(line, "Transfer-Encoding: chunked", AS_ADMIN).write("1\r\n{\r\n");
                connect()
                        .ask(line, "Content-Length: 9", "Cabinet-Node: anything")
                        .write("{");
                connect().ask(line, "Content-Length: 9", FORM).write("-");
                connect().ask(line, "Content-Length: 99999").write("{");
            }
            RawClient client = connect().ask("POST /api/rejoin", "Content-Length: 2", CONTINUE);
            assertThat(client.status()).isEqualTo(100);
            sized.add(client.write("{"));
        }
        assertOthersAreServed();
        for (RawClient client : sized) assertThat(client.write("}").status()).isEqualTo(400);
    }

    @Test
    void anAdminsUnfinishedUploadsHoldUpNobody() throws IOException {
        for (int i = 0; i < CROWD; i++) {
            RawClient admin = connect().ask("POST /api/admin/plugins", "Content-Length: 999", FORM, CONTINUE, AS_ADMIN);
            assertThat(admin.status()).isEqualTo(100);
            admin.write("--edge\r\n");
        }
        assertOthersAreServed();
    }

    @Test
    void aStrangersUploadIsRefusedUnread() throws IOException {
        for (String length : List.of("Content-Length: 50000000", "Transfer-Encoding: chunked")) {
            assertThat(connect()
                            .ask("POST /api/admin/plugins", length, FORM, CONTINUE)
                            .status())
                    .isEqualTo(401);
            assertThat(connect().ask("POST /api/admin/plugins", length, FORM).head())
                    .contains(" 401 ", "Connection: close");
        }
    }

    @Test
    void stalledReadersHoldUpNobodyAndGetTheRestWhenTheyReadOn() throws IOException {
        assertStalledReadersGet(LARGE, game + "/view/music.ogg");
        assertStalledReadersGet(replay, "/api/admin/history/long/replay");
    }

    @Test
    void clientsThatAskAgainAndAgainWithoutReadingHoldUpNobody() throws IOException {
        for (int i = 0; i < CROWD; i++) {
            RawClient client = connect();
            for (int again = 0; again < 40; again++) client.ask("GET /lib/uplot/dist/uPlot.esm.js");
            assertThat(client.status()).isEqualTo(200);
        }
        assertOthersAreServed();
    }

    @Test
    void onlyAFewBackupsAreSentAtOnce() throws IOException {
        for (int i = 0; i < Download.AT_ONCE; i++) {
            assertThat(connect().ask("GET /api/admin/backup", AS_ADMIN).status())
                    .isEqualTo(200);
        }
        assertThat(host.admin("GET", "history.csv").status()).isEqualTo(503);
        assertOthersAreServed();
        hangUp();
        await().until(() -> host.admin("GET", "history.csv").status() == 200);
    }

    @Test
    void aSchoolOfThreeHundredMeetsNoLimit() throws IOException {
        List<RawClient> connections = new ArrayList<>();
        for (int i = 0; i < 300 * 6; i++) connections.add(connect());
        for (int i = 0; i < 300 * 3; i++) {
            assertThat(connect()
                            .ask(i % 3 == 0 ? "GET /play" : "GET /api/live", HANDSHAKE)
                            .status())
                    .isEqualTo(101);
        }
        for (RawClient each : connections)
            assertThat(each.ask("HEAD /healthz").status()).isEqualTo(200);
    }

    private void assertStalledReadersGet(byte[] file, String path) throws IOException {
        List<RawClient> readers = new ArrayList<>();
        for (int i = 0; i <= CROWD; i++) readers.add(connect().ask("GET " + path, AS_ADMIN));
        for (RawClient reader : readers) assertThat(reader.head()).contains(" 200 ", "Content-Length: " + file.length);
        assertOthersAreServed();
        assertThat(connect().ask("GET " + path, AS_ADMIN).status()).isEqualTo(200);
        readers.get(0).close();
        assertThat(readers.get(1).read(file.length)).isEqualTo(file);
    }

    private void assertOthersAreServed() throws IOException {
        assertThat(connect().ask("GET /healthz").status()).isEqualTo(200);
    }

    private RawClient connect() throws IOException {
        RawClient client = new RawClient(host.host.httpPort());
        clients.add(client);
        return client;
    }
}
