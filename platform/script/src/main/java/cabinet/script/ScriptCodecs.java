package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.api.Codec;
import cabinet.api.Entity;
import cabinet.api.Grid;
import cabinet.api.Player;
import cabinet.api.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Makes a script's codecs. */
final class ScriptCodecs {
    private final Script script;

    /** The last grid that crossed. The engine knows a grid by its class, so it cannot be a {@link CachedCopy}. */
    private static final class LastGrid {
        @Nullable
        CachedCopy<Grid> cached;
    }

    ScriptCodecs(Script script) {
        this.script = script;
    }

    /** A codec as a script writes it: one made here, or for a record an object of them. */
    ScriptCodec of(Value codec) {
        if (codec.isHostObject() && codec.asHostObject() instanceof ScriptCodec type) return type;
        if (codec.canExecute()) throw new ScriptException("a codec is made by a call, as in bool(), not bool");
        return record(Expect.object("a codec", codec));
    }

    static ScriptCodec range(int min, int max) {
        return ScriptCodec.of(
                Codec.range(min, max),
                (where, value) -> {
                    int number = Expect.whole(where, value);
                    if (number < min || number > max) throw Expect.not(where, min + " to " + max, value);
                    return number;
                },
                number -> number);
    }

    static ScriptCodec real(double min, double max) {
        return ScriptCodec.of(
                Codec.real(min, max),
                (where, value) -> {
                    double number = Expect.number(where, value);
                    if (number < min || number > max) throw Expect.not(where, min + " to " + max, value);
                    return number;
                },
                number -> number);
    }

    static ScriptCodec bool() {
        return ScriptCodec.of(
                Codec.bool(),
                (where, value) -> {
                    if (!value.isBoolean()) throw Expect.not(where, "true or false", value);
                    return value.asBoolean();
                },
                flag -> flag);
    }

    static ScriptCodec text(int maxBytes) {
        return ScriptCodec.of(
                Codec.text(maxBytes),
                (where, value) -> {
                    String text = Expect.text(where, value);
                    if (text.getBytes(UTF_8).length > maxBytes) throw Expect.not(where, maxBytes + " bytes", value);
                    return text;
                },
                text -> text);
    }

    static ScriptCodec choice(List<String> names) {
        return ScriptCodec.of(
                new Shape.Choice<>(names, names),
                (where, value) -> {
                    String name = Expect.text(where, value);
                    if (!names.contains(name)) throw Expect.not(where, "one of " + String.join(", ", names), value);
                    return name;
                },
                name -> name);
    }

    static ScriptCodec optional(ScriptCodec present) {
        return ScriptCodec.of(
                Codec.optional(present.codec()),
                (where, value) -> value.isNull() ? Optional.empty() : Optional.of(present.fromScript(where, value)),
                optional -> optional.isPresent() ? present.toScript(optional.get()) : null);
    }

    ScriptCodec list(int maxSize, ScriptCodec element) {
        return ScriptCodec.of(
                Codec.list(maxSize, element.codec()).map(CachedCopy::new, cached -> cached.value),
                (where, value) -> {
                    if (!value.hasArrayElements() || value.getArraySize() > maxSize) {
                        throw Expect.not(where, "an array of up to " + maxSize, value);
                    }
                    return new CachedCopy<>(IntStream.range(0, (int) value.getArraySize())
                            .mapToObj(i -> element.fromScript(where, value.getArrayElement(i)))
                            .toList());
                },
                cached -> cached.copy(items ->
                        script.array(items.stream().map(element::toScript).toArray())));
    }

    ScriptCodec entity() {
        return ScriptCodec.of(
                Codec.entity(), (where, value) -> WorldProxies.unwrap(where, Entity.class, value), script.proxies::of);
    }

    ScriptCodec player() {
        return ScriptCodec.of(
                Codec.player(), (where, value) -> WorldProxies.unwrap(where, Player.class, value), script.proxies::of);
    }

    /** A grid crosses as a string with a character for each cell, which takes one call and cannot be changed. */
    ScriptCodec grid(int width, int height, int max) {
        LastGrid last = new LastGrid();
        return ScriptCodec.of(
                Codec.grid(width, height, max),
                (where, value) -> {
                    Value cells = script.runtime("cellsOf").execute(value, width, height);
                    if (!cells.isString()) throw Expect.not(where, "a Grid of " + width + " by " + height, value);
                    String text = cells.asString();
                    if (text.chars().anyMatch(cell -> cell > max)) throw Expect.not(where, "cells up to " + max, value);
                    Grid grid = Grid.of(width, height, (x, y) -> text.charAt(y * width + x));
                    last.cached = new CachedCopy<>(grid, value);
                    return grid;
                },
                grid -> {
                    if (last.cached == null || !last.cached.value.equals(grid)) last.cached = new CachedCopy<>(grid);
                    return last.cached.copy(this::copyOf);
                });
    }

    ScriptCodec map(ScriptCodec sentAs, Value decode, Value encode) {
        return ScriptCodec.of(
                sentAs.codec()
                        .map(
                                sent -> new CachedCopy<>(sent, script.call(decode, sentAs.toScript(sent))),
                                cached -> cached.value),
                (where, value) -> new CachedCopy<>(sentAs.fromScript(where, encode.execute(value))),
                cached -> cached.copy(sent -> decode.execute(sentAs.toScript(sent))));
    }

    private ScriptCodec record(Value codecs) {
        List<String> names = List.copyOf(codecs.getMemberKeys());
        List<ScriptCodec> types =
                names.stream().map(name -> of(codecs.getMember(name))).toList();
        List<Shape.Field<CachedCopy<List<Object>>>> fields = IntStream.range(0, names.size())
                .mapToObj(i -> new Shape.Field<CachedCopy<List<Object>>>(
                        names.get(i), types.get(i).codec(), cached -> cached.value.get(i)))
                .toList();
        Value recordType = script.runtime("recordType").execute(names.toArray());
        Value make = recordType.getMember("make");
        Value fieldsOf = recordType.getMember("fieldsOf");
        return ScriptCodec.of(
                new Shape.Struct<>(fields, values -> new CachedCopy<>(List.of(values))),
                (where, value) -> {
                    Value given = fieldsOf.execute(value, where);
                    List<Object> values = new ArrayList<>(names.size());
                    for (int i = 0; i < names.size(); i++) {
                        values.add(types.get(i).fromScript(where + "." + names.get(i), given.getArrayElement(i)));
                    }
                    return new CachedCopy<>(values);
                },
                cached -> cached.copy(values -> {
                    @Nullable Object[] copies = new Object[values.size()];
                    for (int i = 0; i < copies.length; i++)
                        copies[i] = types.get(i).toScript(values.get(i));
                    return make.execute(copies);
                }));
    }

    private Object copyOf(Grid grid) {
        StringBuilder cells = new StringBuilder();
        for (int y = 0; y < grid.height(); y++) {
            for (int x = 0; x < grid.width(); x++) cells.append((char) grid.get(x, y));
        }
        return script.runtime("gridOf").execute(grid.width(), cells.toString());
    }
}
