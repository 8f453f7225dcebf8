package cabinet.engine;

import cabinet.api.Audience;
import cabinet.api.Delivery;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Who may see a system's records or an event. This is the one place that decides it, for viewers and bots. */
final class Reach implements Delivery {
    private Audience audience = Audience.EVERYONE;
    private boolean spectators;

    @Override
    public Delivery to(Audience narrower) {
        audience = Checks.given(narrower, "the audience");
        return this;
    }

    @Override
    public Delivery andSpectators() {
        spectators = true;
        return this;
    }

    Audience audience() {
        return audience;
    }

    boolean isPredicate() {
        return audience instanceof Audience.Where;
    }

    boolean includesSpectators() {
        return spectators || audience == Audience.EVERYONE;
    }

    String label() {
        return audience instanceof Audience.Indexed indexed ? indexed.name().toLowerCase(Locale.ROOT) : "where";
    }

    boolean isOpenTo(Viewer viewer) {
        return !viewer.isSpectator() || includesSpectators();
    }

    boolean admits(@Nullable WorldPlayer player, WorldEntity entity) {
        if (audience == Audience.EVERYONE) return true;
        if (player == null) return false;
        if (audience instanceof Audience.Where where) return entity.world.ask(where.sees(), player, entity);
        WorldPlayer owner = entity.ownerOrNull();
        if (owner == null) return false;
        if (audience == Audience.TEAM) return owner.team() == player.team();
        return owner == player || (audience == Audience.TARGETERS && player.target == owner);
    }
}
