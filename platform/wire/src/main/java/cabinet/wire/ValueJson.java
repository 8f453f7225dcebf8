package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Shape;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/**
 * Values as JSON, which any codec that holds them can read: a record is an object, a choice its name, and an empty optional
 * null. It is not for grids or references. A value outside its codec throws {@link BadValueException}.
 */
public final class ValueJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private ValueJson() {}

    public static JsonNode write(String name, Codec<?> codec, Object value) {
        Encoder.write(name, codec, value, new WireWriter());
        return writePart(codec, value);
    }

    @SuppressWarnings("unchecked") // Each shape yields its own type.
    public static <T> T read(String name, Codec<T> codec, JsonNode json) {
        Object value = readField(name, codec, json);
        Encoder.write(name, codec, value, new WireWriter());
        return (T) value;
    }

    @SuppressWarnings("unchecked") // The encoder has checked the value.
    private static JsonNode writePart(Codec<?> codec, Object value) {
        if (codec instanceof Shape.Range) return NODES.numberNode((Integer) value);
        if (codec instanceof Shape.Real) return NODES.numberNode(((Number) value).doubleValue());
        if (codec instanceof Shape.Bool) return NODES.booleanNode((Boolean) value);
        if (codec instanceof Shape.Text) return NODES.textNode((String) value);
        if (codec instanceof Shape.Choice<?> choice)
            return NODES.textNode(choice.names().get(choice.values().indexOf(value)));
        if (codec instanceof Shape.Maybe<?> maybe)
            return ((Optional<?>) value)
                    .map(present -> writePart(maybe.value(), present))
                    .orElse(NODES.nullNode());
        if (codec instanceof Shape.Many<?> many) {
            ArrayNode array = NODES.arrayNode();
            for (Object element : (List<?>) value) array.add(writePart(many.element(), element));
            return array;
        }
        if (codec instanceof Shape.Struct<?> struct) {
            ObjectNode object = NODES.objectNode();
            for (Shape.Field<Object> field : ((Shape.Struct<Object>) struct).fields())
                object.set(field.name(), writePart(field.codec(), field.getter().apply(value)));
            return object;
        }
        Shape.Mapped<?, Object> mapped = (Shape.Mapped<?, Object>) codec;
        return writePart(mapped.sentAs(), mapped.encode().apply(value));
    }

    private static Object readField(String name, Codec<?> codec, JsonNode json) {
        try {
            return readPart(codec, json);
        } catch (BadValueException e) {
            throw e.within(name);
        }
    }

    @SuppressWarnings("unchecked") // As above.
    private static Object readPart(Codec<?> codec, JsonNode json) {
        if (codec instanceof Shape.Mapped<?, ?> mapped)
            return ((Shape.Mapped<Object, ?>) mapped).decode().apply(readPart(mapped.sentAs(), json));
        if (codec instanceof Shape.Maybe<?> maybe)
            return json.isNull() || json.isMissingNode()
                    ? Optional.empty()
                    : Optional.of(readPart(maybe.value(), json));
        if (codec instanceof Shape.Range)
            return expect(json.canConvertToExactIntegral() && json.canConvertToInt(), "a whole number", json)
                    .intValue();
        if (codec instanceof Shape.Real)
            return expect(json.isNumber(), "a number", json).doubleValue();
        if (codec instanceof Shape.Bool)
            return expect(json.isBoolean(), "true or false", json).booleanValue();
        if (codec instanceof Shape.Text)
            return expect(json.isTextual(), "text", json).textValue();
        if (codec instanceof Shape.Choice<?> choice) {
            int index = json.isTextual() ? choice.names().indexOf(json.textValue()) : -1;
            expect(index >= 0, "one of " + String.join(", ", choice.names()), json);
            return choice.values().get(index);
        }
        if (codec instanceof Shape.Many<?> many)
            return expect(json.isArray(), "a list", json)
                    .valueStream()
                    .map(element -> readPart(many.element(), element))
                    .toList();
        return readStruct((Shape.Struct<?>) codec, expect(json.isObject(), "a record", json));
    }

    private static Object readStruct(Shape.Struct<?> struct, JsonNode json) {
        List<String> names = struct.fields().stream().map(Shape.Field::name).toList();
        json.fieldNames().forEachRemaining(name -> {
            if (!names.contains(name)) throw new BadValueException(name, "the record has no such field");
        });
        return struct.build()
                .apply(struct.fields().stream()
                        .map(field -> readField(field.name(), field.codec(), json.path(field.name())))
                        .toArray());
    }

    private static JsonNode expect(boolean holds, String wanted, JsonNode json) {
        if (holds) return json;
        if (json.isMissingNode()) throw new BadValueException("", "a value is missing");
        throw new BadValueException("", (json.isContainerNode() ? "it" : json) + " is not " + wanted);
    }
}
