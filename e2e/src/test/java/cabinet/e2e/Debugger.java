package cabinet.e2e;

import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** What Chrome and VS Code speak. */
final class Debugger implements WebSocket.Listener {
    private final StringBuilder heard = new StringBuilder();
    private final WebSocket socket;
    private int sent;

    Debugger(int port) throws IOException {
        JsonNode targets;
        try (InputStream in =
                URI.create("http://127.0.0.1:" + port + "/json").toURL().openStream()) {
            targets = Json.MAPPER.readTree(in);
        }
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(targets.at("/0/webSocketDebuggerUrl").asText()), this)
                .join();
    }

    void send(String method) {
        socket.sendText(Json.write(Map.of("id", ++sent, "method", method)), true)
                .join();
    }

    synchronized boolean hasHeard(String text) {
        return heard.indexOf(text) >= 0;
    }

    @Override
    public synchronized CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        heard.append(text);
        from.request(1);
        return null;
    }
}
