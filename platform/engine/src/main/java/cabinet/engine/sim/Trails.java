package cabinet.engine.sim;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Spot;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where entities were in the last few ticks, for the positions that the game rewinds. */
final class Trails {
    /** @param extraTicks how much further back a client shows it, since it is not sent in every tick */
    private record Trail(Position position, int extraTicks, List<Map<Entity, Object>> byTick) {}

    private final GameWorld world;
    private final List<Trail> trails = new ArrayList<>();

    Trails(GameWorld world) {
        this.world = world;
        Game rules = world.rules;
        // A script keeps its own.
        if (rules.remote().engine().isPresent()) return;
        for (Position position : rules.rewinds().positions()) {
            int extra = rules.channels().stream()
                    .filter(sent -> sent.component().equals(position.component()))
                    .mapToInt(sent -> sent.everyTicks() - 1)
                    .sum();
            int kept = rules.rewinds().ticksAt(rules.tickRate()) + extra + 1;
            trails.add(new Trail(
                    position,
                    extra,
                    Stream.<Map<Entity, Object>>generate(HashMap::new)
                            .limit(kept)
                            .toList()));
        }
    }

    /** At the end of a tick. */
    void record() {
        for (Trail trail : trails) {
            Map<Entity, Object> now = trail.byTick.get(world.tick() % trail.byTick.size());
            now.clear();
            for (Entity entity : world.with(trail.position.component()))
                now.put(entity, entity.get(trail.position.component()));
        }
    }

    /** @param lagTicks null for what a client predicts, and so shows where it is now */
    Optional<Spot> find(Entity entity, Component<?> position, @Nullable Double lagTicks) {
        Trail trail = trails.stream()
                .filter(each -> each.position.component().equals(position))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("\"" + position.name() + "\" is not declared by rules.rewinds"));
        double when = lagTicks == null ? world.tick() : Math.max(1, world.tick() - lagTicks - trail.extraTicks);
        int tick = (int) when;
        Object from = valueAt(trail, entity, tick);
        if (from == null || !entity.exists()) return Optional.empty();
        Object to = Objects.requireNonNullElse(valueAt(trail, entity, tick + 1), from);
        Position read = trail.position;
        double part = when - tick;
        return Optional.of(new Spot(
                read.x(from) + (read.x(to) - read.x(from)) * part, read.y(from) + (read.y(to) - read.y(from)) * part));
    }

    private @Nullable Object valueAt(Trail trail, Entity entity, int tick) {
        if (tick < world.tick())
            return trail.byTick.get(tick % trail.byTick.size()).get(entity);
        return entity.has(trail.position.component()) ? entity.get(trail.position.component()) : null;
    }
}
