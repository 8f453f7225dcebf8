package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.client.CabinetClient;
import cabinet.server.plugin.PluginPacker;
import cabinet.wire.Protocol;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** An operator's work with plugins, on the Games page and the command line. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PluginsTest {
    private static final String GAME = """
            export default function define(rules) {
              rules.named("%s", "<b>Café</b>").players(1, 1).view("view/main.js");
              rules.onStart((world) => world.after(%d, () => world.noSuchThing()));
            }""";

    /** Every way that a view has of calling the admin API. It reports what it got through to. */
    private static final String PRYING = """
            const [api, done] = [arguments[0] + "/api/admin/plugins", arguments[1]];
            const credentials = "include";
            Promise.allSettled([
              fetch(api, { credentials }).then((answer) => answer.text()),
              fetch(api + "/eights/disable", { method: "POST", credentials, mode: "no-cors" }).then(() => ""),
              new Promise((resolve, reject) => {
                Object.assign(new WebSocket(api.replace("http", "ws") + "/live"), {
                  onmessage: ({ data }) => resolve(data),
                  onclose: reject,
                });
              }),
              (async () => "cookie " + document.cookie)(),
            ]).then((results) => done(results.map(({ value }) => value ?? "").join("")));""";

    @TempDir
    static Path folder;

    private static RunningHost host;

    @BeforeAll
    static void start() throws IOException {
        host = RunningHost.start(folder);
    }

    @AfterAll
    static void stop() {
        host.close();
        assertThat(host.output()).doesNotContain(Jar.ADMIN_TOKEN);
    }

    @Test
    @Order(Integer.MAX_VALUE) // It leaves no game.
    void anAdminInstallsRollsBackAndRemovesOnTheGamesPage() throws IOException {
        try (var admin = new Browser()) {
            signIn(admin);
            for (String version : List.of("0.9.0", "1.0.0")) {
                admin.find("input[type=file]")
                        .sendKeys(packed("page", version, 9999).toString());
                admin.awaitText(".done", "Installed page " + version);
            }
            drop(admin, "page.zip", Files.readAllBytes(packed("page", "1.1.0", 70)));
            admin.awaitText("[data-plugin=page] [data-version='1.1.0'] .tag", "current");
            assertThat(admin.texts("[data-plugin=page] h2")).containsExactly("<b>Café</b>");
            assertThat(admin.consoleErrors()).isEmpty();

            try (var client = new CabinetClient(URI.create(host.url()))) {
                client.connect(client.join("page", "Ada", Protocol.UDP), session -> {});
                admin.find("[data-plugin=page] .fault summary").click();
            }
            admin.awaitText(".fault pre", "game.js:3");
            String hash = admin.find("[data-plugin=page] [data-version='1.1.0'] .origin code")
                    .getDomAttribute("title")
                    .replace("SHA-256 ", "");
            var error = Map.of("message", "TypeError: <b>hat</b> is undefined", "file", "view/main.js", "line", 1);
            host.send("POST", "/api/view-errors/" + hash, error);
            admin.awaitText("[data-version='1.1.0'] .view-error", "<b>hat</b> is undefinedview/main.js:1 · 1 report");
            drop(admin, "notes.jar", new byte[] {1, 2, 3});
            admin.awaitText(".notice", "notes.jar was not installed. The file is not a jar or zip");
            admin.driver().executeScript("scrollTo(0, 0)");
            admin.screenshot("admin-games");
            admin.driver().executeScript("document.querySelector('[data-plugin=page]').scrollIntoView()");
            admin.screenshot("admin-games-fault");
            admin.phone().driver().executeScript("document.querySelector('[data-plugin=page]').scrollIntoView()");
            admin.screenshot("admin-games-phone");
            assertThat(admin.isTrue("document.documentElement.scrollWidth <= 360"))
                    .isTrue();

            admin.desktop().doubleClick("Roll back to 1.0.0");
            admin.awaitText("[data-plugin=page] [data-version='1.0.0'] .tag", "current");
            admin.find("[data-plugin=page] header .button:last-child").click();
            admin.confirm();
            admin.until(
                    "the plugin to go", () -> admin.texts("[data-plugin=page]").isEmpty());

            for (var plugin : host.get("/api/admin/plugins").get("plugins")) {
                String path = "/api/admin/plugins/" + plugin.get("id").asText();
                host.send("DELETE", path, null, "Authorization", "Bearer " + Jar.ADMIN_TOKEN);
            }
            // Those that still have a match stay listed until it ends.
            admin.until("every game to go", () -> !admin.texts(".versions .tag").contains("current"));
            admin.screenshot("admin-games-removed");

            admin.click("Audit log");
            admin.awaitText(".audit", "Rolled back page 1.1.0 to 1.0.0");
            assertThat(admin.texts(".audit .what"))
                    .filteredOn(text -> text.contains("Rolled back page"))
                    .hasSize(1);
            admin.screenshot("admin-audit");
            admin.phone().screenshot("admin-audit-phone");
            admin.click("Sign out");
            admin.find(".sign-in");
            admin.screenshot("admin-sign-in-phone");
        }
    }

    @Test
    void aPluginsViewCannotReachTheAdminApiFromAnAdminsBrowser() throws IOException {
        try (var admin = new Browser()) {
            String url = signIn(admin);
            admin.find("input[type=file]").sendKeys(packed("spy", "1", 9999).toString());
            admin.awaitText(".done", "Installed spy");
            String view = host.post("/api/game-types/spy/join", Map.of("name", "A", "protocol", 1))
                    .get("viewUrl")
                    .asText();

            admin.open(url + URI.create(view).resolve("page.html").getPath());
            assertThat(admin.driver().executeAsyncScript(PRYING, url))
                    .as("opened directly")
                    .isEqualTo("");
            admin.open(url + "/").find(".cabinet");
            admin.type("#name", "Admin");
            admin.find("[data-game=spy] .play").click();
            admin.awaitPlay();
            assertThat(admin.insideView(() -> admin.driver().executeAsyncScript(PRYING, url)))
                    .isEqualTo("");
            assertThat(offered()).contains("eights");

            admin.open(url + "/admin/#/games").find(".drop");
            assertThat(admin.driver().executeAsyncScript(PRYING, url))
                    .as("the same script on the admin's own page")
                    .asString()
                    .contains("rollsBackTo");
            assertThat(offered()).doesNotContain("eights");
        }
    }

    @Test
    void theCommandLineAndTheDropFolderManageARunningHost() throws Exception {
        assertThat(plugin("install", project("cli", "1", 9999).toString()))
                .isEqualTo(new Jar.Run(0, "Installed cli 1.\n"));
        Files.copy(packed("cli", "2", 9999), folder.resolve("data/plugins/cli.zip"));
        await().atMost(Duration.ofMinutes(1)).until(() -> host.output().contains("Installed cli 2"));
        assertThat(plugin("rollback", "cli").output()).isEqualTo("Rolled back cli 2 to 1.\n");
        assertThat(plugin("disable", "cli").exitCode()).isZero();
        assertThat(plugin("list").output()).containsPattern("cli +2 +standby +0 .*\ncli +1 +disabled");
        assertThat(plugin("enable", "cli", "2").output()).isEqualTo("Enabled cli 2.\n");
        assertThat(plugin("remove", "cli").exitCode()).isZero();
        assertThat(plugin("remove", "cli"))
                .isEqualTo(new Jar.Run(1, "cabinet: no plugin cli is installed; see cabinet plugin list\n"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPauseOfTheWholeJvmDoesNotTripTheWatchdog() throws Exception {
        try (var client = new CabinetClient(URI.create(host.url()))) {
            var room = host.post(
                    "/api/rooms", Map.of("gameType", "breakout99", "bots", true, "options", Map.of("endless", true)));
            String code = room.get("code").asText();
            var player = client.connect(client.joinRoom(code, "Ada", Protocol.UDP), session -> {});
            host.post(
                    "/api/rooms/" + code + "/start",
                    null,
                    "Cabinet-Room-Key",
                    room.get("ownerKey").asText());
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> player.with(session -> session.tick()).join() > 30);

            signal("STOP");
            try {
                Thread.sleep(6_500);
            } finally {
                signal("CONT");
            }
            int resumedAt = player.with(session -> session.tick()).join();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> player.with(session -> session.tick()).join() > resumedAt + 90);
            assertThat(host.get("/api/rooms/" + code).get("state").asText()).isEqualTo("running");
            assertThat(offered()).contains("breakout99");
            player.leave().join();
        }
    }

    /** Returns the host's URL, which is plain http under a name as on a LAN. */
    private static String signIn(Browser admin) {
        String url = "http://" + Browser.LAN_NAME + ":" + host.port();
        admin.open(url + "/admin#/games").type("#token", Jar.ADMIN_TOKEN + Keys.ENTER);
        admin.find(".drop");
        return url;
    }

    private static void drop(Browser admin, String name, byte[] file) {
        String script = """
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
                document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));""";
        admin.driver().executeScript(script, name, Base64.getEncoder().encodeToString(file));
    }

    private static Path project(String id, String version, int crashesAtTick) throws IOException {
        Path view = Files.createDirectories(folder.resolve("my " + id + " " + version + "/view"));
        Files.writeString(view.resolve("main.js"), "export default () => [];");
        Files.writeString(view.resolve("page.html"), "<!doctype html><title>A page of the plugin</title>");
        Files.writeString(view.resolveSibling("game.js"), GAME.formatted(id, crashesAtTick));
        Files.writeString(view.resolveSibling("plugin.properties"), "plugin.id=" + id + "\nplugin.version=" + version);
        return view.getParent();
    }

    private static Path packed(String id, String version, int crashesAtTick) throws IOException {
        Path zip = folder.resolve(id + version + ".zip");
        PluginPacker.pack(project(id, version, crashesAtTick), zip);
        return zip;
    }

    private static List<String> offered() {
        return host.get("/api/game-types")
                .valueStream()
                .map(type -> type.get("id").asText())
                .toList();
    }

    private static Jar.Run plugin(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("plugin"));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--url", host.url()));
        return Jar.run(command.toArray(String[]::new));
    }

    private static void signal(String name) throws IOException, InterruptedException {
        String kill = "kill -" + name + " " + host.process().pid();
        assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
    }
}
