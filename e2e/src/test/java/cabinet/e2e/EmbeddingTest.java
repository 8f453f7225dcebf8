package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A page of another site that frames the player, or imports the client as it is. */
class EmbeddingTest extends InEveryEngine {
    static final Path CLUB = Path.of("src/test/resources/club");

    private static Site site;

    @BeforeAll
    static void startHost(@TempDir Path folder) throws Exception {
        site = new Site(folder.resolve("site"));
        host = RunningHost.start(folder, "--allow-origin", site.origin(), "--sign-in-claim", "level");
        Miner.install(CLUB, host);
    }

    @AfterAll
    static void stopSite() {
        if (site != null) site.close();
    }

    @Test
    void aPlainImportPlaysAndAReloadKeepsTheSeat() throws Exception {
        browser.open(site.page("plain", """
<script type=module>
import { Cabinet } from "%1$s/client/index.js";
const cabinet = new Cabinet("%1$s");
window.match = (await cabinet.resume()) ?? (await cabinet.play("club", { name: "Ada" }));
match.onAdd("level", () => document.body.append(match.admission.name + " is in"));
document.body.append((await match.result()).outcome);
</script>""".formatted(host.url())));
        browser.until("a seat", () -> browser.isTrue("document.body.innerText === 'Ada is in'"));
        browser.driver().navigate().refresh();
        browser.until("the same seat", () -> browser.isTrue("document.body.innerText === 'Ada is in'"));
        browser.driver().executeScript("match.command('do', 'end')");
        browser.until("the result", () -> browser.isTrue("document.body.innerText.endsWith('finished')"));
    }

    @Test
    void theFramedPlayerTellsItsParentTheResult() throws Exception {
        browser.open(framing("#/play/club?token=" + Site.tokenFor("ada", "Ada é", 7)));
        playToTheEnd(browser, "Ada é");
    }

    @Test
    void itNeedsNoStorageAndKeepsToItsGame() throws Exception {
        assumeTrue(engine == Engine.CHROMIUM);
        try (Browser strict = Browser.withStorageBlocked().phone()) {
            strict.open(framing("#/play/club"));
            inFrame(strict, () -> {
                assertThat(strict.isTrue("(() => { try { localStorage.length } catch { return true } })()"))
                        .isTrue();
                strict.type("#name", "Bob");
                strict.screenshot("embedded-door");
                strict.doubleClick("Play");
                strict.awaitPlay();
                strict.awaitInView("cabinet.world.players.length === 1");
                strict.inView("cabinet.command('bounce', cabinet.world.me.id)");
                strict.awaitText(".lost", "Bob has shown you out");
                strict.screenshot("embedded-dismissed");
                strict.click("Leave");
            });
            playToTheEnd(strict, "Bob");
            inFrame(strict, () -> strict.find(".offers:not([inert])"));
            strict.screenshot("embedded-result");

            strict.driver()
                    .executeScript(
                            "document.querySelector('iframe').src = arguments[0]",
                            host.url() + "/#/play/club?token=" + Site.tokenFor("cy", "Cy", 1));
            inFrame(strict, () -> {
                strict.until("the new name", () -> strict.isTrue("document.querySelector('#name')?.value === 'Cy'"));
                strict.click("Play");
                strict.awaitText(".notice", "<b>Cy</b> needs level 3");
            });

            strict.open(framing("#/play/club?token=" + Site.tokenFor("di", "Di", 5)));
            inFrame(strict, () -> {
                strict.click("Play");
                strict.awaitPlay();
            });
            strict.driver().navigate().refresh();
            inFrame(strict, () -> {
                strict.awaitPlay();
                strict.awaitInView("cabinet.world.players.length === 1");
                strict.inView("cabinet.command('do', 'end')");
                strict.find(".result");
            });

            strict.open(framing("#/play/club").replace("localhost", Browser.LAN_NAME));
            inFrame(strict, () -> strict.awaitText("body", "--allow-origin http://" + Browser.LAN_NAME));
        }
    }

    private static String framing(String route) throws IOException {
        return site.page("framing", """
<script>addEventListener("message", ({ data }) => (window.told = data))</script>
<iframe src="%s/%s" style="display: block; width: 100%%; height: 100vh; border: 0"></iframe>""".formatted(host.url(), route));
    }

    private static void playToTheEnd(Browser player, String name) {
        inFrame(player, () -> {
            player.click("Play");
            player.awaitPlay();
            assertThat(player.isTrue("location.hash === '#/play/club'")).isTrue();
            player.inView("cabinet.command('do', 'end')");
            player.find(".result .standings");
        });
        player.until("the parent to be told", () -> player.isTrue("window.told?.type === 'cabinet.result'"));
        assertThat(player.driver()
                        .executeScript(
                                "return told.result.standings.find((line) => line.player === told.result.you).name"))
                .isEqualTo(name);
    }

    private static void inFrame(Browser player, Runnable steps) {
        player.inside("body > iframe", () -> {
            steps.run();
            return true;
        });
    }
}
