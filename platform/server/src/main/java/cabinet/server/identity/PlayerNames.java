package cabinet.server.identity;

import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a player may be called. */
public final class PlayerNames {
    private static final int MAX_CHARACTERS = 24;

    /** Controls, line breaks, half surrogates, and the marks that turn the text around a name backwards. */
    private static final Pattern FORBIDDEN =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private static final Pattern INVISIBLE =
            Pattern.compile("[\\p{Z}\\p{Cf}\\p{M}\\u115F\\u1160\\u2800\\u3164\\uFFA0]*");

    private PlayerNames() {}

    /** The name composed and trimmed, so that it reads the same however it was typed. */
    public static String check(@Nullable String typed) {
        if (typed == null) throw refused("\"name\" is missing");
        String name = tidy(typed);
        int length = name.codePointCount(0, name.length());
        if (length > MAX_CHARACTERS) {
            throw refused("the name is too long: " + length + " characters, and the most is " + MAX_CHARACTERS);
        }
        if (FORBIDDEN.matcher(name).find()) throw refused("the name has a control character");
        if (INVISIBLE.matcher(name).matches()) throw refused("the name is empty; give 1 to 24 characters");
        return name;
    }

    /** For a name that its bearer did not choose here: cut to length, and empty if it will not do. */
    public static Optional<String> fit(String given) {
        String name = tidy(given);
        String cut = name.substring(
                        0, name.offsetByCodePoints(0, Math.min(MAX_CHARACTERS, name.codePointCount(0, name.length()))))
                .strip();
        return FORBIDDEN.matcher(cut).find() || INVISIBLE.matcher(cut).matches() ? Optional.empty() : Optional.of(cut);
    }

    private static String tidy(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFC)
                .replaceAll("\\p{Zs}+", " ")
                .strip();
    }

    private static RuntimeException refused(String detail) {
        return RequestRefusal.of(JoinError.BAD_REQUEST, detail);
    }
}
