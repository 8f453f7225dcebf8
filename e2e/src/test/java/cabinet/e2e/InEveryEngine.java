package cabinet.e2e;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests in Chromium, Firefox and WebKit, against the one host that it starts. */
@ParameterizedClass
@EnumSource(Engine.class)
abstract class InEveryEngine {
    static RunningHost host;
    static Browser browser;

    @Parameter
    Engine engine;

    @BeforeParameterizedClassInvocation
    static void startBrowser(Engine engine) {
        browser = new Browser(engine);
    }

    @BeforeEach
    void enter() {
        browser.startOver(host.url() + "/");
    }

    @AfterParameterizedClassInvocation
    static void stopBrowser() {
        if (browser != null) browser.close();
        browser = null;
    }

    @AfterAll
    static void stopHost() {
        if (host != null) host.close();
    }

    static void playInRoom(String gameType) {
        browser.openRoom(gameType, "Ada");
        browser.click("Start");
        browser.awaitPlay();
    }
}
