package cabinet.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Finds static fields that hold a container which can change. A field's type does not tell, so its value is read. */
final class StaticState extends ArchCondition<JavaField> {
    private static final List<Class<?>> CONTAINERS = List.of(
            Collection.class,
            Map.class,
            Cache.class,
            ThreadLocal.class,
            Appendable.class,
            Buffer.class,
            BitSet.class,
            RandomGenerator.class);

    StaticState() {
        super("hold nothing that can change");
    }

    @Override
    public void check(JavaField field, ConditionEvents events) {
        if (canChange(field.reflect()))
            events.add(SimpleConditionEvent.violated(field, field.getFullName() + " can change"));
    }

    private static boolean canChange(Field field) {
        if (field.isSynthetic()) return false;
        if (!Modifier.isFinal(field.getModifiers())) return true;
        // A file format's first bytes have no other form.
        if (field.getType() == byte[].class && field.getName().endsWith("MAGIC")) return false;
        Object value = Failable.call(() -> FieldUtils.readStaticField(field, true));
        if (value == null) return false;
        if (value.getClass().isArray()) return Array.getLength(value) > 0;
        String type = value.getClass().getName();
        if (type.startsWith("java.util.ImmutableCollections$")) return false;
        return type.startsWith("java.util.concurrent.atomic.")
                || CONTAINERS.stream().anyMatch(container -> container.isInstance(value));
    }
}
