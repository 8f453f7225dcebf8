package cabinet.server.bench;

import cabinet.client.Listener;
import cabinet.client.Replica;
import cabinet.client.ReplicaEntity;
import cabinet.client.Session;
import cabinet.wire.Schema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** The one client that decodes everything, and checks that it sees a live game and only its share of it. */
final class VerifyingClient implements Listener {
    /** Completes at the first right view of the running match. */
    final CompletableFuture<Void> playing = new CompletableFuture<>();

    private final InputSweep sweep;
    private final int players;
    private final Map<String, String> audiences = new HashMap<>();
    private final Map<String, Integer> changes = new TreeMap<>();
    private Map<Integer, Map<String, Object>> previous = Map.of();
    private int ticks;
    private int ticksInWindow;
    private int wrongViews;
    private boolean watchesTarget;

    VerifyingClient(Schema schema, int players) {
        this.sweep = new InputSweep(schema);
        this.players = players;
        for (Schema.SentComponent component : schema.components()) {
            if (component.system() > 0) audiences.put(component.name(), component.audience());
        }
    }

    @Override
    public void onTick(Session session) {
        sweep.value(ticks++)
                .ifPresent(value ->
                        session.controls().hold(session.schema().inputs().get(0).name(), value));
        Replica replica = session.replica();
        int me = replica.me().map(ReplicaEntity::id).orElse(-1);
        int target = replica.target().map(ReplicaEntity::id).orElse(-1);
        watchesTarget = target > 0 && audiences.containsValue("targeters");
        boolean wrong = people(replica) != players || !replica.phase().equals("running");
        Map<Integer, Map<String, Object>> current = new HashMap<>();
        for (ReplicaEntity entity : replica.entities()) {
            int owner = entity.owner() == 0 ? entity.id() : entity.owner();
            String whose = owner == me ? "own" : owner == target ? "target" : "other";
            current.put(entity.id(), Map.copyOf(entity.components()));
            for (var component : entity.components().entrySet()) {
                String audience = audiences.get(component.getKey());
                if (audience == null) continue;
                wrong |= (audience.equals("owner") && owner != me)
                        || (audience.equals("targeters") && whose.equals("other"));
                if (!component
                        .getValue()
                        .equals(previous.getOrDefault(entity.id(), Map.of()).get(component.getKey()))) {
                    changes.merge(whose + "." + component.getKey(), 1, Integer::sum);
                }
            }
        }
        previous = current;
        if (!wrong) playing.complete(null);
        else wrongViews++;
        ticksInWindow++;
    }

    /** Forgets the warm-up. */
    boolean reset() {
        wrongViews = 0;
        ticksInWindow = 0;
        changes.clear();
        return true;
    }

    /** Why the window does not count. A game without targets may stand still: it could be waiting for a turn. */
    Optional<String> complaint() {
        if (wrongViews > 0)
            return Optional.of("the decoding client had a wrong view in " + wrongViews + " ticks; did the match end?");
        if (ticksInWindow == 0 || (watchesTarget && !(saw("own.") && saw("target.")))) {
            return Optional.of("the decoding client saw no live game, only " + changes);
        }
        return Optional.empty();
    }

    /** How often each component changed, by whose it was. */
    Map<String, Integer> changes() {
        return new TreeMap<>(changes);
    }

    private boolean saw(String whose) {
        return changes.keySet().stream().anyMatch(key -> key.startsWith(whose));
    }

    private static long people(Replica replica) {
        return replica.with("player").stream()
                .filter(player -> !player.get("player", "status").equals("bot"))
                .count();
    }
}
