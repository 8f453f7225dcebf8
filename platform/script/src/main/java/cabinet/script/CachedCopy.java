package cabinet.script;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value in the world, with the frozen copy that scripts read. The copy is made once, and is native JavaScript, so
 * reading its fields does not cross into Java.
 */
final class CachedCopy<T> {
    final T value;
    private @Nullable Object copy;

    CachedCopy(T value) {
        this.value = value;
    }

    CachedCopy(T value, Object copy) {
        this.value = value;
        this.copy = copy;
    }

    Object copy(Function<T, Object> make) {
        if (copy == null) copy = make.apply(value);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CachedCopy<?> cached && value.equals(cached.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }
}
