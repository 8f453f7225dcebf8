package cabinet.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.storage.DataFolder;
import cabinet.wire.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/** The admin secret: the one configured, or else one made at first start and kept in the data folder. */
public final class AdminToken {
    public static final String FILE = "admin-token";

    private final byte[] secret;

    public AdminToken(@Nullable String configured, DataFolder folder) throws IOException {
        Path file = folder.root().resolve(FILE);
        if (configured == null && !Files.exists(file)) {
            DataFolder.writeDurably(file, (Ticket.draw(new SecureRandom()).toHex() + "\n").getBytes(UTF_8));
        }
        secret = (configured != null ? checked(configured, "CABINET_ADMIN_TOKEN") : read(file)).getBytes(UTF_8);
    }

    /** The token in a file, without the line end or byte-order mark that an editor adds. */
    public static String read(Path file) throws IOException {
        return checked(new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", ""), file.toString());
    }

    /** Refuses a token that would let anyone in, or that no header can carry. */
    public static String checked(String token, String source) throws IOException {
        if (token.strip().matches("[ -~]+")) return token.strip();
        throw new IOException(source + " must hold the admin token, as one line of ASCII letters, digits and signs");
    }

    public boolean is(String candidate) {
        return MessageDigest.isEqual(candidate.getBytes(UTF_8), secret);
    }

    /** A digest that changes with the token. */
    public String digestOf(String text) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmacHex(text);
    }
}
