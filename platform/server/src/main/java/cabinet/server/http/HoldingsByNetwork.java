package cabinet.server.http;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What each network holds, oldest first. Not thread-safe. */
final class HoldingsByNetwork<T> {
    private final Map<String, Set<T>> held = new HashMap<>();
    private final Map<T, String> networks = new HashMap<>();

    /** Makes it the newest of this network, whoever held it before. */
    void put(String network, T thing) {
        remove(thing);
        networks.put(thing, network);
        held.computeIfAbsent(network, first -> new LinkedHashSet<>()).add(thing);
    }

    void remove(T thing) {
        String network = networks.remove(thing);
        if (network == null) return;
        Set<T> things = of(network);
        things.remove(thing);
        if (things.isEmpty()) held.remove(network);
    }

    Set<T> of(String network) {
        return held.getOrDefault(network, Set.of());
    }

    Set<T> ofLargest() {
        return Collections.max(held.values(), Comparator.comparingInt(Set::size));
    }

    int size() {
        return networks.size();
    }
}
