package cabinet.e2e;

import cabinet.server.outside.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A real headless Chromium with a profile of its own. Whatever looks for something waits until it is there. */
final class Browser implements AutoCloseable {
    /** Mapped to loopback. Unlike localhost it is not a secure context, just as a host on a LAN is not. */
    static final String LAN_NAME = "arcade.test";

    private static final Duration PATIENCE = Duration.ofSeconds(40);

    /** Selenium warns that it has no typed DevTools API for this Chromium, which nothing here uses. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    /** Skips the test if Chromium or its driver is missing. */
    Browser() {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        var options = new ChromeOptions()
                .setBinary(Programs.find("chromium").toFile())
                .addArguments("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu")
                .addArguments("--mute-audio", "--no-proxy-server")
                // The driver hears the console of a sandboxed frame only if it shares the page's process.
                .addArguments("--disable-features=IsolateSandboxedIframes")
                .addArguments("--host-resolver-rules=MAP " + LAN_NAME
                        + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1," + " EXCLUDE localhost");
        options.setAcceptInsecureCerts(true);
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.find("chromedriver").toFile())
                .build();
        driver = new ChromeDriver(service, options);
        desktop();
    }

    ChromeDriver driver() {
        return driver;
    }

    Browser desktop() {
        return resize(1280, 800, 1, false);
    }

    Browser phone() {
        return resize(360, 720, 2, true);
    }

    /** What a small phone leaves between its browser's bars. */
    Browser shortPhone() {
        return resize(360, 540, 2, true);
    }

    Browser open(Object url) {
        driver.get(url.toString());
        return this;
    }

    /** Gives up any seat, and opens the lobby with a new guest identity. */
    void startOver(String lobby) {
        open(lobby + "#/").find(".home");
        driver.executeScript("localStorage.clear()");
        find(".cabinet");
    }

    /** From the lobby: types a name, presses the game's Play, and returns at the card shown while the match fills. */
    void quickPlay(String gameType, String name) {
        type("#name", name);
        find("[data-game='" + gameType + "'] .play").click();
        find(".match");
    }

    /** From the lobby: opens a private room with a seat in it, and returns its link. */
    String openRoom(String gameType, String name) {
        type("#name", name);
        find("[data-game='" + gameType + "'] .door .button").click();
        return find(".invitation input").getDomProperty("value");
    }

    /** Waits until play has begun and the view has the keyboard. */
    void awaitPlay() {
        until("play to begin", () -> isTrue("document.activeElement.matches('.stage iframe')"));
        until(
                "the view to run",
                () -> Boolean.TRUE.equals(inView("return globalThis.cabinet?.world.phase === 'running'")));
    }

    /** Runs a script in the view's frame, where the SDK is the global {@code cabinet}. */
    Object inView(String script, Object... arguments) {
        return insideView(() -> driver.executeScript(script, arguments));
    }

    <T> T insideView(Supplier<T> action) {
        driver.switchTo().frame(find(".stage iframe"));
        try {
            return action.get();
        } finally {
            driver.switchTo().defaultContent();
        }
    }

    WebElement find(String selector) {
        return await(selector, () -> driver.findElement(By.cssSelector(selector)));
    }

    /** Clicks the button or link with this text or label. */
    void click(String label) {
        var path = By.xpath(
                "//*[self::button or self::a][normalize-space()='%1$s' or @aria-label='%1$s']".formatted(label));
        until("a button '" + label + "'", () -> {
            driver.findElement(path).click();
            return true;
        });
    }

    void type(String selector, String text) {
        WebElement field = find(selector);
        field.clear();
        field.sendKeys(text);
    }

    /** Sends keys to whatever has the keyboard. */
    void press(CharSequence... keys) {
        actions().sendKeys(keys).perform();
    }

    Actions actions() {
        return new Actions(driver);
    }

    /** The text of everything that matches now. */
    List<String> texts(String selector) {
        var texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    void awaitText(String selector, String text) {
        until("'" + text + "' in " + selector, () -> texts(selector).stream().anyMatch(each -> each.contains(text)));
    }

    boolean isTrue(String expression) {
        return Boolean.TRUE.equals(driver.executeScript("return " + expression));
    }

    void until(String what, BooleanSupplier condition) {
        await(what, condition::getAsBoolean);
    }

    /** The console's errors and warnings since the last call, from the page and from the view. */
    List<String> consoleErrors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Saves target/screenshots/NAME.png. */
    void screenshot(String name) {
        try {
            Path folder = Files.createDirectories(Path.of("target", "screenshots"));
            Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }

    private <T> T await(String what, Supplier<T> condition) {
        return new WebDriverWait(driver, PATIENCE, Duration.ofMillis(100))
                .ignoring(StaleElementReferenceException.class)
                .withMessage(() -> what + "; the page says " + texts("body") + " and its console " + consoleErrors())
                .until(ignored -> condition.get());
    }

    private Browser resize(int width, int height, int pixelRatio, boolean touch) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", pixelRatio, "mobile", touch));
        driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", touch));
        return this;
    }
}
