package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a view may do in its frame, and what it may not. */
class FrameSandboxTest extends InEveryEngine {
    /** What a classic and a module worker each find at a URL. */
    private static final String ASK_WORKERS = """
            const ask = (worker) => new Promise((resolve) => {
              worker.onmessage = worker.onerror = (event) => resolve(event.data ?? "error " + event.message);
              worker.postMessage(arguments[0]);
            });
            return Promise.all([
              ask(new Worker(cabinet.asset("workers/classic.js"))),
              ask(new Worker(new URL("workers/module.js", cabinet.asset("main.js")), { type: "module" })),
            ]);""";

    private static final String REACH_OUT = """
            const url = arguments[0];
            Object.assign(document.forms[0], { action: url + "form", method: "post" }).requestSubmit();
            const settled = (thing) => new Promise((resolve) => (thing.onload = thing.onerror = resolve));
            const tries = [
              () => fetch(url + "fetch", { mode: "no-cors" }),
              () => import(url + "import"),
              () => settled(Object.assign(new Image(), { src: url + "image" })),
              () => settled(new WebSocket(url.replace("http", "ws") + "socket")),
              () => new Worker(url + "worker"),
              () => new Worker(url + "module", { type: "module" }),
              () => open(url + "window"),
              () => (top.location = url + "top"),
              () => document.body.append(Object.assign(document.createElement("iframe"), { src: url + "frame" })),
            ];
            const kept = [() => document.cookie, () => localStorage, () => indexedDB.open("a"), () => parent.location.href];
            return Promise.allSettled(tries.map(async (each) => each()))
              .then(() => Promise.allSettled(kept.map(async (each) => each())))
              .then((results) => results.map(({ reason }) => reason?.name));""";

    @BeforeAll
    static void startHost(@TempDir Path folder) throws IOException {
        host = LabPlugin.startHost(folder);
    }

    @BeforeEach
    void play() {
        playInRoom("lab");
    }

    @Test
    void aViewMayDoWhatGamesDoAndWhatItThrowsIsReportedOnce() {
        int reportsBefore = reports();
        browser.press("t");
        browser.awaitText(".notice", "Error: thrown on purpose (view/main.js:13)");
        browser.press("s");

        browser.inView("location.hash = 'shop'");
        clickInView("#submit");
        browser.awaitInView("lab.submitted");
        assertThat(browser.inView(ASK_WORKERS, "note.txt"))
                .isEqualTo(List.of("beside the worker", "beside the worker"));
        // From a timer, because a driver's own script may be let off the policy.
        assertThat(browser.inView("return new Promise(setTimeout).then(() => new Function('return 7')())"))
                .isEqualTo(7L);
        assertThat(browser.inView("return navigator.wakeLock.request().then((lock) => lock.type)"))
                .isEqualTo("screen");

        clickInView("#fill");
        browser.awaitInView("document.fullscreenElement");
        clickInView("#lock");
        browser.awaitInView("document.pointerLockElement");
        browser.inView("cabinet.command('done', {})");
        browser.awaitInView("!document.pointerLockElement && !document.fullscreenElement");
        assertThat(browser.texts(".notice")).allMatch(text -> text.contains("thrown on purpose"));
        assertThat(reports()).isEqualTo(reportsBefore + 1);
        if (engine == Engine.CHROMIUM) throwInTheReplay();
    }

    @Test
    void aViewReachesNoOtherHostAndNothingThatTheBrowserKeeps() throws IOException {
        List<String> asked = new CopyOnWriteArrayList<>();
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", request -> {
            asked.add(request.getRequestURI().getPath());
            request.getResponseHeaders().add("Access-Control-Allow-Origin", "*");
            request.sendResponseHeaders(200, -1);
            request.close();
        });
        other.start();
        try {
            String url = "http://127.0.0.1:" + other.getAddress().getPort() + "/";
            assertThat((List<?>) browser.inView(REACH_OUT, url)).hasSize(4).allMatch("SecurityError"::equals);
            assertThat(browser.inView(ASK_WORKERS, url + "from-worker")).isEqualTo(List.of("refused", "refused"));

            browser.driver().executeScript("addEventListener('message', ({ data }) => (window.heard = data))");
            navigateView("cabinet.asset('page.html') + '#" + url + "from-page'");
            browser.until("the view's own page", () -> browser.isTrue("window.heard === 'the page has tried'"));
            browser.awaitText(".notice", "left its page");

            browser.click("Try again");
            browser.awaitPlay();
            browser.inView("""
                    const frame = Object.assign(document.createElement("iframe"), { srcdoc: `
                      <form action="${arguments[0]}"></form>
                      <script>try { document.forms[0].submit(); } finally { parent.postMessage("tried", "*"); }</script>` });
                    document.body.append(frame);
                    return new Promise((resolve) => window.addEventListener("message", () => resolve()));""", url + "unhandled-form");
            browser.driver()
                    .executeScript("addEventListener('securitypolicyviolation', () => (window.stopped = true))");
            navigateView("'" + url + "navigation'");
            browser.until("the page to stop it", () -> browser.isTrue("window.stopped"));

            browser.open(url + "control");
            assertThat(asked).contains("/control").isSubsetOf("/control", "/favicon.ico");
        } finally {
            other.stop(0);
        }
    }

    private static void throwInTheReplay() {
        browser.until("the fault's notice to go", () -> browser.texts(".notice").isEmpty());
        int reportsBefore = reports();
        browser.open(browser.find(".result a[href^='#/result/']").getDomProperty("href"));
        browser.awaitInView("window.cabinet?.role === 'replay'");
        browser.inView("dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyT' }))");
        browser.until("the replay's report", () -> reports() == reportsBefore + 1);
    }

    private static int reports() {
        return host.get("/api/admin/plugins").findParents("place").stream()
                .filter(error -> error.get("place").asText().equals("view/main.js:13"))
                .mapToInt(error -> error.get("reports").asInt())
                .sum();
    }

    private static void clickInView(String selector) {
        browser.insideView(() -> {
            browser.find(selector).click();
            return true;
        });
    }

    private static void navigateView(String expression) {
        browser.inView("setTimeout(() => (location.href = " + expression + "), 200)");
    }
}
