package cabinet.server.seat;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the players of one match apart, from each other and from its bots. */
final class UniqueNames {
    private static final Pattern OF_A_BOT = Pattern.compile("bot \\d+");

    private UniqueNames() {}

    /** The wanted name, with a number if it could be taken for somebody else's. */
    static String choose(String wanted, Stream<String> taken) {
        Set<String> seen = taken.map(UniqueNames::asSeen).collect(Collectors.toSet());
        String name = wanted;
        for (int number = 2;
                seen.contains(asSeen(name)) || OF_A_BOT.matcher(asSeen(name)).matches();
                number++) {
            name = wanted + " (" + number + ")";
        }
        return name;
    }

    /** Whatever its case, its width or the invisible characters in it. */
    private static String asSeen(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC)
                .replaceAll("\\p{Cf}", "")
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    }
}
