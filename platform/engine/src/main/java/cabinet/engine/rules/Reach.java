package cabinet.engine.rules;

import cabinet.api.Audience;
import cabinet.api.Delivery;
import cabinet.api.Entity;
import cabinet.api.Player;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Who may see a system's records or an event. This is the one place that decides it, for viewers and bots. */
public final class Reach implements Delivery {
    private Audience audience = Audience.EVERYONE;
    private @Nullable SightRange range;
    private boolean spectators;
    private boolean screens;

    @Override
    public Delivery to(Audience narrower) {
        audience = Checks.given(narrower, "the audience");
        range = narrower instanceof Audience.Within within ? new SightRange(within) : null;
        return this;
    }

    @Override
    public Delivery andSpectators() {
        spectators = true;
        return this;
    }

    @Override
    public Delivery andScreens() {
        screens = true;
        return this;
    }

    /** Whether the game has said that screens see this, as they do anyway what everyone does. */
    public boolean namesScreens() {
        return screens || audience == Audience.SCREENS;
    }

    public Audience audience() {
        return audience;
    }

    /** Null unless the audience is {@code within}. */
    public @Nullable SightRange range() {
        return range;
    }

    /** Whether the audience must be listed for each entity, since owners, targets and teams do not tell it. */
    public boolean isListed() {
        return !(audience instanceof Audience.Indexed);
    }

    public boolean includesSpectators() {
        return spectators || audience == Audience.EVERYONE;
    }

    /** As a schema names the audience. To a client, {@code within} is a kind of {@code where}. */
    public String label() {
        return audience instanceof Audience.Indexed indexed ? indexed.name().toLowerCase(Locale.ROOT) : "where";
    }

    /**
     * Whether a player may see something about an entity. A predicate is the game's own code.
     *
     * @param target the player's
     * @param owner the entity's
     */
    public boolean admits(Player player, @Nullable Player target, Entity entity, @Nullable Player owner) {
        if (audience == Audience.EVERYONE) return true;
        if (audience instanceof Audience.Where where) return where.sees().test(player, entity);
        if (range != null) return owner == player || range.reaches(player, entity);
        if (owner == null || audience == Audience.SCREENS) return false;
        if (audience == Audience.TEAM) return owner.team() == player.team();
        return owner == player || (audience == Audience.TARGETERS && target == owner);
    }
}
