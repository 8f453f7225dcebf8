package cabinet.script;

import cabinet.api.Audience;
import cabinet.api.Component;
import cabinet.api.Priority;
import cabinet.api.Shape;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.graalvm.polyglot.Value;

/** What the module {@code "cabinet"} exports from Java: codecs, priorities and audiences. */
final class Library {
    static final Members<Script> MEMBERS = new Members<Script>("export")
            .method("range", (script, in) -> Types.range(in.whole(0), in.whole(1)))
            .method("real", (script, in) -> Types.real(in.number(0), in.number(1)))
            .method("bool", (script, in) -> Types.bool())
            .method("text", (script, in) -> Types.text(in.whole(0)))
            .method("choice", (script, in) -> Types.choice(List.of(in.textsFrom(0))))
            .method("optional", (script, in) -> Types.optional(script.types.of(in.get(0))))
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
            .method("within", (script, in) -> within(script, in.number(0), in.text(1)))
            .chained("log", (script, in) -> script.log(in.text(0)));

    /** An audience, made when it is used: a module's constant may name a component before that is declared. */
    private record Later(Supplier<Audience> audience) {}

    private Library() {}

    static Audience audience(Value value) {
        if (value.isHostObject() && value.asHostObject() instanceof Later later) return later.audience.get();
        throw Expect.not("to", "an audience, such as OWNER or where(test)", value);
    }

    private static Later where(Script script, Value test) {
        return new Later(() -> Audience.where((player, entity) -> {
            Value answer = script.call(test, script.holders.of(player), script.holders.of(entity));
            if (!answer.isBoolean()) throw Expect.not("where", "a test that returns true or false", answer);
            return answer.asBoolean();
        }));
    }

    private static Later within(Script script, double distance, String name) {
        return new Later(() -> {
            Component<Object> position = script.components.get(name).key();
            return Audience.within(distance, position, coordinate(position, "x"), coordinate(position, "y"));
        });
    }

    private static ToDoubleFunction<Object> coordinate(Component<Object> position, String axis) {
        if (position.codec() instanceof Shape.Struct<Object> record) {
            for (Shape.Field<Object> field : record.fields()) {
                boolean numeric = field.codec() instanceof Shape.Range || field.codec() instanceof Shape.Real;
                if (numeric && field.name().equals(axis))
                    return value -> ((Number) field.getter().apply(value)).doubleValue();
            }
        }
        throw new ScriptException("within needs \"" + position.name() + "\" to be a record with the numbers x and y");
    }
}
