package cabinet.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.wire.Ticket;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Proves that a text comes from a node, that is, from whoever can read the shared database. The secret never travels.
 */
final class NodeSigner {
    private static final int DIGEST_CHARS = 64;
    private static final int NAME_CHARS = 12;

    private final String secret;

    NodeSigner(String secret) {
        this.secret = secret;
    }

    static NodeSigner sharedWithNobody() {
        return new NodeSigner(Ticket.draw(new SecureRandom()).toHex());
    }

    /** A name for the arcade that gives nothing away. */
    String arcade() {
        return digest("arcade", "").substring(0, NAME_CHARS);
    }

    /** The text with its proof in front. The context is covered too, but is not sent. */
    String sign(String context, String text) {
        return digest(context, text) + text;
    }

    /** The text, if it was signed in this context. */
    Optional<String> verify(String context, String signed) {
        if (signed.length() < DIGEST_CHARS) return Optional.empty();
        String text = signed.substring(DIGEST_CHARS);
        return Optional.of(text)
                .filter(unused -> MessageDigest.isEqual(sign(context, text).getBytes(UTF_8), signed.getBytes(UTF_8)));
    }

    private String digest(String context, String text) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmacHex(context.length() + ":" + context + text);
    }
}
