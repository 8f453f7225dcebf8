package cabinet.api;

import org.jspecify.annotations.Nullable;

/** Refuses a faulty argument where it is given, so that the error names the game's own line. */
final class Arguments {
    private Arguments() {}

    static void require(boolean condition, String otherwise) {
        if (!condition) throw new IllegalArgumentException(otherwise);
    }

    static <T> T given(@Nullable T value, String what) {
        if (value != null) return value;
        throw new IllegalArgumentException(what + " is null; give one, and declare a constant above its first use");
    }

    /** For a component, input, command, event or option. */
    static void nameAndCodec(String kind, @Nullable String name, @Nullable Codec<?> codec) {
        given(name, "the " + kind + "'s name");
        given(codec, "the codec of the " + kind + " \"" + name + "\"");
    }
}
