package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A plugin, test or client that was written for a release still compiles and links. */
class JavaApiTest {
    /** Each has its step to upgrade in CHANGELOG.md. */
    private static final List<String> ANNOUNCED_BREAKS = List.of(
            "cabinet.engine.Standing has new(Integer, String, int, boolean, String, boolean, java.util.Map<String, Integer>)");

    @Test
    void allThatTheFirstReleaseDocumentedStillHolds() throws IOException {
        List<String> released = Files.readAllLines(Path.of("src/test/resources/api-1.0.0.txt"));
        Set<String> current = JavaApi.lines();

        assertThat(released.stream().filter(line -> !current.contains(line)))
                .as("what held in 1.0.0 and no longer does")
                .containsExactlyInAnyOrderElementsOf(ANNOUNCED_BREAKS);
    }
}
