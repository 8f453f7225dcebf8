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
final class Types {
    private final Script script;

    /** The last grid that crossed. The engine knows a grid by its class, so it cannot be a {@link Twin}. */
    private static final class LastGrid {
        @Nullable
        Twin<Grid> twin;
    }

    Types(Script script) {
        this.script = script;
    }

    /** A codec as a script writes it: one made here, or for a record an object of them. */
    Type of(Value codec) {
        if (codec.isHostObject() && codec.asHostObject() instanceof Type type) return type;
        if (codec.canExecute()) throw new ScriptException("a codec is made by a call, as in bool(), not bool");
        return record(Expect.object("a codec", codec));
    }

    static Type range(int min, int max) {
        return Type.of(
                Codec.range(min, max),
                (where, value) -> {
                    int number = Expect.whole(where, value);
                    if (number < min || number > max) throw Expect.not(where, min + " to " + max, value);
                    return number;
                },
                number -> number);
    }

    static Type real(double min, double max) {
        return Type.of(
                Codec.real(min, max),
                (where, value) -> {
                    double number = Expect.number(where, value);
                    if (number < min || number > max) throw Expect.not(where, min + " to " + max, value);
                    return number;
                },
                number -> number);
    }

    static Type bool() {
        return Type.of(
                Codec.bool(),
                (where, value) -> {
                    if (!value.isBoolean()) throw Expect.not(where, "true or false", value);
                    return value.asBoolean();
                },
                flag -> flag);
    }

    static Type text(int maxBytes) {
        return Type.of(
                Codec.text(maxBytes),
                (where, value) -> {
                    String text = Expect.text(where, value);
                    if (text.getBytes(UTF_8).length > maxBytes) throw Expect.not(where, maxBytes + " bytes", value);
                    return text;
                },
                text -> text);
    }

    static Type choice(List<String> names) {
        return Type.of(
                new Shape.Choice<>(names, names),
                (where, value) -> {
                    String name = Expect.text(where, value);
                    if (!names.contains(name)) throw Expect.not(where, "one of " + String.join(", ", names), value);
                    return name;
                },
                name -> name);
    }

    static Type optional(Type present) {
        return Type.of(
                Codec.optional(present.codec()),
                (where, value) -> value.isNull() ? Optional.empty() : Optional.of(present.fromScript(where, value)),
                optional -> optional.isPresent() ? present.toScript(optional.get()) : null);
    }

    Type list(int maxSize, Type element) {
        return Type.of(
                Codec.list(maxSize, element.codec()).map(Twin::new, twin -> twin.value),
                (where, value) -> {
                    if (!value.hasArrayElements() || value.getArraySize() > maxSize) {
                        throw Expect.not(where, "an array of up to " + maxSize, value);
                    }
                    return new Twin<>(IntStream.range(0, (int) value.getArraySize())
                            .mapToObj(i -> element.fromScript(where, value.getArrayElement(i)))
                            .toList());
                },
                twin -> twin.copy(items ->
                        script.array(items.stream().map(element::toScript).toArray())));
    }

    Type entity() {
        return Type.of(
                Codec.entity(), (where, value) -> Holders.unwrap(where, Entity.class, value), script.holders::of);
    }

    Type player() {
        return Type.of(
                Codec.player(), (where, value) -> Holders.unwrap(where, Player.class, value), script.holders::of);
    }

    /** A grid crosses as a string with a character for each cell, which takes one call and cannot be changed. */
    Type grid(int width, int height, int max) {
        LastGrid last = new LastGrid();
        return Type.of(
                Codec.grid(width, height, max),
                (where, value) -> {
                    Value cells = script.runtime("cellsOf").execute(value, width, height);
                    if (!cells.isString()) throw Expect.not(where, "a Grid of " + width + " by " + height, value);
                    String text = cells.asString();
                    if (text.chars().anyMatch(cell -> cell > max)) throw Expect.not(where, "cells up to " + max, value);
                    Grid grid = Grid.of(width, height, (x, y) -> text.charAt(y * width + x));
                    last.twin = new Twin<>(grid, value);
                    return grid;
                },
                grid -> {
                    if (last.twin == null || !last.twin.value.equals(grid)) last.twin = new Twin<>(grid);
                    return last.twin.copy(this::copyOf);
                });
    }

    Type map(Type sentAs, Value decode, Value encode) {
        return Type.of(
                sentAs.codec()
                        .map(sent -> new Twin<>(sent, script.call(decode, sentAs.toScript(sent))), twin -> twin.value),
                (where, value) -> new Twin<>(sentAs.fromScript(where, encode.execute(value))),
                twin -> twin.copy(sent -> decode.execute(sentAs.toScript(sent))));
    }

    private Type record(Value codecs) {
        List<String> names = List.copyOf(codecs.getMemberKeys());
        List<Type> types =
                names.stream().map(name -> of(codecs.getMember(name))).toList();
        List<Shape.Field<Twin<List<Object>>>> fields = IntStream.range(0, names.size())
                .mapToObj(i -> new Shape.Field<Twin<List<Object>>>(
                        names.get(i), types.get(i).codec(), twin -> twin.value.get(i)))
                .toList();
        Value recordType = script.runtime("recordType").execute(names.toArray());
        Value make = recordType.getMember("make");
        Value fieldsOf = recordType.getMember("fieldsOf");
        return Type.of(
                new Shape.Struct<>(fields, values -> new Twin<>(List.of(values))),
                (where, value) -> {
                    Value given = fieldsOf.execute(value, where);
                    List<Object> values = new ArrayList<>(names.size());
                    for (int i = 0; i < names.size(); i++) {
                        values.add(types.get(i).fromScript(where + "." + names.get(i), given.getArrayElement(i)));
                    }
                    return new Twin<>(values);
                },
                twin -> twin.copy(values -> {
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
