package cabinet.e2e;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The three engines that browsers are made of. A test is skipped if the one it starts is not installed. */
enum Engine {
    CHROMIUM(Chromium::start),
    FIREFOX(Firefox::start),
    WEBKIT(WebKit::start);

    /** A browser with a profile of its own, and the processes to end once it has quit. */
    record Running(RemoteWebDriver driver, List<Process> processes) {}

    private interface Launcher {
        Running start(Path folder) throws IOException;
    }

    @SuppressWarnings("ImmutableEnumChecker") // A method reference.
    private final Launcher launcher;

    Engine(Launcher launcher) {
        this.launcher = launcher;
    }

    Running start(Path folder) throws IOException {
        return launcher.start(folder);
    }
}
