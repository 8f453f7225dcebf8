package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.Shape;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Codecs as they stand in a schema. One that is parsed back has the same bytes but <em>plain</em> values: a struct
 * is a {@code Map}, a choice its name and a reference its ID.
 */
public final class CodecJson {
    private CodecJson() {}

    public static ObjectNode describe(Codec<?> codec) {
        if (codec instanceof Shape.Range range) {
            String wire = Width.of(range).name().toLowerCase(Locale.ROOT);
            return of("int").put("wire", wire).put("min", range.min()).put("max", range.max());
        }
        if (codec instanceof Shape.Real real)
            return of("float").put("min", real.min()).put("max", real.max());
        if (codec instanceof Shape.Bool) return of("bool");
        if (codec instanceof Shape.Text text) return of("string").put("maxBytes", text.maxBytes());
        if (codec instanceof Shape.Reference<?> to) return of(to.type() == Player.class ? "player" : "entity");
        if (codec instanceof Shape.Maybe<?> maybe) return of("optional").set("of", describe(maybe.value()));
        if (codec instanceof Shape.Many<?> many) {
            return of("list").put("max", many.maxSize()).set("of", describe(many.element()));
        }
        if (codec instanceof Shape.Choice<?> choice) {
            ObjectNode json = of("enum");
            choice.names().forEach(json.putArray("values")::add);
            return json;
        }
        if (codec instanceof Shape.Cells cells) {
            return of("grid")
                    .put("width", cells.width())
                    .put("height", cells.height())
                    .put("max", cells.max())
                    .put("chunk", Chunks.of(cells).size());
        }
        if (codec instanceof Shape.Struct<?> struct) {
            ObjectNode json = of("struct");
            ArrayNode fields = json.putArray("fields");
            for (Shape.Field<?> field : struct.fields()) {
                fields.addObject().put("name", field.name()).set("codec", describe(field.codec()));
            }
            return json;
        }
        return describe(((Shape.Mapped<?, ?>) codec).sentAs());
    }

    /** The same for a whole component, event or command, which a client must know to be large or not. */
    public static ObjectNode describeWhole(Codec<?> codec) {
        return Sizes.isLarge(codec) ? describe(codec).put("large", true) : describe(codec);
    }

    /** Throws {@link IllegalArgumentException} for JSON that is no codec. */
    public static Codec<?> parse(JsonNode json) {
        return switch (json.path("type").asText()) {
            case "int" -> Codec.range(whole(json, "min"), whole(json, "max"));
            case "float" ->
                Codec.real(json.required("min").asDouble(), json.required("max").asDouble());
            case "bool" -> Codec.bool();
            case "string" -> Codec.text(whole(json, "maxBytes"));
            case "entity" -> new Shape.Reference<>(Entity.class);
            case "player" -> new Shape.Reference<>(Player.class);
            case "optional" -> Codec.optional(parse(json.required("of")));
            case "list" -> Codec.list(whole(json, "max"), parse(json.required("of")));
            case "grid" -> Codec.grid(whole(json, "width"), whole(json, "height"), whole(json, "max"));
            case "enum" -> {
                List<String> names = json.required("values")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList();
                yield new Shape.Choice<>(names, names);
            }
            case "struct" -> parseStruct(json.required("fields"));
            default -> throw new IllegalArgumentException("unknown codec type " + json.path("type"));
        };
    }

    /** The codec with the same bytes and plain values. */
    public static Codec<?> plain(Codec<?> codec) {
        return parse(describe(codec));
    }

    private static Codec<Map<String, Object>> parseStruct(JsonNode json) {
        List<Shape.Field<Map<String, Object>>> fields = new ArrayList<>();
        for (JsonNode field : json) {
            String name = field.required("name").asText();
            fields.add(new Shape.Field<>(name, parse(field.required("codec")), value -> value.get(name)));
        }
        return new Shape.Struct<>(List.copyOf(fields), values -> {
            Map<String, Object> value = new LinkedHashMap<>();
            for (int i = 0; i < values.length; i++) value.put(fields.get(i).name(), values[i]);
            return Collections.unmodifiableMap(value);
        });
    }

    private static int whole(JsonNode json, String field) {
        return json.required(field).asInt();
    }

    private static ObjectNode of(String type) {
        return JsonNodeFactory.instance.objectNode().put("type", type);
    }
}
