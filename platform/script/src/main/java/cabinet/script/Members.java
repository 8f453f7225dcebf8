package cabinet.script;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** The properties and methods that a script sees on a Java object. Any other name is an error, never undefined. */
final class Members<T> {
    /** What JavaScript itself looks for on any object, and must be allowed to miss. */
    private static final Set<String> PROBED = Set.of("then", "toJSON", "valueOf", "toString");

    private final String kind;
    private final Map<String, Function<Proxy<T>, @Nullable Object>> getters = new LinkedHashMap<>();

    Members(String kind) {
        this.kind = kind;
    }

    Members<T> including(Members<T> others) {
        getters.putAll(others.getters);
        return this;
    }

    Members<T> property(String name, Function<T, @Nullable Object> getter) {
        getters.put(name, proxy -> getter.apply(proxy.target));
        return this;
    }

    Members<T> method(String name, BiFunction<T, CallArguments, @Nullable Object> body) {
        getters.put(name, proxy ->
                (ProxyExecutable) values -> body.apply(proxy.target, new CallArguments(name, values)));
        return this;
    }

    /** A method that returns its own object, so that calls chain. */
    Members<T> chained(String name, BiConsumer<T, CallArguments> body) {
        getters.put(name, proxy -> (ProxyExecutable) values -> {
            body.accept(proxy.target, new CallArguments(name, values));
            return proxy;
        });
        return this;
    }

    Set<String> names() {
        return getters.keySet();
    }

    Proxy<T> of(T target) {
        return new Proxy<>(this, target);
    }

    /** One object, as a script sees it. */
    static class Proxy<T> implements ProxyObject {
        final T target;
        final Members<T> members;

        Proxy(Members<T> members, T target) {
            this.members = members;
            this.target = target;
        }

        @Override
        public @Nullable Object getMember(String name) {
            Function<Proxy<T>, @Nullable Object> getter = members.getters.get(name);
            if (getter == null) throw Expect.unknown(members.kind, name, members.names());
            return getter.apply(this);
        }

        @Override
        public void putMember(String name, Value value) {
            throw new ScriptException("\"" + name + "\" cannot be assigned");
        }

        @Override
        public final boolean hasMember(String name) {
            return !PROBED.contains(name) || members.getters.containsKey(name);
        }

        @Override
        public Object getMemberKeys() {
            return ProxyArray.fromArray();
        }
    }
}
