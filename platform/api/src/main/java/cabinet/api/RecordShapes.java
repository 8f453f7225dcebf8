package cabinet.api;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Turns a record class into a struct, by reflection. */
final class RecordShapes {
    private RecordShapes() {}

    static <R extends Record> Shape.Struct<R> of(Class<R> type, List<Codec<?>> codecs) {
        RecordComponent[] parts = type.getRecordComponents();
        if (parts.length != codecs.size()) {
            throw new IllegalArgumentException("%s has %d fields but was given %d codecs"
                    .formatted(type.getSimpleName(), parts.length, codecs.size()));
        }
        List<Shape.Field<R>> fields = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) fields.add(field(parts[i], codecs.get(i)));
        Constructor<R> constructor = canonicalConstructor(type);
        return new Shape.Struct<>(List.copyOf(fields), values -> {
            try {
                return constructor.newInstance(values);
            } catch (ReflectiveOperationException e) {
                throw unwrapped(e);
            }
        });
    }

    private static <R> Shape.Field<R> field(RecordComponent part, Codec<?> codec) {
        Class<?> declared = MethodType.methodType(part.getType()).wrap().returnType();
        Class<?> given = valueType(codec).orElse(declared);
        if (!declared.isAssignableFrom(given)) {
            throw new IllegalArgumentException("%s.%s is of type %s but its codec is for %s"
                    .formatted(
                            part.getDeclaringRecord().getSimpleName(),
                            part.getName(),
                            part.getType().getSimpleName(),
                            given.getSimpleName()));
        }
        Method accessor = part.getAccessor();
        accessor.setAccessible(true);
        Object[] noArguments = {};
        return new Shape.Field<>(part.getName(), codec, value -> {
            try {
                return accessor.invoke(value, noArguments);
            } catch (ReflectiveOperationException e) {
                throw unwrapped(e);
            }
        });
    }

    private static Optional<Class<?>> valueType(Codec<?> codec) {
        if (codec instanceof Shape.Range) return Optional.of(Integer.class);
        if (codec instanceof Shape.Real) return Optional.of(Double.class);
        if (codec instanceof Shape.Bool) return Optional.of(Boolean.class);
        if (codec instanceof Shape.Text) return Optional.of(String.class);
        if (codec instanceof Shape.Maybe) return Optional.of(Optional.class);
        if (codec instanceof Shape.Many) return Optional.of(List.class);
        if (codec instanceof Shape.Reference<?> reference) return Optional.of(reference.type());
        return Optional.empty();
    }

    private static <R extends Record> Constructor<R> canonicalConstructor(Class<R> type) {
        try {
            Constructor<R> constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw unwrapped(e);
        }
    }

    private static RuntimeException unwrapped(ReflectiveOperationException e) {
        if (e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException own) return own;
        return new IllegalStateException(e);
    }
}
