package cabinet.engine.sim;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Shape;
import cabinet.engine.rules.Checks;
import cabinet.wire.CodecJson;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Carries a value from one codec to another of the same shape. By way of their bytes, a real would be rounded. */
final class SameShape {
    private SameShape() {}

    static void require(Component<?> declared, Component<?> other) {
        var wanted = CodecJson.describe(declared.codec());
        Checks.require(
                wanted.equals(CodecJson.describe(other.codec())),
                "the script declares \"%s\" with another codec: %s",
                declared.name(),
                wanted);
    }

    @SuppressWarnings("unchecked") // A codec is given only values of its own type.
    static Object convert(Object value, Codec<?> from, Codec<?> to, GameWorld world) {
        if (from instanceof Shape.Mapped<?, ?> mapped)
            return convert(((Shape.Mapped<?, Object>) mapped).encode().apply(value), mapped.sentAs(), to, world);
        if (to instanceof Shape.Mapped<?, ?> mapped)
            return ((Shape.Mapped<Object, ?>) mapped).decode().apply(convert(value, from, mapped.sentAs(), world));
        if (from instanceof Shape.Choice<?> choice)
            return ((Shape.Choice<?>) to).values().get(choice.values().indexOf(value));
        if (from instanceof Shape.Maybe<?> maybe)
            return ((Optional<?>) value).map(it -> convert(it, maybe.value(), ((Shape.Maybe<?>) to).value(), world));
        if (from instanceof Shape.Many<?> many) {
            return ((List<?>) value)
                    .stream()
                            .map(it -> convert(it, many.element(), ((Shape.Many<?>) to).element(), world))
                            .toList();
        }
        if (from instanceof Shape.Struct<?> record)
            return convertFields(value, (Shape.Struct<Object>) record, (Shape.Struct<?>) to, world);
        if (from instanceof Shape.Reference<?> && value instanceof Integer id)
            return Objects.requireNonNullElseGet(world.entity(id), () -> world.recall(id, null));
        return value;
    }

    private static Object convertFields(Object value, Shape.Struct<Object> from, Shape.Struct<?> to, GameWorld world) {
        Object[] values = new Object[from.fields().size()];
        Arrays.setAll(values, i -> {
            Shape.Field<Object> field = from.fields().get(i);
            return convert(
                    field.getter().apply(value),
                    field.codec(),
                    to.fields().get(i).codec(),
                    world);
        });
        return to.build().apply(values);
    }
}
