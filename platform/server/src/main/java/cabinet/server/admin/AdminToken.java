package cabinet.server.admin;

import cabinet.server.storage.DataFolder;
import cabinet.wire.Ticket;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** The admin secret: the one configured, or else one made at first start and kept in the data folder. */
public final class AdminToken {
    public static final String FILE = "admin-token";

    private final byte[] header;

    public AdminToken(@Nullable String configured, DataFolder folder) throws IOException {
        Path file = folder.root().resolve(FILE);
        if (configured == null && !Files.exists(file)) {
            DataFolder.writeDurably(
                    file, Ticket.draw(new SecureRandom()).toHex().getBytes(StandardCharsets.UTF_8));
        }
        String secret = configured != null ? configured : Files.readString(file).strip();
        header = ("Bearer " + secret).getBytes(StandardCharsets.UTF_8);
    }

    public boolean isSentBy(Context request) {
        String sent = request.header("Authorization");
        return sent != null && MessageDigest.isEqual(header, sent.getBytes(StandardCharsets.UTF_8));
    }
}
