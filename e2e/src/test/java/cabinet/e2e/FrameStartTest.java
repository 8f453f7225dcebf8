package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.server.outside.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * A frame starts, or says why not, and then has the keyboard. Nothing here looks inside the frame, since a driver that
 * does so gives it the focus.
 */
@ParameterizedClass
@EnumSource(Engine.class)
class FrameStartTest {
    private static RunningHost host;
    private static RemoteWebDriver driver;
    private static AutoCloseable browser;

    @Parameter
    Engine engine;

    private FaultyProxy proxy;

    @BeforeAll
    static void startHost(@TempDir Path folder) throws IOException {
        host = LabPlugin.startHost(folder);
    }

    @BeforeParameterizedClassInvocation
    static void startBrowser(Engine engine) {
        if (engine == Engine.CHROMIUM) {
            driver = chromiumAsPlayersHaveIt();
            browser = driver::quit;
        } else {
            Browser other = new Browser(engine);
            driver = other.driver();
            browser = other;
        }
    }

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new FaultyProxy(host.port());
    }

    @AfterEach
    void stopProxy() throws IOException {
        proxy.close();
    }

    @AfterParameterizedClassInvocation
    static void stopBrowser() throws Exception {
        if (browser != null) browser.close();
        browser = null;
    }

    @AfterAll
    static void stopHost() {
        if (host != null) host.close();
    }

    @Test
    void keysReachAFrameThatLoadsAfterPlayHasBegun() {
        proxy.hold("frame.html");
        play();
        patiently().until(() -> "IFRAME".equals(driver.executeScript("return document.activeElement.tagName")));
        proxy.mend();
        winByKey();
    }

    @Test
    void aRequestThatFailsOnceIsMadeAgain() {
        List<String> files = switch (engine) {
            case CHROMIUM -> List.of("frame.html", "panel.js");
            case FIREFOX -> List.of("frame.css", "main.js");
            case WEBKIT -> List.of("keys.js", "style.css");
        };
        files.forEach(proxy::failOnce);
        play();
        winByKey();
        assertThat(proxy.hasFailedAll()).isTrue();
    }

    @Test
    void aLastingFailureIsNamedUntilTryingAgainWorks() {
        proxy.answer("panel.js", 404, "");
        play();
        awaitNotice("view/panel.js is missing");

        proxy.answer("panel.js", 200, "\nexport function panel(;");
        click("Try again");
        awaitNotice("SyntaxError");
        assertThat(text(".notice")).contains("(view/panel.js:2)");

        if (engine == Engine.CHROMIUM) {
            proxy.answer("panel.js", 502, "");
            click("Try again");
            awaitNotice("The game did not load");
        }

        proxy.mend();
        click("Try again");
        winByKey();
    }

    /** With its sandboxed frames in a process of their own, which {@link Chromium} turns off. */
    private static RemoteWebDriver chromiumAsPlayersHaveIt() {
        var options = new ChromeOptions()
                .setBinary(Programs.find("chromium").toFile())
                .addArguments("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu")
                .addArguments("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .addArguments("--site-per-process", "--enable-features=IsolateSandboxedIframes");
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.find("chromedriver").toFile())
                .build();
        return new ChromeDriver(service, options);
    }

    private void play() {
        driver.get(proxy.url());
        patiently().untilAsserted(() -> driver.findElement(By.cssSelector("[data-game=lab]")));
        driver.findElement(By.id("name")).sendKeys("Ada");
        driver.findElement(By.cssSelector("[data-game=lab] .door .button")).click();
        click("Start");
    }

    private static void winByKey() {
        patiently().until(() -> {
            new Actions(driver).sendKeys("d").perform();
            return !text(".result").isEmpty();
        });
        assertThat(text(".notice")).isEmpty();
    }

    private static void click(String label) {
        By button = By.xpath("//button[not(@disabled) and normalize-space()='" + label + "']");
        patiently().untilAsserted(() -> driver.findElement(button).click());
    }

    private static void awaitNotice(String part) {
        patiently().untilAsserted(() -> assertThat(text(".notice")).contains(part));
    }

    private static String text(String selector) {
        return (String)
                driver.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(30)).pollInSameThread().ignoreExceptions();
    }
}
