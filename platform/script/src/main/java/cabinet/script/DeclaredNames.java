package cabinet.script;

import cabinet.api.Codec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The components, inputs, commands, events or options of a script, which names them where Java has constants. */
final class DeclaredNames<K> {
    /** The API's constant for a name, and how its values cross. */
    record Entry<K>(String name, K key, ScriptCodec type) {
        Object fromScript(Value value) {
            return type.fromScript(name, value);
        }
    }

    private final String kind;
    private final Map<String, Entry<K>> entries = new LinkedHashMap<>();

    DeclaredNames(String kind) {
        this.kind = kind;
    }

    Entry<K> add(String name, ScriptCodec type, BiFunction<String, Codec<Object>, K> make) {
        Entry<K> entry = new Entry<>(name, make.apply(name, type.codec()), type);
        if (entries.putIfAbsent(name, entry) != null) {
            throw new ScriptException("the " + kind + " name \"" + name + "\" is taken; give each its own");
        }
        return entry;
    }

    Entry<K> get(String name) {
        Entry<K> entry = entries.get(name);
        if (entry == null) throw Expect.unknown(kind, name, names());
        return entry;
    }

    @Nullable
    Entry<K> find(String name) {
        return entries.get(name);
    }

    Set<String> names() {
        return entries.keySet();
    }
}
