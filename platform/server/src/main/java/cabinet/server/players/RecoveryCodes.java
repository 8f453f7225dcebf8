package cabinet.server.players;

import cabinet.server.identity.SecretDigests;
import java.text.Normalizer;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.RandomStringUtils;

/** What somebody writes down for the day that they forget their password. At 100 bits it cannot be guessed. */
final class RecoveryCodes {
    /** Crockford's, which has no letter that could be read as a digit. */
    private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    private RecoveryCodes() {}

    static String draw() {
        return Stream.generate(() -> RandomStringUtils.secure().next(5, ALPHABET))
                .limit(4)
                .collect(Collectors.joining("-"));
    }

    /** The same however it is copied from paper. */
    static String digestOf(String typed) {
        return SecretDigests.of(Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .replace('O', '0')
                .replaceAll("[IL]", "1")
                .replaceAll("[^0-9A-Z]", ""));
    }
}
