package cabinet.script;

import cabinet.api.Codec;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * A script's codec: the API's, and how its values cross between the languages. A value is checked as it is handed over,
 * not when it is sent, so that the error names the line that made it.
 *
 * @param reader takes the name of the place, for errors, and the script's value
 */
record ScriptCodec(
        Codec<Object> codec, BiFunction<String, Value, Object> reader, Function<Object, @Nullable Object> writer) {
    @SuppressWarnings("unchecked") // The engine hands back only what the reader or the codec made.
    static <T> ScriptCodec of(
            Codec<T> codec, BiFunction<String, Value, T> reader, Function<T, @Nullable Object> writer) {
        return new ScriptCodec((Codec<Object>) codec, reader::apply, value -> writer.apply((T) value));
    }

    Object fromScript(String where, Value value) {
        return reader.apply(where, value);
    }

    @Nullable
    Object toScript(Object value) {
        return writer.apply(value);
    }
}
