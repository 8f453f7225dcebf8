package cabinet.wire;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.util.List;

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
        List<Accepted> commands) {

    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    public record SentComponent(
            String name,
            int system,
            int function,
            int everyTicks,
            String audience,
            boolean spectators,
            JsonNode codec) {}

    public record SentEvent(String name, String audience, boolean spectators, JsonNode codec) {}

    /** An input or a command. */
    public record Accepted(String name, JsonNode codec) {}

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
}
