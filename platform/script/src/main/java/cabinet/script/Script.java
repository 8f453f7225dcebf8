package cabinet.script;

import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Rules;
import java.util.Arrays;
import java.util.Objects;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a script, good for one match: its sandbox, and the names it has declared. */
final class Script {
    private static final Logger LOG = LoggerFactory.getLogger(Script.class);
    private static final int MAX_LOGGED_CHARACTERS = 1_000_000;

    final DeclaredNames<Component<Object>> components = new DeclaredNames<>("component");
    final DeclaredNames<Input<Object>> inputs = new DeclaredNames<>("input");
    final DeclaredNames<Command<Object>> commands = new DeclaredNames<>("command");
    final DeclaredNames<Event<Object>> events = new DeclaredNames<>("event");
    final DeclaredNames<Option<Object>> roomOptions = new DeclaredNames<>("room option");
    final DeclaredNames<Option<Object>> playerOptions = new DeclaredNames<>("player option");
    final WorldProxies proxies = new WorldProxies(this);
    final ScriptCodecs types = new ScriptCodecs(this);

    private final Sandbox sandbox;
    private @Nullable Value runtime;
    private long logged;

    Script(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    void define(String entry, Rules rules) {
        runtime = sandbox.boot(CabinetModule.MEMBERS.of(this));
        Value define = sandbox.load(entry).getMember("default");
        if (define == null || !define.canExecute()) {
            throw new ScriptException(entry + " must have: export default function define(rules) { ... }");
        }
        call(define, ScriptRules.MEMBERS.of(new ScriptRules(this, rules)));
        sandbox.defined();
    }

    /** Calls one of the script's functions. */
    Value call(Value function, @Nullable Object... arguments) {
        return sandbox.run(() -> function.execute(arguments));
    }

    /** A function of {@code runtime.js}. */
    Value runtime(String name) {
        return Objects.requireNonNull(runtime).getMember(name);
    }

    Value array(@Nullable Object[] items) {
        return runtime("array").execute(items);
    }

    void log(String line) {
        if (logged > MAX_LOGGED_CHARACTERS || proxies.isRerun()) return;
        logged += line.length() + 1;
        if (logged > MAX_LOGGED_CHARACTERS) LOG.warn("this match has logged too much; the rest is dropped");
        else LOG.info("{}", line.replaceAll("\\p{Cntrl}", " "));
    }

    Component<Object> component(String name) {
        return components.get(name).key();
    }

    /** Those that the arguments name, from this one on. */
    Component<?>[] components(CallArguments in, int first) {
        Component<?>[] named = new Component<?>[Math.max(0, in.count() - first)];
        Arrays.setAll(named, i -> component(in.text(first + i)));
        return named;
    }
}
