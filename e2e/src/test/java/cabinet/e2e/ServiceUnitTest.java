package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ServiceUnitTest {
    @Test
    void theServiceIsStartedAgainAfterAnyExitWithAPauseAndIsNeverGivenUp() throws IOException {
        assertThat(Files.readAllLines(Path.of("../deploy/cabinet.service")))
                .containsSubsequence(
                        "[Unit]", "StartLimitIntervalSec=0", "[Service]", "Restart=always", "RestartSec=2s");
    }
}
