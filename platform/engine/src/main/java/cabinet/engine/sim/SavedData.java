package cabinet.engine.sim;

import cabinet.api.Saved;
import cabinet.engine.rules.SavedField;
import cabinet.wire.ValueJson;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The saved values of a match's players, and which of them have changed. The seats of one person share theirs. */
final class SavedData {
    /** One person's, or one bot's. */
    static final class Values {
        private final @Nullable String identity;
        /** By field, as the game has them and as JSON. */
        private final Object[] own;

        private final JsonNode[] json;
        private final List<WorldPlayer> holders = new ArrayList<>(1);
        private JsonNode loaded = JsonNodeFactory.instance.objectNode();

        private Values(@Nullable String identity, int fields) {
            this.identity = identity;
            this.own = new Object[fields];
            this.json = new JsonNode[fields];
        }
    }

    private final GameWorld world;
    private final List<Saved<?>> fields;
    private final List<SavedField> described;
    private final Map<String, Values> byIdentity = new HashMap<>();

    /** By identity: the fields that were written, as they are to be stored. */
    private final Map<String, ObjectNode> changes = new LinkedHashMap<>();

    SavedData(GameWorld world) {
        this.world = world;
        this.fields = world.rules.saves();
        this.described = world.rules.info().saves();
    }

    Values of(@Nullable String identity) {
        return identity == null || fields.isEmpty()
                ? initial(identity)
                : byIdentity.computeIfAbsent(identity, this::initial);
    }

    void load(String identity, JsonNode data) {
        Values values = of(identity);
        fill(values, data);
        changes.remove(identity);
        values.holders.stream()
                .filter(player -> player.equals(world.entity(player.id())))
                .findFirst()
                .ifPresent(this::tellRemote);
    }

    boolean has(String identity) {
        return byIdentity.containsKey(identity);
    }

    /** A player of theirs whom the game still holds keeps the values, but saves no more. */
    void unload(String identity) {
        byIdentity.remove(identity);
        changes.remove(identity);
    }

    void forgot(WorldPlayer player) {
        player.saved.holders.remove(player);
    }

    void added(WorldPlayer player) {
        player.saved.holders.add(player);
        tellRemote(player);
    }

    private void tellRemote(WorldPlayer player) {
        for (int i = 0; i < fields.size(); i++) world.remote.saved(player, i, player.saved.own[i]);
    }

    /** A test may ask for a script's field by a constant of its own. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // The value was read by that very constant's codec.
    <T> T get(Values values, Saved<T> field) {
        int index = indexOf(field);
        return fields.get(index) == field
                ? (T) values.own[index]
                : ValueJson.read(field.name(), field.codec(), values.json[index]);
    }

    <T> void set(WorldPlayer player, Saved<T> field, T value) {
        int index = indexOf(field);
        Values values = player.saved;
        JsonNode json = ValueJson.write(field.name(), field.codec(), value);
        if (json.equals(values.json[index])) return;
        put(values, index, json);
        world.checksum.add(player.id(), json.hashCode() + index);
        world.remote.saved(player, index, values.own[index]);
        if (values.identity == null || !values.equals(byIdentity.get(values.identity))) return;
        changes.computeIfAbsent(values.identity, first -> JsonNodeFactory.instance.objectNode())
                .set(field.name(), described.get(index).keepingTheRest(json, values.loaded));
    }

    void takeChanges(BiConsumer<String, ObjectNode> taker) {
        if (changes.isEmpty()) return;
        changes.forEach(taker);
        changes.clear();
    }

    void addTo(StateHash hash, WorldPlayer player) {
        for (JsonNode json : player.saved.json) hash.add(json.hashCode());
    }

    private Values initial(@Nullable String identity) {
        Values values = new Values(identity, fields.size());
        fill(values, values.loaded);
        return values;
    }

    private void fill(Values values, JsonNode data) {
        values.loaded = data;
        for (int i = 0; i < fields.size(); i++) put(values, i, described.get(i).valueIn(data));
    }

    /** The game gets a copy, so that a list which it goes on changing is not taken for saved. */
    private void put(Values values, int index, JsonNode json) {
        Saved<?> field = fields.get(index);
        values.own[index] = ValueJson.read(field.name(), field.codec(), json);
        values.json[index] = json;
    }

    private int indexOf(Saved<?> field) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(field.name())) return i;
        }
        throw new IllegalArgumentException("the saved field \"" + field.name() + "\" is not declared by rules.saves");
    }
}
