package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Shape;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The strings in plain values. */
public final class Texts {
    private Texts() {}

    public static boolean areIn(JsonNode codec) {
        return codec.findValuesAsText("type").contains("string");
    }

    /** Goes by the codec, because an enum's value is a string too, and must stay as it is. */
    public static Object replace(Codec<?> codec, Object value, UnaryOperator<String> change) {
        if (codec instanceof Shape.Text) return change.apply((String) value);
        if (codec instanceof Shape.Maybe<?> maybe)
            return ((Optional<?>) value).map(present -> replace(maybe.value(), present, change));
        if (codec instanceof Shape.Many<?> many)
            return ((List<?>) value)
                    .stream().map(each -> replace(many.element(), each, change)).toList();
        if (!(codec instanceof Shape.Struct<?> struct)) return value;
        Map<Object, Object> fields = new HashMap<>((Map<?, ?>) value);
        for (Shape.Field<?> field : struct.fields())
            fields.computeIfPresent(field.name(), (name, old) -> replace(field.codec(), old, change));
        return fields;
    }
}
