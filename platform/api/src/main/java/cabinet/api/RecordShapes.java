package cabinet.api;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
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
        Arguments.require(
                Arguments.given(type, "the record class of Codec.of").isRecord(),
                type.getName() + " is not a Java record; make it one (in Kotlin, with @JvmRecord), or use codec.map");
        RecordComponent[] parts = type.getRecordComponents();
        if (parts.length != codecs.size()) {
            throw new IllegalArgumentException("%s has %d fields but was given %d codecs; give one for each, in order"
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
        Class<?> type = part.getDeclaringRecord();
        String name = type.getSimpleName() + "." + part.getName();
        Arguments.given(codec, "the codec of " + name);
        Class<?> declared = MethodType.methodType(part.getType()).wrap().returnType();
        Class<?> given = valueType(codec).orElse(declared);
        if (!declared.isAssignableFrom(given)) {
            throw new IllegalArgumentException(
                    "%s is of type %s but its codec is for %s; change either, or check the codecs' order"
                            .formatted(name, part.getType().getSimpleName(), given.getSimpleName()));
        }
        Method accessor = opened(part.getAccessor());
        Object[] noArguments = {};
        return new Shape.Field<>(part.getName(), codec, value -> {
            try {
                return accessor.invoke(value, noArguments);
            } catch (IllegalArgumentException anotherClass) {
                throw new IllegalArgumentException(
                        "the codec of %s was given a %s; check the order of the codecs around it"
                                .formatted(
                                        type.getSimpleName(), value.getClass().getSimpleName()));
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
        if (codec instanceof Shape.Choice<?> choice)
            return Optional.of(choice.values().get(0).getClass());
        if (codec instanceof Shape.Reference<?> reference) return Optional.of(reference.type());
        return Optional.empty();
    }

    private static <R extends Record> Constructor<R> canonicalConstructor(Class<R> type) {
        try {
            return opened(type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new)));
        } catch (NoSuchMethodException e) {
            throw unwrapped(e);
        }
    }

    private static <E extends Executable> E opened(E member) {
        Class<?> type = member.getDeclaringClass();
        Arguments.require(
                member.trySetAccessible(),
                "%s is closed to Cabinet by its module; add \"opens %s;\" to module-info.java, or use codec.map"
                        .formatted(type.getName(), type.getPackageName()));
        return member;
    }

    private static RuntimeException unwrapped(ReflectiveOperationException e) {
        if (e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException own) return own;
        return new IllegalStateException(e);
    }
}
