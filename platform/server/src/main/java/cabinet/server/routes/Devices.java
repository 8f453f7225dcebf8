package cabinet.server.routes;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names a session's device well enough for its owner to know it, without keeping the whole of its User-Agent. */
final class Devices {
    // Each browser also claims to be those after it, and so does each system.
    private static final List<Map.Entry<String, String>> BROWSERS = List.of(
            Map.entry("Edg", "Edge"),
            Map.entry("Firefox", "Firefox"),
            Map.entry("FxiOS", "Firefox"),
            Map.entry("Chrome", "Chrome"),
            Map.entry("CriOS", "Chrome"),
            Map.entry("Safari", "Safari"));
    private static final List<String> SYSTEMS = List.of("Android", "iPhone", "iPad", "Windows", "Mac", "Linux");

    private Devices() {}

    static String nameOf(@Nullable String userAgent) {
        String agent = String.valueOf(userAgent);
        Optional<String> browser = BROWSERS.stream()
                .filter(each -> agent.contains(each.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
        return browser.orElse("A program")
                + SYSTEMS.stream()
                        .filter(agent::contains)
                        .findFirst()
                        .map(system -> " on " + system)
                        .orElse("");
    }
}
