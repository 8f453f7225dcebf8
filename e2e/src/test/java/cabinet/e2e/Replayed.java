package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;

/** Looks through a stored replay by the format of docs/history.md. */
final class Replayed {
    private static final int MAGIC_BYTES = 5;

    private Replayed() {}

    /** How many ticks it has. It fails unless each block begins where the one before it ended. */
    static int ticksOf(String matchId, RunningHost host) throws IOException {
        URLConnection download = URI.create(host.url() + "/api/admin/history/" + matchId + "/replay")
                .toURL()
                .openConnection();
        download.setRequestProperty("Authorization", "Bearer " + Jar.ADMIN_TOKEN);
        ByteBuffer file;
        try (InputStream in = download.getInputStream()) {
            file = ByteBuffer.wrap(in.readAllBytes()).position(MAGIC_BYTES);
        }
        int length = file.getInt();
        int first = file.getInt(file.position() + length + Integer.BYTES + 1);
        int last = first;
        while (file.position(file.position() + length).hasRemaining()) {
            length = file.getInt();
            file.get();
            assertThat(file.getInt()).as("where a block of %s begins", matchId).isEqualTo(last);
            last = file.getInt();
        }
        return last - first;
    }
}
