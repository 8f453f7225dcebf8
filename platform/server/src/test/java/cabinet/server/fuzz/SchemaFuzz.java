package cabinet.server.fuzz;

import cabinet.client.Session;
import cabinet.wire.MalformedException;
import cabinet.wire.Schema;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.nio.charset.StandardCharsets;

/** A schema, then a zero byte, then a packet to decode by it. */
public final class SchemaFuzz {
    private SchemaFuzz() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        int end = 0;
        while (end < bytes.length && bytes[end] != 0) end++;
        try {
            Session client = new Session(Schema.parse(new String(bytes, 0, end, StandardCharsets.UTF_8)), 0);
            client.read(WireReader.of(bytes).seek(Math.min(end + 1, bytes.length)), event -> {});
            client.replica().me();
            client.replica().phase();
            client.write(new WireWriter());
        } catch (MalformedException refused) {
            // As it should be.
        }
    }
}
