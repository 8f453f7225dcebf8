package cabinet.e2e;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;
import org.openqa.selenium.Alert;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.ExpectedConditions;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A real browser with a profile of its own. Whatever looks for something waits until it is there. */
final class Browser implements AutoCloseable {
    /** Mapped to loopback in Chromium. Unlike localhost it is not a secure context, just as a host on a LAN is not. */
    static final String LAN_NAME = "arcade.test";

    private static final Duration PATIENCE = Duration.ofSeconds(40);
    private static final Duration DOUBLE_CLICK = Duration.ofMillis(500);

    /** Selenium warns that it has no typed DevTools API for this Chromium, which nothing here uses. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private final Path folder;
    private final RemoteWebDriver driver;
    private final List<Process> processes;
    private final Deque<String> entered = new ArrayDeque<>();
    private long lastClickAt = System.nanoTime();

    Browser() {
        this(Engine.CHROMIUM);
    }

    /** A Chromium in which every use of cookies or storage throws. */
    static Browser withStorageBlocked() {
        return new Browser(profile -> {
            Path preferences =
                    Files.createDirectories(profile.resolve("Default")).resolve("Preferences");
            Files.writeString(preferences, "{\"profile\": {\"default_content_setting_values\": {\"cookies\": 2}}}");
            return Engine.CHROMIUM.start(profile);
        });
    }

    Browser(Engine engine) {
        this(engine::start);
    }

    private Browser(IOFunction<Path, Engine.Running> starter) {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        try {
            folder = Files.createTempDirectory("cabinet-test-browser");
            Engine.Running running = starter.apply(folder);
            driver = running.driver();
            processes = running.processes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        desktop();
    }

    RemoteWebDriver driver() {
        return driver;
    }

    Browser desktop() {
        if (driver instanceof ChromeDriver) return emulate(1280, 800, 1, false);
        driver.manage().window().setSize(new Dimension(1280, 880));
        return this;
    }

    /** Outside Chromium, only a window as narrow as the browser allows. */
    Browser phone() {
        if (driver instanceof ChromeDriver) return phone(360, 720);
        driver.manage().window().setSize(new Dimension(360, 800));
        return this;
    }

    /** A touch screen of this size in CSS pixels. Chromium only. */
    Browser phone(int width, int height) {
        return emulate(width, height, 2, true);
    }

    /** Chromium only. */
    void devTools(String command, Map<String, Object> parameters) {
        ((ChromeDriver) driver).executeCdpCommand(command, parameters);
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
        pressPlay(gameType, name);
        find(".match");
    }

    void pressPlay(String gameType, String name) {
        type("#name", name);
        click(By.cssSelector("[data-game='" + gameType + "'] .play"));
    }

    /** From the lobby: opens a private room with a seat in it, and returns its link. */
    String openRoom(String gameType, String name) {
        type("#name", name);
        click(By.cssSelector("[data-game='" + gameType + "'] .door .button"));
        return find(".invitation input").getDomProperty("value");
    }

    /** Waits until play has begun and the view has the keyboard. */
    void awaitPlay() {
        until("play to begin", () -> isTrue("document.activeElement.matches('.stage iframe')"));
        awaitInView("window.cabinet?.world.phase === 'running'");
    }

    void awaitInView(String condition) {
        until(condition, () -> Boolean.TRUE.equals(inView("return Boolean(" + condition + ")")));
    }

    /** Runs a script in the view's frame, where the SDK is the global {@code cabinet}. */
    Object inView(String script, Object... arguments) {
        return insideView(() -> driver.executeScript(script, arguments));
    }

    <T> T insideView(Supplier<T> action) {
        return inside(".stage iframe", action);
    }

    <T> T inside(String frame, Supplier<T> action) {
        driver.switchTo().frame(find(frame));
        entered.addLast(frame);
        try {
            return action.get();
        } finally {
            // After parentFrame(), WebKit's driver sends keys nowhere.
            entered.removeLast();
            driver.switchTo().defaultContent();
            for (String outer : entered) driver.switchTo().frame(find(outer));
        }
    }

    WebElement find(String selector) {
        return await(selector, () -> driver.findElement(By.cssSelector(selector)));
    }

    /** Clicks the button or link with this text or label, once it is live. */
    void click(String label) {
        click(control(label));
    }

    /** With the pause that a person makes, in which the first click has its effect. */
    void doubleClick(String label) {
        WebElement target = await(label, () -> driver.findElement(control(label)));
        driver.executeScript("arguments[0].scrollIntoView({ block: 'center' })", target);
        waitOutLastClick();
        actions()
                .moveToElement(target)
                .click()
                .pause(Duration.ofMillis(300))
                .click()
                .perform();
        lastClickAt = System.nanoTime();
    }

    /** Says yes to the page's question, and returns it. */
    String confirm() {
        Alert question = new WebDriverWait(driver, PATIENCE).until(ExpectedConditions.alertIsPresent());
        String text = question.getText();
        question.accept();
        return text;
    }

    /** Goes on in a new tab, as somebody does who follows a link again. */
    Browser newTab(boolean closeThisOne) {
        String old = driver.getWindowHandle();
        String opened = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        if (closeThisOne) driver.switchTo().window(old).close();
        driver.switchTo().window(opened);
        return this;
    }

    /** Chromium only. */
    void setOffline(boolean offline) {
        devTools("Network.enable", Map.of());
        devTools(
                "Network.emulateNetworkConditions",
                Map.of("offline", offline, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));
    }

    /** Fails the requests that fit these patterns, and no others. Chromium only. */
    void block(String... patterns) {
        devTools("Network.enable", Map.of());
        devTools("Network.setBlockedURLs", Map.of("urls", List.of(patterns)));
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

    /** The console's errors and warnings since the last call, from the page and from the view. Chromium only. */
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
        for (Process process : processes) {
            process.destroy();
            process.onExit().join();
        }
        FileUtils.deleteQuietly(folder.toFile());
    }

    private static By control(String label) {
        return By.xpath("//*[self::button or self::a][normalize-space()='%1$s' or @aria-label='%1$s']".formatted(label)
                + "[not(@disabled or ancestor::*[@inert])]");
    }

    private void click(By control) {
        waitOutLastClick();
        until("a click on " + control, () -> {
            driver.findElement(control).click();
            return true;
        });
        lastClickAt = System.nanoTime();
    }

    /** The pages would take a click that followed sooner, in the same place, for half of a double click. */
    private void waitOutLastClick() {
        until("the last click to pass", () -> System.nanoTime() - lastClickAt > DOUBLE_CLICK.toNanos());
    }

    private <T> T await(String what, Supplier<T> condition) {
        return new WebDriverWait(driver, PATIENCE, Duration.ofMillis(100))
                .ignoring(StaleElementReferenceException.class, ElementNotInteractableException.class)
                .withMessage(() -> what + "; the page says " + texts("body")
                        + (driver instanceof ChromeDriver ? " and its console " + consoleErrors() : ""))
                .until(ignored -> condition.get());
    }

    private Browser emulate(int width, int height, int pixelRatio, boolean touch) {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", pixelRatio, "mobile", touch));
        devTools("Emulation.setTouchEmulationEnabled", Map.of("enabled", touch));
        return this;
    }
}
