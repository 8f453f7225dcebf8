package cabinet.engine.rules;

import cabinet.api.Codec;
import cabinet.api.Option;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An {@link Option} as the lobby sees it, with plain values: numbers, booleans and strings. */
public record Setting(
        String name,
        String label,
        JsonNode codec,
        @JsonProperty("default") Object defaultValue,
        boolean secret) {
    private static final Set<String> SCALARS = Set.of("int", "float", "bool", "string", "enum");

    static Setting of(Option<?> option, boolean secret) {
        JsonNode codec = CodecJson.describe(option.codec());
        Checks.require(
                SCALARS.contains(codec.path("type").asText()),
                "option \"%s\" must be a range, real, bool, text or choice",
                option.name());
        Object plain = convert(option.name(), option.codec(), option.defaultValue(), CodecJson.parse(codec));
        // A float's own digits, so that a default of 0.1 is not shown as 0.10000000149.
        if (plain instanceof Double real) plain = Double.valueOf(Float.toString(real.floatValue()));
        return new Setting(option.name(), option.label(), codec, plain, secret);
    }

    /** Checks what was chosen and adds the defaults. Throws {@link IllegalArgumentException} naming the fault. */
    public static Map<String, Object> complete(List<Setting> settings, Map<String, ?> chosen) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Setting setting : settings) {
            Object value = setting.valueIn(chosen);
            setting.check(value);
            values.put(setting.name, value);
        }
        for (String name : chosen.keySet()) {
            String known = values.isEmpty() ? "none" : String.join(", ", values.keySet());
            Checks.require(values.containsKey(name), "there is no option \"%s\"; the game has %s", name, known);
        }
        return values;
    }

    /** The same for what was chosen under another version: a value that no longer fits gives way to the default. */
    public static Map<String, Object> completeWithWhatFits(List<Setting> settings, Map<String, ?> chosen) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Setting setting : settings) {
            try {
                setting.check(setting.valueIn(chosen));
                values.put(setting.name, setting.valueIn(chosen));
            } catch (IllegalArgumentException e) {
                values.put(setting.name, setting.defaultValue);
            }
        }
        return values;
    }

    private void check(Object value) {
        Encoder.write("option " + name, CodecJson.parse(codec), value, new WireWriter());
    }

    /** The plain value that was chosen, unchecked, or else the default. */
    Object valueIn(Map<String, ?> chosen) {
        return chosen.containsKey(name) ? chosen.get(name) : defaultValue;
    }

    /** The option's own value for a plain one, or its default. */
    public static <T> T valueOf(Option<T> option, Map<String, ?> chosen) {
        Object plain = chosen.get(option.name());
        if (plain == null) return option.defaultValue();
        return convert(option.name(), CodecJson.plain(option.codec()), plain, option.codec());
    }

    private static <T> T convert(String name, Codec<?> from, Object value, Codec<T> to) {
        WireWriter bytes = new WireWriter();
        Encoder.write("option " + name, from, value, bytes);
        return Decoder.read(to, WireReader.of(bytes.toBytes()), Decoder.IDS);
    }
}
