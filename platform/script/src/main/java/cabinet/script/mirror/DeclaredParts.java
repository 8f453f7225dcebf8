package cabinet.script.mirror;

import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Option;
import cabinet.api.Saved;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a script has declared, in the order by which its realm names each part. */
final class DeclaredParts {
    /** An event, and the index of its delivery. */
    record Announced(Event<Object> event, int delivery) {}

    final List<Component<Object>> components = new ArrayList<>();
    final Map<String, Integer> componentIndexes = new HashMap<>();

    final List<Saved<Object>> saves = new ArrayList<>();
    final List<Announced> events = new ArrayList<>();
    final List<Option<Object>> roomOptions = new ArrayList<>();
    final List<Option<Object>> playerOptions = new ArrayList<>();

    /** By delivery: whether its audience is a {@code where}, which only the realm can answer. */
    final List<Boolean> askedInRealm = new ArrayList<>();

    int commands;
    int screenCommands;
    int systems;
    int statistics;
    int teams;
    boolean scoresTeams;
}
