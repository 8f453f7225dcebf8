package cabinet.engine.match;

import cabinet.api.Component;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.Position;
import cabinet.engine.rules.Reach;
import cabinet.engine.sim.Column;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds a {@code within} that measures from a component that players never get, and so sends nothing. A live match
 * cannot tell that from players who are yet to be placed, so only matches that try a game out are checked.
 */
final class BlindAudiences {
    private BlindAudiences() {}

    static void refuse(GameWorld world) {
        Stream.concat(
                        world.rules.channels().stream().map(Channel::reach),
                        world.rules.events().stream().map(Game.Announced::reach))
                .map(Reach::range)
                .filter(range -> range != null && !range.namesViewpoint())
                .forEach(range -> refuse(world, range.position.component()));
    }

    private static void refuse(GameWorld world, Component<?> seen) {
        List<Column> positions = world.columns().stream()
                .filter(column -> Position.in(column.component).isPresent())
                .toList();
        Column measured = positions.stream()
                .filter(column -> column.component.equals(seen))
                .findFirst()
                .orElse(null);
        if (measured == null || world.present().stream().anyMatch(player -> everHad(player, measured))) return;
        if (world.entities().stream().noneMatch(entity -> everHad(entity, measured))) return;
        for (Column other : positions) {
            if (world.present().stream().anyMatch(player -> everHad(player, other))) {
                throw blind(seen, "add .from(\"%s\") to measure from that".formatted(other.component.name()));
            }
        }
        if (world.entities().stream().anyMatch(entity -> entity.ownerOrNull() != null && everHad(entity, measured))) {
            throw blind(seen, "keep one on each player, beside that of what they spawned");
        }
    }

    private static boolean everHad(WorldEntity entity, Column column) {
        return entity.slot(column.index) != null;
    }

    private static IllegalStateException blind(Component<?> seen, String advice) {
        return new IllegalStateException(
                "within measures from each player's \"%1$s\", and no player has one, so nothing is near; %2$s, or .from(\"%1$s\") if players get it later"
                        .formatted(seen.name(), advice));
    }
}
