package cabinet.e2e;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A room's match between a browser and people who join over UDP, and then do only what a test tells them. */
final class PrivateMatch implements AutoCloseable {
    private final RunningHost host;
    private final CabinetClient client;
    private final JsonNode room;

    PrivateMatch(RunningHost host, String gameType, boolean bots, Map<String, Object> options) throws IOException {
        this.host = host;
        client = new CabinetClient(URI.create(host.url()), Jar.ADMIN_TOKEN);
        room = host.post("/api/rooms", Map.of("gameType", gameType, "bots", bots, "options", options));
    }

    /** A name of the greatest length that starts with this one. */
    static String longName(String first) {
        return (first + " Wolfeschlegelsteinhausen").substring(0, 24);
    }

    /** Takes a seat, and never connects to it. */
    Admission reserve(String name) throws IOException {
        return client.joinRoom(room.get("code").asText(), name, Protocol.UDP);
    }

    Connection join(String name) throws IOException {
        var connected = new CompletableFuture<Void>();
        Connection seat = client.connect(reserve(name), session -> connected.complete(null));
        connected.join();
        return seat;
    }

    void join(Browser browser, String name) {
        browser.startOver(host.url() + "/");
        BrowserScenario.joinRoom(browser, room.get("link").asText(), name);
    }

    void watch(Browser browser) {
        browser.startOver(host.url() + "/");
        browser.open(room.get("link").asText()).click("Just watch");
    }

    void start() {
        host.post(route("start"), null, "Cabinet-Room-Key", room.get("ownerKey").asText());
    }

    /** The names in the standings, best first. */
    List<String> ranking() {
        return host.get(route("result")).get("standings").findValuesAsText("name");
    }

    @Override
    public void close() {
        client.close();
    }

    private String route(String action) {
        return "/api/rooms/" + room.get("code").asText() + "/" + action;
    }
}
