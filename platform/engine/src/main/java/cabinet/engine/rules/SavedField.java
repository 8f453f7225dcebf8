package cabinet.engine.rules;

import cabinet.api.Codec;
import cabinet.api.Saved;
import cabinet.api.Shape;
import cabinet.wire.BadValueException;
import cabinet.wire.CodecJson;
import cabinet.wire.Sizes;
import cabinet.wire.ValueJson;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/**
 * A {@link Saved} as the host sees it. A person's saved data is a JSON object with a member for each field that was ever
 * written, by whichever version. Such objects are shared between threads, and never changed.
 */
public record SavedField(String name, JsonNode codec, JsonNode initial) {
    private static final int MAX_BYTES_IN_ALL = 16_384;

    static SavedField of(Saved<?> field) {
        return new SavedField(
                field.name(),
                CodecJson.describe(field.codec()),
                ValueJson.write("the initial value of " + field.name(), field.codec(), field.initial()));
    }

    /** Throws unless the last of these can be saved beside the others. */
    static void check(List<Saved<?>> fields) {
        Saved<?> last = fields.get(fields.size() - 1);
        Checks.require(
                outlivesAMatch(CodecJson.plain(last.codec())),
                "the saved field \"%s\" cannot hold a grid, an entity, a player or an optional of an optional; save numbers, texts and lists",
                last.name());
        long bytes = fields.stream()
                .mapToLong(field -> Sizes.maxBytes(field.codec()))
                .sum();
        Checks.require(
                bytes <= MAX_BYTES_IN_ALL,
                "with \"%s\" a person's saved data can take %d bytes, and the most is %d; shorten its lists and texts",
                last.name(),
                bytes,
                MAX_BYTES_IN_ALL);
        of(last);
    }

    /** Why a version with these fields cannot read a person's data, if it cannot. */
    public static Optional<String> objectionTo(JsonNode data, List<SavedField> fields) {
        return fields.stream()
                .flatMap(field -> field.objectionTo(field.valueIn(data)).stream())
                .findFirst();
    }

    /** Why the value is not one of this field's, if it is not. */
    public Optional<String> objectionTo(JsonNode value) {
        try {
            ValueJson.read(name, CodecJson.parse(codec), value);
            return Optional.empty();
        } catch (BadValueException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** What this version takes the field to be in a person's data, unchecked. Whatever that lacks is as in the initial value. */
    public JsonNode valueIn(JsonNode data) {
        return fitted(data.path(name), initial);
    }

    /** The value as it is to be stored: with the members of the old one that this version does not know. */
    public JsonNode keepingTheRest(JsonNode value, JsonNode data) {
        return overlaid(data.path(name), value);
    }

    private static JsonNode fitted(JsonNode stored, JsonNode model) {
        if (stored.isMissingNode()) return model;
        if (!stored.isObject() || !model.isObject()) return stored;
        ObjectNode fitted = JsonNodeFactory.instance.objectNode();
        model.forEachEntry((member, part) -> fitted.set(member, fitted(stored.path(member), part)));
        return fitted;
    }

    private static JsonNode overlaid(JsonNode stored, JsonNode value) {
        if (!(stored instanceof ObjectNode old) || !value.isObject()) return value;
        ObjectNode both = old.objectNode().setAll(old);
        value.forEachEntry((member, part) -> both.set(member, overlaid(old.path(member), part)));
        return both;
    }

    private static boolean outlivesAMatch(Codec<?> plain) {
        if (plain instanceof Shape.Maybe<?> maybe)
            return !(maybe.value() instanceof Shape.Maybe) && outlivesAMatch(maybe.value());
        if (plain instanceof Shape.Many<?> many) return outlivesAMatch(many.element());
        if (plain instanceof Shape.Struct<?> struct)
            return struct.fields().stream().allMatch(field -> outlivesAMatch(field.codec()));
        return !(plain instanceof Shape.Reference || plain instanceof Shape.Cells);
    }
}
