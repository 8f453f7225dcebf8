package cabinet.engine.match;

import cabinet.api.Component;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.Position;
import cabinet.engine.rules.SightRange;
import cabinet.engine.sim.Column;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a {@code within} under which nothing can be near. A live match cannot tell that from players or things that are
 * yet to be placed, so only matches that try a game out are checked.
 */
record BlindAudiences(GameWorld world) {
    /** Throws where the game has surely forgotten {@code from}, or has put the position on what players spawn. */
    void refuse() {
        ranges().filter(range -> !range.namesViewpoint() && hasBlindPlayers(range))
                .forEach(this::refuse);
    }

    /** Whatever else looks wrong, but may come right later in a match. */
    List<String> warnings() {
        Stream<String> ofPlayers = ranges().filter(this::hasBlindPlayers).map(BlindAudiences::noViewpoint);
        return Stream.concat(ofPlayers, world.rules.channels().stream().flatMap(this::unplaced))
                .distinct()
                .toList();
    }

    private void refuse(SightRange range) {
        Component<?> seen = range.position.component();
        // Only such a position can be given a from, by which a game that places its players late passes.
        if (Position.in(seen).isEmpty()) return;
        for (Column other : world.columns()) {
            if (Position.in(other.component).isPresent() && anyPlayerHad(other.component)) {
                throw refusal(range, "name their \"%s\" in from".formatted(other.component.name()));
            }
        }
        if (whoHad(seen).anyMatch(entity -> entity.ownerOrNull() != null)) {
            throw refusal(range, "keep one on each player, beside that of what they spawned");
        }
    }

    private Stream<String> unplaced(Channel channel) {
        SightRange range = channel.reach().range();
        if (range == null || whoHad(channel.component()).findAny().isEmpty()) return Stream.empty();
        Component<?> position = range.position.component();
        Set<WorldEntity> placed = whoHad(position).collect(Collectors.toSet());
        if (whoHad(channel.component()).anyMatch(placed::contains)) return Stream.empty();
        return Stream.of(
                "\"%s\" is sent within a distance of its entity's \"%s\", and none has both, so only owners get it"
                        .formatted(channel.component().name(), position.name()));
    }

    private Stream<SightRange> ranges() {
        return Stream.concat(
                        world.rules.channels().stream().map(Channel::reach),
                        world.rules.events().stream().map(Game.Announced::reach))
                .flatMap(reach -> Stream.ofNullable(reach.range()));
    }

    private boolean hasBlindPlayers(SightRange range) {
        return !anyPlayerHad(range.viewpoint.component())
                && whoHad(range.position.component()).findAny().isPresent();
    }

    private boolean anyPlayerHad(Component<?> component) {
        return whoHad(component).anyMatch(WorldPlayer.class::isInstance);
    }

    /** Of those that have not been despawned. A slot outlives its value. */
    private Stream<WorldEntity> whoHad(Component<?> component) {
        return world.columns().stream()
                .filter(column -> column.component.equals(component))
                .flatMap(column -> world.entities().stream().filter(entity -> entity.slot(column.index) != null));
    }

    private static String noViewpoint(SightRange range) {
        return "within measures from each player's \"%s\", and no player has one, so nothing is near"
                .formatted(range.viewpoint.component().name());
    }

    private static IllegalArgumentException refusal(SightRange range, String advice) {
        return new IllegalArgumentException("%s; %s, or if players get a \"%s\" later, name that in from"
                .formatted(
                        noViewpoint(range), advice, range.position.component().name()));
    }
}
