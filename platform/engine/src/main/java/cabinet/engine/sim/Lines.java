package cabinet.engine.sim;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes text fit to be shown as one line. */
final class Lines {
    /** Controls, half surrogates, and the marks that turn the text around a line backwards. */
    private static final Pattern BREAKING =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+");

    private Lines() {}

    static String of(String text, int maxCharacters) {
        String cut = text.codePoints()
                .limit(maxCharacters)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return BREAKING.matcher(cut).replaceAll(" ").strip();
    }
}
