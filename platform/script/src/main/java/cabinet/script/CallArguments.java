package cabinet.script;

import java.time.Duration;
import java.util.Arrays;
import org.graalvm.polyglot.Value;

/** What a script passed to a function of the API. Each getter refuses a value of the wrong type. */
final class CallArguments {
    private final String function;
    private final Value[] values;

    CallArguments(String function, Value[] values) {
        this.function = function;
        this.values = values;
    }

    int count() {
        return values.length;
    }

    Value get(int index) {
        if (index >= values.length) throw new ScriptException(function + " needs argument " + (index + 1));
        return values[index];
    }

    /** The only argument. More are refused if they look meant, unlike the index that an array's {@code map} adds. */
    Value only() {
        if (values.length > 1 && !values[1].isNumber()) {
            throw new ScriptException(function + " takes one argument, not " + values.length);
        }
        return get(0);
    }

    String onlyText() {
        return Expect.text(function, only());
    }

    /** For a function whose arguments are easily confused. */
    void require(boolean condition, String example) {
        if (!condition) throw new ScriptException(function + " is called as in " + example);
    }

    int whole(int index) {
        return Expect.whole(function, get(index));
    }

    double number(int index) {
        return Expect.number(function, get(index));
    }

    Duration seconds(int index) {
        return Duration.ofMillis(Math.round(1000 * number(index)));
    }

    String text(int index) {
        return Expect.text(function, get(index));
    }

    String[] textsFrom(int index) {
        return Arrays.stream(values)
                .skip(index)
                .map(value -> Expect.text(function, value))
                .toArray(String[]::new);
    }

    Value function(int index) {
        return Expect.function(function, get(index));
    }
}
