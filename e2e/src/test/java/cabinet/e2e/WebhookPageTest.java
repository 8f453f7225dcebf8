package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookPageTest {
    private record Post(String body, Map<String, List<String>> headers) {}

    @Test
    void aFailureOutlivesAKillAndAnAdminResendsIt(@TempDir Path folder) throws Exception {
        AtomicInteger status = new AtomicInteger(503);
        List<Post> posts = new CopyOnWriteArrayList<>();
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            posts.add(new Post(
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8),
                    exchange.getRequestHeaders()));
            exchange.sendResponseHeaders(status.get(), -1);
            exchange.close();
        });
        site.start();
        String[] options = {
            "--webhook-url", "http://127.0.0.1:" + site.getAddress().getPort() + "/hook?key=private"
        };
        try (Browser admin = new Browser().phone()) {
            try (RunningHost host = RunningHost.start(folder, options);
                    Miner ada = new Miner("Ada", host)) {
                Miner.install(Miner.PLUGIN, host);
                ada.play().dig(2).finish();
                ada.play().dig(3).finish();
                awaitBothTried(1, host);
            }
            try (RunningHost host = RunningHost.start(folder, options)) {
                admin.open(host.url() + "/admin/").type("input[type=password]", Jar.ADMIN_TOKEN);
                admin.click("Sign in");
                admin.awaitText(".webhook", "Resend all");
                admin.driver().navigate().refresh();
                admin.awaitText(".webhook", "it answered 503");
                assertThat(admin.texts(".webhook")).noneMatch(text -> text.contains("private"));
                BrowserScenario.assertFitsItsWidth(admin);
                admin.isTrue("document.querySelector('.webhook').scrollIntoView() === 0");
                admin.screenshot("admin-webhook-phone");

                // The third try is half a minute off, so it is the button that delivers them.
                awaitBothTried(2, host);
                status.set(200);
                admin.doubleClick("Resend all");

                admin.awaitText(".webhook", "has taken every result");
                assertThat(admin.consoleErrors()).isEmpty();
            }
        } finally {
            site.stop(0);
        }
        for (Post post : posts) new Webhook(Jar.WEBHOOK_SECRET).verify(post.body, post.headers);
        assertThat(posts.stream().map(post -> post.headers.get("webhook-id")).distinct())
                .hasSize(2);
    }

    private static void awaitBothTried(int times, RunningHost host) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> host.get("/api/admin/webhooks")
                                .get("failures")
                                .valueStream()
                                .filter(failure -> failure.get("attempts").asInt() >= times)
                                .count()
                        == 2);
    }
}
