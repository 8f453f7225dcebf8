package cabinet.server.replay;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;

/** Lets the fuzzer reach the one place where the host parses a replay to its last value. */
public final class Redacting {
    private Redacting() {}

    public static void eraseFirstPlayer(byte[] replay) throws IOException {
        ReplayRedactor.copy(() -> new ByteArrayInputStream(replay), Set.of(1), OutputStream.nullOutputStream());
    }
}
