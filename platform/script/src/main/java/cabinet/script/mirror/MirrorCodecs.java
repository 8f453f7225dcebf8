package cabinet.script.mirror;

import cabinet.api.Codec;
import cabinet.api.Shape;
import cabinet.wire.CodecJson;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;

/** A script's codecs as the mirror has them: plain ones, but a record is a list of its fields, which is cheaper than a map. */
final class MirrorCodecs {
    private MirrorCodecs() {}

    @SuppressWarnings("unchecked") // Any value is an Object.
    static Codec<Object> parse(JsonNode json) {
        return (Codec<Object>) withListsForRecords(CodecJson.parse(json));
    }

    private static Codec<?> withListsForRecords(Codec<?> plain) {
        if (plain instanceof Shape.Maybe<?> maybe) return Codec.optional(withListsForRecords(maybe.value()));
        if (plain instanceof Shape.Many<?> many) return Codec.list(many.maxSize(), withListsForRecords(many.element()));
        if (!(plain instanceof Shape.Struct<?> record)) return plain;
        List<Shape.Field<List<Object>>> fields = IntStream.range(
                        0, record.fields().size())
                .mapToObj(i -> new Shape.Field<List<Object>>(
                        record.fields().get(i).name(),
                        withListsForRecords(record.fields().get(i).codec()),
                        values -> values.get(i)))
                .toList();
        return new Shape.Struct<>(fields, List::of);
    }
}
