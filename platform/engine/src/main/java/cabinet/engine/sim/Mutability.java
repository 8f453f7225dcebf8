package cabinet.engine.sim;

import cabinet.api.Codec;
import cabinet.api.Shape;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells which values a game could change in place, without a write that the world would notice. Copying or freezing
 * them instead would break a game that keeps a list and goes on using it. In doubt, a value counts as mutable.
 */
final class Mutability {
    /** Whatever is nested deeper, or refers to itself, is not looked into. */
    private static final int MAX_DEPTH = 16;

    /** Never changed, whatever their fields: grids, entities (sent as IDs) and the JDK's scalars. */
    private static final Pattern IMMUTABLE =
            Pattern.compile("cabinet\\.(api|engine)\\..*|java\\.(time|math)\\..*|java\\.lang\\.String");

    /** What {@code List.of}, {@code List.copyOf} and {@code Stream.toList} make. */
    private static final List<Class<?>> IMMUTABLE_LISTS =
            List.of(List.of().getClass(), List.of(0).getClass());

    /** A class's instances are all mutable, or each is as mutable as what it has in these final fields. */
    private record Layout(boolean mutable, List<Field> parts) {}

    private static final Layout MUTABLE = new Layout(true, List.of());

    /** Each layout is kept by its class, so none pins a plugin. */
    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            try {
                return layoutOf(type);
            } catch (LinkageError aFieldsClassIsMissing) {
                return MUTABLE;
            }
        }
    };

    private Mutability() {}

    /** False if no value of the codec can be mutable, so that none need be looked at. */
    static boolean allowsMutable(Codec<?> codec) {
        if (codec instanceof Shape.Maybe<?> maybe) return allowsMutable(maybe.value());
        if (codec instanceof Shape.Struct<?> struct) {
            return struct.fields().stream().anyMatch(field -> allowsMutable(field.codec()));
        }
        return codec instanceof Shape.Many || codec instanceof Shape.Mapped;
    }

    static boolean refersToEntities(Codec<?> codec) {
        if (codec instanceof Shape.Maybe<?> maybe) return refersToEntities(maybe.value());
        if (codec instanceof Shape.Many<?> many) return refersToEntities(many.element());
        if (codec instanceof Shape.Mapped<?, ?> mapped) return refersToEntities(mapped.sentAs());
        if (codec instanceof Shape.Struct<?> struct) {
            return struct.fields().stream().anyMatch(field -> refersToEntities(field.codec()));
        }
        return codec instanceof Shape.Reference;
    }

    static boolean isMutable(Object value) {
        try {
            return isMutable(value, 0);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isMutable(@Nullable Object value, int depth) throws IllegalAccessException {
        if (value == null) return false;
        if (depth > MAX_DEPTH) return true;
        if (value instanceof Optional<?> optional) return isMutable(optional.orElse(null), depth + 1);
        if (IMMUTABLE_LISTS.contains(value.getClass())) {
            List<?> list = (List<?>) value;
            for (int i = 0; i < list.size(); i++) {
                if (isMutable(list.get(i), depth + 1)) return true;
            }
            return false;
        }
        Layout layout = LAYOUTS.get(value.getClass());
        for (int i = 0; i < layout.parts.size(); i++) {
            if (isMutable(layout.parts.get(i).get(value), depth + 1)) return true;
        }
        return layout.mutable;
    }

    private static Layout layoutOf(Class<?> type) {
        if (type.isArray()) return MUTABLE;
        List<Field> parts = new ArrayList<>();
        for (Class<?> each = type; each != null && !isAlwaysImmutable(each); each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) continue;
                if (!Modifier.isFinal(field.getModifiers())) return MUTABLE;
                if (isAlwaysImmutable(field.getType())) continue;
                if (!field.trySetAccessible()) return MUTABLE;
                parts.add(field);
            }
        }
        return new Layout(false, List.copyOf(parts));
    }

    private static boolean isAlwaysImmutable(Class<?> type) {
        return type.isPrimitive()
                || Enum.class.isAssignableFrom(type)
                || IMMUTABLE.matcher(type.getName()).matches();
    }
}
