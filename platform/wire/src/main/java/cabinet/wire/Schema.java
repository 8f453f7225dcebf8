package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Shape;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What clients and replays decode a game type by. It holds no class of the plugin. Codecs are {@link CodecJson}. */
public record Schema(
        String id,
        String name,
        int tickRate,
        List<String> teams,
        List<String> howToPlay,
        List<String> systems,
        List<SentComponent> components,
        List<SentEvent> events,
        List<Accepted> inputs,
        List<Accepted> commands,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Features features) {

    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    /** Whoever holds a schema can decode by it: one with a part missing or a codec unsound cannot be made. */
    public Schema {
        teams = List.copyOf(teams);
        howToPlay = List.copyOf(howToPlay);
        systems = List.copyOf(systems);
        components = List.copyOf(components);
        events = List.copyOf(events);
        inputs = List.copyOf(inputs);
        commands = List.copyOf(commands);
    }

    /** For a game type that has none of the {@link Features}. */
    public Schema(
            String id,
            String name,
            int tickRate,
            List<String> teams,
            List<String> howToPlay,
            List<String> systems,
            List<SentComponent> components,
            List<SentEvent> events,
            List<Accepted> inputs,
            List<Accepted> commands) {
        this(id, name, tickRate, teams, howToPlay, systems, components, events, inputs, commands, null);
    }

    /** What else a client must know of a game type. It is null for one that has none of it. */
    public record Features(boolean endless, boolean runsWhileWaiting, boolean screens, List<Accepted> screenCommands) {
        public static final Features NONE = new Features(false, false, false, List.of());
    }

    public record SentComponent(
            String name,
            int system,
            int function,
            int everyTicks,
            String audience,
            boolean spectators,
            JsonNode codec) {
        public SentComponent {
            check(name, codec);
        }
    }

    public record SentEvent(String name, String audience, boolean spectators, JsonNode codec) {
        public SentEvent {
            check(name, codec);
        }
    }

    /** An input or a command. */
    public record Accepted(String name, JsonNode codec) {
        public Accepted {
            check(name, codec);
        }
    }

    /** Throws {@link MalformedException} for text that is no schema. */
    public static Schema parse(String json) {
        try {
            Schema schema = JSON.readValue(json, Schema.class);
            if (schema == null) throw new MalformedException("not a schema: null");
            return schema;
        } catch (JsonProcessingException e) {
            throw new MalformedException("not a schema: " + e.getOriginalMessage());
        }
    }

    public String toJson() {
        try {
            return JSON.writeValueAsString(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void check(String name, JsonNode json) {
        Objects.requireNonNull(name, "a name is missing");
        Codec<?> codec = CodecJson.parse(json);
        if (!(codec instanceof Shape.Cells) && Sizes.maxBytes(codec) > Messages.MAX_LARGE_BYTES) {
            throw new IllegalArgumentException("\"" + name + "\" is too large");
        }
    }
}
