package cabinet.server.identity;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds players' names in text that a game or an admin wrote. */
public final class NameRedactor {
    /** What stands for an erased player's name. */
    public static final String ERASED = "Erased player";

    /** Scripts that put no spaces between words are left out, or a name in a sentence would never be found. */
    private static final String WORD = "[\\p{IsLatin}\\p{IsGreek}\\p{IsCyrillic}\\p{N}]";

    private static final Pattern FRAME = Pattern.compile("\\t+at \\S+\\(.*\\)\\r?");

    private final List<Pattern> names;

    public NameRedactor(Collection<String> names) {
        this.names = names.stream()
                .map(name -> Pattern.compile(
                        "(?<!" + WORD + ")" + Pattern.quote(name) + "(?!" + WORD + ")",
                        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE))
                .toList();
    }

    /** The text with a star for each name, and so never longer than it was. */
    public String redact(String text) {
        String redacted = text;
        for (Pattern name : names) redacted = name.matcher(redacted).replaceAll("*");
        return redacted;
    }

    /** The same for each text among the values of some options. */
    public Map<String, Object> redactTexts(Map<String, Object> options) {
        Map<String, Object> redacted = new LinkedHashMap<>(options);
        redacted.replaceAll((name, value) -> value instanceof String text ? redact(text) : value);
        return redacted;
    }

    /** The same for a stack trace. Its frames are left alone: they name code, whatever a player is called. */
    public String redactTrace(String trace) {
        return Arrays.stream(trace.split("\n", -1))
                .map(line -> FRAME.matcher(line).matches() ? line : redact(line))
                .collect(Collectors.joining("\n"));
    }
}
