package cabinet.server.saves;

import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.SavedField;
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

    // By field.
    private final Map<String, Integer> held = new TreeMap<>();
    private final Map<String, Integer> unreadable = new HashMap<>();
    private final Map<String, String> firstObjection = new HashMap<>();

    SaveSurvey(GameInfo game) {
        this.game = game;
    }

    void add(ObjectNode data) {
        if (data.isEmpty()) return;
        people++;
        data.fieldNames().forEachRemaining(name -> held.merge(name, 1, Integer::sum));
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
        List<String> declared = game.saves().stream().map(SavedField::name).toList();
        for (String name : declared) {
            if (!held.containsKey(name)) notes.add(name + " begins at its initial value");
            if (!unreadable.containsKey(name)) continue;
            notes.add(
                    "%s cannot be read for %s (%s), who cannot join until a version can; widen its codec, or give it a new name"
                            .formatted(name, count(unreadable.get(name)), firstObjection.get(name)));
        }
        held.forEach((name, holders) -> {
            if (!declared.contains(name)) notes.add(name + " is not declared, and is kept for " + count(holders));
        });
        return Optional.of("%s has saved data of %s: %s"
                .formatted(
                        game.id(),
                        count(people),
                        notes.isEmpty() ? "all of it can be read" : String.join("; ", notes)));
    }

    private static String count(int people) {
        return people + (people == 1 ? " player" : " players");
    }
}
