package cabinet.server.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.server.replay.ReplayCopies.Copy;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class ReplayCopiesTest {
    private final Map<String, String> replays = new ConcurrentHashMap<>(Map.of("a", "Ada", "b", "Bob", "c", "Cyd"));
    private final ReplayCopies copies = new ReplayCopies(
            (matchId, out) -> {
                if (!replays.containsKey(matchId)) throw new IOException("gone");
                out.write(replays.get(matchId).getBytes(UTF_8));
            },
            6);

    @Test
    void readersOfTheSameBytesShareAFileUntilTheLastIsDone() throws IOException {
        Copy copy = copies.of("a").join();
        assertThat(copies.of("a").join()).isSameAs(copy);
        copy.close();
        assertThat(read(copy)).isEqualTo("Ada");
        copy.close();
        assertThatIOException().isThrownBy(() -> read(copy));
    }

    @Test
    void aNameErasedWhileSomebodyReadsIsNotSentToTheNextReader() throws IOException {
        try (Copy before = copies.of("a").join()) {
            replays.put("a", "???");
            try (Copy after = copies.of("a").join()) {
                assertThat(read(after)).isEqualTo("???");
            }
            assertThat(read(before)).isEqualTo("Ada");
        }
    }

    @Test
    void pastTheBoundTheOldestCopyGivesWay() throws IOException {
        try (Copy a = copies.of("a").join();
                Copy b = copies.of("b").join();
                Copy c = copies.of("c").join()) {
            assertThatIOException().isThrownBy(() -> read(a));
            assertThat(read(b) + read(c)).isEqualTo("BobCyd");
        }
    }

    @Test
    void aReplayThatCannotBeReadFailsItsRequest() {
        assertThatThrownBy(() -> copies.of("none").join()).hasRootCauseMessage("gone");
    }

    private static String read(Copy copy) throws IOException {
        return new String(copy.open().readAllBytes(), UTF_8);
    }
}
