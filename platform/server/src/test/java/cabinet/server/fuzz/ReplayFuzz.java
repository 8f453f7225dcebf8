package cabinet.server.fuzz;

import cabinet.server.replay.Redacting;
import cabinet.server.replay.ReplayFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** The bytes as a whole replay, as its blocks and, since no fuzzer guesses a checksum, as one block's entries. */
public final class ReplayFuzz {
    private ReplayFuzz() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        ByteArrayOutputStream blocks = new ByteArrayOutputStream();
        ReplayFile.writeHeader(
                new ReplayFile.Header("match", "hash", null, Sampler.GAME.info().schema()), blocks);
        ByteArrayOutputStream entries = new ByteArrayOutputStream();
        blocks.writeTo(entries);
        blocks.write(bytes);
        try (var compressor = new ReplayFile.Compressor()) {
            compressor.write(true, 0, 1, bytes, bytes.length, entries);
        }
        for (byte[] replay : new byte[][] {bytes, blocks.toByteArray(), entries.toByteArray()}) {
            try {
                Redacting.eraseFirstPlayer(replay);
            } catch (IOException refused) {
                // As it should be.
            }
        }
    }
}
