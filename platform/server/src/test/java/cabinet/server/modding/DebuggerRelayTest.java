package cabinet.server.modding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import org.junit.jupiter.api.Test;

class DebuggerRelayTest {
    @Test
    void theMarkComesOffWhereverAReadEndsAndNothingElseChanges() throws IOException {
        String sent = """
{"url":"é.js","executionContextAuxData":{"isDefault":false},"source":"\\"isDefault\\":false"}"execution""";
        byte[] bytes = sent.getBytes(UTF_8);
        for (int cut = 1; cut < bytes.length; cut++) {
            var out = new ByteArrayOutputStream();
            DebuggerRelay.unmark(
                    new SequenceInputStream(
                            new ByteArrayInputStream(bytes, 0, cut),
                            new ByteArrayInputStream(bytes, cut, bytes.length)),
                    out);
            assertThat(out.toString(UTF_8)).isEqualTo(sent.replace("false}", " true}"));
        }
    }
}
