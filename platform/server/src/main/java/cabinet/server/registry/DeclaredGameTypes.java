package cabinet.server.registry;

import cabinet.engine.rules.GameInfo;
import cabinet.server.json.Json;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a version's game types declared when it was installed. It is kept as JSON, so that the lobby can offer them
 * without loading their code. A newer Cabinet may know more of a game type than the one that wrote it.
 *
 * @param gameTypes in the plugin's own order; empty only if the JSON cannot be read
 */
record DeclaredGameTypes(JsonNode json, List<GameInfo> gameTypes) {
    private static final ObjectMapper READER = Json.MAPPER.copy();

    static {
        READER.configOverride(List.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
    }

    static DeclaredGameTypes parse(String text) {
        try {
            JsonNode json = READER.readTree(text);
            List<GameInfo> gameTypes = List.of(READER.treeToValue(json, GameInfo[].class));
            if (gameTypes.stream().allMatch(info -> info.id() != null)) return new DeclaredGameTypes(json, gameTypes);
        } catch (JsonProcessingException | RuntimeException unreadable) {
            // Shown as the reason why the version is disabled.
        }
        return new DeclaredGameTypes(READER.createArrayNode(), List.of());
    }

    List<String> ids() {
        return gameTypes.stream().map(GameInfo::id).toList();
    }

    /** As it was written, so that its URL always has the same bytes. */
    Optional<String> schema(String gameType) {
        return Optional.ofNullable(json.get(ids().indexOf(gameType)))
                .map(info -> info.get("schema").toString());
    }

    /** Whether the game type at this index still declares all that it did. */
    boolean agreesWith(int index, GameInfo now) {
        try {
            // Through text, as the stored one went, so that each number has the same type in both.
            return isKept(json.get(index), READER.readTree(Json.write(now)));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fields that only one side knows are left out of it. */
    private static boolean isKept(JsonNode then, JsonNode now) {
        if (then.isObject() && now.isObject()) {
            return then.propertyStream()
                    .filter(field -> now.has(field.getKey()))
                    .allMatch(field -> isKept(field.getValue(), now.get(field.getKey())));
        }
        if (then.isArray() && now.isArray() && then.size() == now.size()) {
            return IntStream.range(0, then.size()).allMatch(i -> isKept(then.get(i), now.get(i)));
        }
        return then.equals(now);
    }
}
