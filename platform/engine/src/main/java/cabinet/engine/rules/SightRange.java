package cabinet.engine.rules;

import cabinet.api.Audience;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Player;

/** How far a player sees and from where, as {@code within} declared it. */
public final class SightRange {
    /** Of the entities that are seen. */
    public final Position position;

    /** Of the players who see. */
    public final Position viewpoint;

    private final Audience.Within declared;

    SightRange(Audience.Within declared) {
        this.declared = declared;
        Component<?> seen = declared.position();
        Component<?> from = declared.viewpoint();
        this.position = declared.axes() == null ? Position.of(seen, "within") : new Position(seen, declared.axes());
        this.viewpoint = from == null || from.equals(seen) ? position : Position.of(from, "from");
        Checks.require(declared.distance() >= 0, "within takes a distance of 0 or more, not %s", declared.distance());
        Component<?> sight = declared.sight();
        if (sight != null) {
            Checks.require(
                    Checks.isNumber(sight.codec()),
                    "within needs the sight \"%s\" to be a range or a real",
                    sight.name());
        }
    }

    /** Whether the game said which component of a player to measure from. */
    public boolean namesViewpoint() {
        return declared.viewpoint() != null;
    }

    /** What the player sees, beside what they own. */
    public Circle around(Player player) {
        if (!player.has(viewpoint.component())) return Circle.NOWHERE;
        Object here = player.get(viewpoint.component());
        return Circle.around(viewpoint.x(here), viewpoint.y(here), distanceOf(player));
    }

    boolean reaches(Player player, Entity entity) {
        if (!entity.has(position.component())) return false;
        Object there = entity.get(position.component());
        return around(player).contains(position.x(there), position.y(there));
    }

    private double distanceOf(Player player) {
        Component<? extends Number> sight = declared.sight();
        if (sight == null) return declared.distance();
        if (player.has(sight)) return Math.max(0, player.get(sight).doubleValue());
        throw new IllegalArgumentException(
                "%s has \"%s\" but no \"%s\", which says how far they see; give a player both"
                        .formatted(player, viewpoint.component().name(), sight.name()));
    }
}
