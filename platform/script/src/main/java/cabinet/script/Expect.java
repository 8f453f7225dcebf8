package cabinet.script;

import cabinet.api.Holder;
import cabinet.api.World;
import java.util.Collection;
import org.graalvm.polyglot.Value;

/** Reads a script's values, or says what was wanted where. */
final class Expect {
    private static final int MAX_SHOWN_CHARACTERS = 60;

    private Expect() {}

    static double number(String where, Value value) {
        if (!value.fitsInDouble() || Double.isNaN(value.asDouble())) throw not(where, "a number", value);
        return value.asDouble();
    }

    /** By way of a double, since rounding a small negative number gives -0, which Graal does not count as an int. */
    static int whole(String where, Value value) {
        double number = number(where, value);
        if (number != (int) number) throw not(where, "a whole number", value);
        return (int) number;
    }

    static boolean bool(String where, Value value) {
        if (!value.isBoolean()) throw not(where, "true or false", value);
        return value.asBoolean();
    }

    static String text(String where, Value value) {
        if (!value.isString()) throw not(where, "a string", value);
        return value.asString();
    }

    static Value function(String where, Value value) {
        if (!value.canExecute()) throw not(where, "a function", value);
        return value;
    }

    static Value object(String where, Value value) {
        if (!value.hasMembers() || value.canExecute() || value.isString()) throw not(where, "an object", value);
        return value;
    }

    static ScriptException not(String where, String wanted, Value value) {
        String shown = describe(value);
        if (shown.length() > MAX_SHOWN_CHARACTERS) shown = shown.substring(0, MAX_SHOWN_CHARACTERS) + "...";
        return new ScriptException(where + " takes " + wanted + ", not " + shown);
    }

    private static String describe(Value value) {
        if (value.isString()) return '"' + value.asString() + '"';
        if (value.canExecute()) return "a function";
        if (value.isProxyObject()
                && value.asProxyObject() instanceof Members.Proxy<?> proxy
                && proxy.target instanceof Holder holder) {
            return holder instanceof World ? "the world" : holder.toString();
        }
        return value.isProxyObject() || value.isHostObject() ? "another part of the API" : value.toString();
    }

    static ScriptException unknown(String kind, String name, Collection<String> known) {
        String others = known.isEmpty() ? "none is declared" : "there are: " + String.join(", ", known);
        return new ScriptException("there is no " + kind + " \"" + name + "\"; " + others);
    }
}
