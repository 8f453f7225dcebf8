package cabinet.server.identity;

import java.text.Normalizer;
import java.util.Locale;

/** What people are looked up by: a guest identity, or a name whatever its case and spacing. */
public final class PlayerSearchTerms {
    private PlayerSearchTerms() {}

    public static String ofIdentity(String identity) {
        return identity.toLowerCase(Locale.ROOT);
    }

    public static String ofName(String name) {
        return "name:"
                + Normalizer.normalize(name, Normalizer.Form.NFKC)
                        .replaceAll("[\\s\\p{Cntrl}]+", " ")
                        .strip()
                        .toUpperCase(Locale.ROOT)
                        .toLowerCase(Locale.ROOT);
    }

    /** What an admin typed. No name is as long as an identity. */
    public static String parse(String typed) {
        return isIdentity(typed) ? ofIdentity(typed.strip()) : ofName(typed);
    }

    public static boolean isIdentity(String typed) {
        return typed.strip().matches("\\p{XDigit}{32}");
    }
}
