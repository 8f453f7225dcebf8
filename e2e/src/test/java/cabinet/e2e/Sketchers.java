package cabinet.e2e;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.client.Controls;
import cabinet.wire.Protocol;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** People in a room of Sketchy who join over UDP, and do only what a test tells them. */
final class Sketchers implements AutoCloseable {
    private final CabinetClient client;
    private final String code;
    private final Map<String, Connection> seats = new LinkedHashMap<>();

    Sketchers(RunningHost host, String code) throws IOException {
        this.client = new CabinetClient(URI.create(host.url()), Jar.ADMIN_TOKEN);
        this.code = code;
    }

    void joinReady(String... names) throws IOException {
        for (String name : names) {
            seats.put(name, client.connect(client.joinRoom(code, name, Protocol.UDP), session -> {}));
            act(name, controls -> controls.send("ready", true));
        }
    }

    void act(String name, Consumer<Controls> action) {
        seats.get(name)
                .with(session -> {
                    action.accept(session.controls());
                    return true;
                })
                .join();
    }

    void say(String name, String line) {
        act(name, controls -> controls.say("everyone", line));
    }

    /** Draws a house on the paper of whoever may draw in this browser. */
    static void drawAHouse(Browser browser) {
        int[][] corners = {{-60, 70}, {-60, -10}, {0, -70}, {60, -10}, {60, 70}, {-60, 70}, {60, -10}, {-60, -10}};
        browser.awaitInView("document.querySelector('canvas.live')");
        browser.insideView(() -> {
            WebElement paper = browser.find("canvas.live");
            Actions pen = browser.actions().moveToElement(paper, 60, 70).clickAndHold();
            for (int[] corner : corners) pen.moveToElement(paper, corner[0], corner[1]);
            pen.release().perform();
            return null;
        });
    }

    /** Presses the view's button with this text or label. */
    static void press(Browser browser, String label) {
        browser.insideView(() -> {
            browser.click(label);
            return null;
        });
    }

    @Override
    public void close() {
        client.close();
    }
}
