package cabinet.script;

import cabinet.api.Audience;
import cabinet.api.Component;
import cabinet.api.Priority;
import java.util.List;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;

/** What the module {@code "cabinet"} exports from Java: codecs, priorities and audiences. */
final class CabinetModule {
    static final Members<Script> MEMBERS = new Members<Script>("export")
            .method("range", (script, in) -> ScriptCodecs.range(in.whole(0), in.whole(1)))
            .method("real", (script, in) -> ScriptCodecs.real(in.number(0), in.number(1)))
            .method("bool", (script, in) -> ScriptCodecs.bool())
            .method("text", (script, in) -> ScriptCodecs.text(in.whole(0)))
            .method("choice", (script, in) -> ScriptCodecs.choice(List.of(in.textsFrom(0))))
            .method("optional", (script, in) -> ScriptCodecs.optional(script.types.of(in.get(0))))
            .method("list", (script, in) -> script.types.list(in.whole(0), script.types.of(in.get(1))))
            .method("entity", (script, in) -> script.types.entity())
            .method("player", (script, in) -> script.types.player())
            .method("grid", (script, in) -> script.types.grid(in.whole(0), in.whole(1), in.whole(2)))
            .method("map", (script, in) -> script.types.map(script.types.of(in.get(0)), in.function(1), in.function(2)))
            .property("HIGH", script -> Priority.HIGH.everyTicks())
            .property("MEDIUM", script -> Priority.MEDIUM.everyTicks())
            .property("LOW", script -> Priority.LOW.everyTicks())
            .property("EVERYONE", script -> new Later(() -> Audience.EVERYONE))
            .property("OWNER", script -> new Later(() -> Audience.OWNER))
            .property("TEAM", script -> new Later(() -> Audience.TEAM))
            .property("TARGETERS", script -> new Later(() -> Audience.TARGETERS))
            .method("where", (script, in) -> where(script, in.function(0)))
            .method("within", CabinetModule::within)
            .chained("log", (script, in) -> script.log(in.text(0)));

    /** An audience, made when it is used: a module's constant may name a component before that is declared. */
    private record Later(Supplier<? extends Audience> audience) {}

    private CabinetModule() {}

    static Audience audience(Value value) {
        if (value.isHostObject() && value.asHostObject() instanceof Later later) return later.audience.get();
        if (value.isProxyObject()
                && value.asProxyObject() instanceof Members.Proxy<?> proxy
                && proxy.target instanceof Later later) {
            return later.audience.get();
        }
        throw Expect.not("to", "an audience, such as OWNER or where(test)", value);
    }

    private static Later where(Script script, Value test) {
        return new Later(() -> Audience.where((player, entity) -> {
            Value answer = script.call(test, script.proxies.of(player), script.proxies.of(entity));
            if (!answer.isBoolean()) throw Expect.not("where", "a test that returns true or false", answer);
            return answer.asBoolean();
        }));
    }

    private static Object within(Script script, CallArguments in) {
        in.require(
                in.count() == 2 && (in.get(0).isNumber() || in.get(0).isString()),
                "within(500, \"position\") or within(\"sight\", \"position\")");
        String position = in.text(1);
        if (in.get(0).isString()) {
            String sight = in.text(0);
            return withFrom(
                    script, () -> Audience.within(asNumber(script.component(sight)), script.component(position)));
        }
        double distance = in.number(0);
        return withFrom(script, () -> Audience.within(distance, script.component(position)));
    }

    private static Object withFrom(Script script, Supplier<Audience.Within> within) {
        return new Members<Later>("member of within")
                .method("from", (later, in) -> {
                    String viewpoint = in.onlyText();
                    return new Later(() -> within.get().from(script.component(viewpoint)));
                })
                .of(new Later(within));
    }

    @SuppressWarnings("unchecked") // The engine refuses a sight whose codec is not a number's.
    private static Component<Number> asNumber(Component<?> component) {
        return (Component<Number>) component;
    }
}
