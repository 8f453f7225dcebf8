package cabinet.engine.rules;

import cabinet.api.Audience;
import cabinet.api.Component;
import cabinet.api.Shape;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** A component that says where an entity is, and how to read it. */
public record Position(Component<?> component, Audience.Axes<?> axes) {
    /** Reads a numeric field. A record, so that positions made from one codec are equal. */
    private record FieldReader<T>(Shape.Field<T> field) implements ToDoubleFunction<T> {
        @Override
        public double applyAsDouble(T value) {
            return ((Number) field.getter().apply(value)).doubleValue();
        }
    }

    /** The position in the fields x and y, if the component has them. */
    public static <T> Optional<Position> in(Component<T> component) {
        if (!(component.codec() instanceof Shape.Struct<T> record)) return Optional.empty();
        return reader(record, "x")
                .flatMap(x -> reader(record, "y").map(y -> new Position(component, new Audience.Axes<>(x, y))));
    }

    /** The same, or an error that names the part of the API that needs it. */
    public static Position of(Component<?> component, String user) {
        return in(component)
                .orElseThrow(() -> new IllegalArgumentException(
                        user + " needs \"" + component.name() + "\" to be a record with the numbers x and y"));
    }

    public double x(Object value) {
        return read(axes.x(), value);
    }

    public double y(Object value) {
        return read(axes.y(), value);
    }

    /** Whether the game gave functions of its own, which may read more than the value. */
    public boolean hasOwnAxes() {
        return !(axes.x() instanceof FieldReader);
    }

    @SuppressWarnings("unchecked") // Audience.within ties the axes to the component's type.
    private static <T> double read(ToDoubleFunction<T> axis, Object value) {
        return axis.applyAsDouble((T) value);
    }

    private static <T> Optional<FieldReader<T>> reader(Shape.Struct<T> record, String name) {
        return record.fields().stream()
                .filter(field -> field.name().equals(name) && Checks.isNumber(field.codec()))
                .findFirst()
                .map(FieldReader::new);
    }
}
