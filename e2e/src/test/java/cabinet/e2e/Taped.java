package cabinet.e2e;

import cabinet.engine.rules.Game;
import cabinet.server.replay.ReplayFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;

/** Records a match that a test steps by hand, and hands the replay to a page as its global {@code playback}. */
final class Taped {
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final ReplayFile.Compressor compressor = new ReplayFile.Compressor();

    Taped(Game game) throws IOException {
        ReplayFile.writeHeader(
                new ReplayFile.Header("taped", "", null, game.info().schema()), file);
    }

    void accept(boolean keyframe, int fromTick, int toTick, byte[] bytes, int length) {
        try {
            compressor.write(keyframe, fromTick, toTick, bytes, length, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int size() {
        return file.size();
    }

    /** Runs the body of an async function on a page of the host, with a replica of the first so many bytes. */
    Object play(Browser browser, int bytes, String body) {
        String script = """
                const [{ Playback }, { parseReplay }, { Replica }] = await Promise.all(
                  ["/history/playback.js", "/history/replay-file.js", "/sdk/replica.js"].map((path) => import(path)));
                const playback = new Playback(parseReplay(Uint8Array.from(atob(arguments[0]), (c) => c.charCodeAt(0))));
                const replica = new Replica(playback.schema);
                playback.subscribe((update) => replica.apply(update));
                """;
        return browser.driver()
                .executeScript(
                        "return (async () => {" + script + body + "})()",
                        Base64.getEncoder().encodeToString(Arrays.copyOf(file.toByteArray(), bytes)));
    }
}
