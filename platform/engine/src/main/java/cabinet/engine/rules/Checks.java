package cabinet.engine.rules;

import cabinet.api.Codec;
import cabinet.api.Shape;
import cabinet.wire.Messages;
import cabinet.wire.Sizes;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The refusals of a faulty declaration. Each throws {@link IllegalArgumentException} with the cause and the fix. */
public final class Checks {
    private static final Pattern NAME = Pattern.compile("[a-zA-Z][a-zA-Z0-9_-]{0,39}");

    /** Inputs, commands and events are each told apart by one byte. */
    private static final int MAX_OF_A_KIND = 256;

    private Checks() {}

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be the engine's only use of its library.
    public static void require(boolean condition, String format, Object... arguments) {
        if (!condition) throw new IllegalArgumentException(format.formatted(arguments));
    }

    public static <T> T given(@Nullable T value, String what) {
        if (value != null) return value;
        throw new IllegalArgumentException(what + " is null; give one, and declare a constant above its first use");
    }

    static <T> List<T> allGiven(T[] values, String whatEach) {
        return Stream.of(given(values, whatEach))
                .map(value -> given(value, whatEach))
                .toList();
    }

    public static int between(int min, int max, int value, String rule) {
        require(value >= min && value <= max, "%s takes %d to %d, not %d", rule, min, max, value);
        return value;
    }

    public static void newName(String kind, String name, Stream<String> taken) {
        require(
                NAME.matcher(given(name, "the " + kind + "'s name")).matches(),
                "the %s name \"%s\" must be a letter and then up to 39 letters, digits, _ or -",
                kind,
                name);
        var others = taken.toList();
        require(!others.contains(name), "the %s name \"%s\" is taken; give each its own", kind, name);
        require(others.size() < MAX_OF_A_KIND, "%s \"%s\" is one more than the %d allowed", kind, name, MAX_OF_A_KIND);
    }

    static boolean isNumber(Codec<?> codec) {
        return codec instanceof Shape.Range || codec instanceof Shape.Real;
    }

    static void isSendable(String kind, String name, Codec<?> codec) {
        int size = Sizes.maxBytes(codec);
        require(
                size <= Messages.MAX_LARGE_BYTES,
                "%s \"%s\" can take %d bytes, and the most is %d; shorten its lists and texts, or split it",
                kind,
                name,
                size,
                Messages.MAX_LARGE_BYTES);
    }

    static void fitsAPacket(String kind, String name, Codec<?> codec) {
        int size = Sizes.maxBytes(codec);
        require(
                size <= Messages.MAX_VALUE_BYTES,
                "%s \"%s\" can take %d bytes but a packet holds %d; shorten its lists and texts, or split it",
                kind,
                name,
                size,
                Messages.MAX_VALUE_BYTES);
    }
}
