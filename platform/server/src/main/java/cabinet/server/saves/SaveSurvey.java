package cabinet.server.saves;

import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.SavedField;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Counts how one version's fields go with the data that people already have. */
final class SaveSurvey {
    private final GameInfo game;
    private int people;

    private final ObjectNode initial = JsonNodeFactory.instance.objectNode();

    // By field, or by a path such as stats.wins.
    private final Map<String, Integer> undeclared = new TreeMap<>();
    private final Map<String, Integer> lacking = new TreeMap<>();
    private final Map<String, Integer> unreadable = new TreeMap<>();
    private final Map<String, String> firstObjection = new HashMap<>();

    SaveSurvey(GameInfo game) {
        this.game = game;
        game.saves().forEach(field -> initial.set(field.name(), field.initial()));
    }

    void add(ObjectNode data) {
        if (data.isEmpty()) return;
        people++;
        compare("", data, initial);
        for (SavedField field : game.saves()) {
            field.objectionTo(field.valueIn(data)).ifPresent(objection -> {
                unreadable.merge(field.name(), 1, Integer::sum);
                firstObjection.putIfAbsent(field.name(), objection);
            });
        }
    }

    /** Empty if nobody has any. */
    Optional<String> findings() {
        if (people == 0) return Optional.empty();
        List<String> notes = new ArrayList<>();
        unreadable.forEach((name, holders) -> notes.add(
                "%s cannot be read for %s (%s), who cannot join until a version can; widen its codec, or give it a new name"
                        .formatted(name, count(holders), firstObjection.get(name))));
        lacking.forEach((path, without) -> {
            if (without == people) notes.add("nobody has written " + path + " yet");
        });
        undeclared.forEach((path, holders) -> notes.add(path + " is not declared, and is kept for " + count(holders)));
        return Optional.of("%s has saved data of %s: %s"
                .formatted(
                        game.id(),
                        count(people),
                        notes.isEmpty() ? "all of it can be read" : String.join("; ", notes)));
    }

    private void compare(String path, JsonNode stored, JsonNode declared) {
        stored.forEachEntry((name, value) -> {
            if (!declared.has(name)) undeclared.merge(path + name, 1, Integer::sum);
            else if (value.isObject() && declared.get(name).isObject())
                compare(path + name + ".", value, declared.get(name));
        });
        declared.fieldNames().forEachRemaining(name -> {
            if (!stored.has(name)) lacking.merge(path + name, 1, Integer::sum);
        });
    }

    private static String count(int people) {
        return people + (people == 1 ? " player" : " players");
    }
}
