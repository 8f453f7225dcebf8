package cabinet.server.http;

import static cabinet.server.host.AdminHost.BEARER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.AdminHost;
import cabinet.server.host.AdminHost.Answer;
import cabinet.server.plugin.TestPlugin;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesAndHeadTest {
    private static final String TEXT = "0123456789".repeat(10_000);
    private static final String[] GZIP = {"Accept-Encoding", "gzip"};
    private static final List<String> NAMES = List.of(
            "100%.svg",
            "%41.svg", "C#4.svg", "my sprite.svg", "tile[1].svg", "a+b.svg", "a;b.svg", "why?.svg", "größe/猫.svg");

    private static AdminHost host;
    private static String view;
    private static String text;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        host = new AdminHost(data);
        TestPlugin plugin =
                TestPlugin.script("files", "1.0.0").with("view/long.txt", TEXT).with("view/empty.txt", "");
        for (String name : NAMES) plugin.with("view/" + name, name);
        assertThat(host.upload(plugin.zip()).status()).isEqualTo(201);
        view = "/games/" + DigestUtils.sha256Hex(plugin.zip()) + "/view/";
        text = view + "long.txt";
    }

    @AfterAll
    static void stop() {
        host.close();
    }

    @Test
    void aViewFileStatesItsLength() {
        Answer whole = host.send("GET", text);
        assertThat(whole.body()).isEqualTo(TEXT);
        assertThat(whole.header("Content-Length")).isEqualTo("100000");
        assertThat(whole.header("Accept-Ranges")).isEqualTo("bytes");
        assertThat(host.send("GET", view + "empty.txt").header("Content-Length"))
                .isEqualTo("0");
    }

    @Test
    void aRangeIsSentAsAskedAndNeverCompressed() {
        Map<String, List<Integer>> spans = Map.of(
                "0-1", List.of(0, 1),
                "33333-77777", List.of(33_333, 77_777),
                "99995-", List.of(99_995, 99_999),
                "-3", List.of(99_997, 99_999),
                "0-500000", List.of(0, 99_999));
        spans.forEach((asked, span) -> {
            Answer part = host.send("GET", text, "Range", "bytes=" + asked, GZIP[0], GZIP[1]);
            assertThat(part.status()).isEqualTo(206);
            assertThat(part.header("Content-Range")).isEqualTo("bytes %s-%s/100000", span.get(0), span.get(1));
            assertThat(part.body()).isEqualTo(TEXT.substring(span.get(0), span.get(1) + 1));
        });
    }

    @Test
    void aRangeOutsideTheFileIsRefusedAndOneThatIsNotUnderstoodGetsItAll() {
        Answer outside = host.send("GET", text, "Range", "bytes=100000-");
        assertThat(outside.status()).isEqualTo(416);
        assertThat(outside.header("Content-Range")).isEqualTo("bytes */100000");
        assertThat(outside.header("Cache-Control")).isEqualTo("no-store");
        for (String range : List.of("lines=1-2", "bytes=a-b", "bytes=0-1,5-6")) {
            assertThat(host.send("GET", text, "Range", range).body()).isEqualTo(TEXT);
        }
    }

    @Test
    void aRangeWithAConditionIsSentOnlyOfTheSameBytes() {
        String plain = host.send("GET", text).header("ETag");
        String compressed = host.send("GET", text, GZIP).header("ETag");
        assertThat(host.send("GET", text, "Range", "bytes=0-1", "If-Range", plain)
                        .status())
                .isEqualTo(206);
        for (String other : List.of(compressed, "\"other\"", "Sat, 14 Mar 2026 09:30:00 GMT")) {
            assertThat(host.send("GET", text, "Range", "bytes=0-1", "If-Range", other)
                            .status())
                    .isEqualTo(200);
        }
    }

    @Test
    void aFileThatTheClientHasIsNotSentAgain() {
        for (String path : List.of(text, "/", "/admin/")) {
            String tag = host.send("GET", path, GZIP).header("ETag");
            Answer again = host.send("GET", path, "If-None-Match", tag);
            assertThat(again.status()).isEqualTo(304);
            assertThat(again.header("Content-Length")).isNull();
        }
    }

    @Test
    void textIsCompressedForThoseWhoTakeThat() throws IOException {
        URLConnection download = URI.create(host.url() + text).toURL().openConnection();
        download.setRequestProperty(GZIP[0], GZIP[1]);
        try (InputStream in = new GZIPInputStream(download.getInputStream())) {
            assertThat(in).hasContent(TEXT);
        }
        assertThat(download.getHeaderField("Vary")).isEqualTo("Accept-Encoding");
        assertThat(host.send("HEAD", text, GZIP).header("Content-Encoding")).isEqualTo("gzip");
        assertThat(host.send("GET", text, "Accept-Encoding", "gzip;q=0").body()).isEqualTo(TEXT);
    }

    @Test
    void aFileIsFoundWhateverIsInItsName() throws IOException {
        for (String name : NAMES) {
            Answer file = host.send(
                    "GET",
                    view + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/"));
            assertThat(file.body()).isEqualTo(name);
            assertThat(file.header("Content-Type")).isEqualTo("image/svg+xml");
        }
        for (String asBrowsersSendIt : List.of("tile[1].svg", "a+b.svg", "a;b.svg")) {
            try (RawClient browser = new RawClient(host.host.httpPort())) {
                assertThat(browser.ask("GET " + view + asBrowsersSendIt).status())
                        .isEqualTo(200);
            }
        }
    }

    @Test
    void headAnswersAsGetDoesWithoutTheBody() {
        for (String path : List.of(
                "/healthz",
                "/",
                "/admin",
                "/sdk/none.js",
                text,
                view + "none.wav",
                "/api/rooms/222222",
                "/api/rejoin",
                "/api/matches/none/replay",
                "/api/admin/history/none/replay",
                "/api/admin/history.csv?outcome=none",
                "/api/admin/bans")) {
            for (String[] headers : List.of(BEARER, new String[] {"Range", "bytes=1-2"})) {
                Answer get = host.send("GET", path, headers);
                Answer head = host.send("HEAD", path, headers);
                assertThat(head.status()).as(path).isEqualTo(get.status());
                for (String name : List.of("Content-Type", "Content-Length", "Cache-Control", "ETag", "Location")) {
                    assertThat(head.header(name)).as(name + " of " + path).isEqualTo(get.header(name));
                }
            }
        }
    }

    @Test
    void headOfABackupTakesNone() throws IOException {
        try (RawClient admin = new RawClient(host.host.httpPort())) {
            assertThat(admin.ask("HEAD /api/admin/backup", String.join(": ", BEARER))
                            .head())
                    .contains(" 200 ", "cabinet-backup.zip")
                    .doesNotContain("Content-Length");
            assertThat(admin.ask("GET /healthz").head())
                    .as("no body came between")
                    .startsWith("HTTP/1.1 200");
        }
        assertThat(host.admin("GET", "audit").body()).doesNotContain("backup");
        host.admin("GET", "backup");
        assertThat(host.admin("GET", "audit").body()).contains("Took a backup");
    }

    @Test
    void headOfTheHealthCheckFailsWhileTheHostDrains(@TempDir Path data) throws IOException {
        try (AdminHost draining = new AdminHost(data)) {
            draining.host.drain();
            assertThat(draining.send("HEAD", "/healthz").status()).isEqualTo(503);
        }
    }
}
