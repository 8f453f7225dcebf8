package cabinet.script.mirror;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Grid;
import cabinet.api.Player;
import cabinet.api.Saved;
import cabinet.api.Shape;
import cabinet.engine.rules.RemoteWorld;
import cabinet.wire.Decoder;
import cabinet.wire.MalformedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats the edits of one reply in the mirror, through the API that a game in Java would use. */
final class RealmEdits {
    private static final List<ExchangeCode> CODES = List.of(ExchangeCode.values());

    private final ScriptWorld world;
    private final RemoteWorld.Mirror mirror;
    private final NumberReader in;
    private @Nullable Entity recalled;

    RealmEdits(ScriptWorld world, NumberReader in) {
        this.world = world;
        this.mirror = world.mirror();
        this.in = in;
    }

    /** Stops where the answer begins. */
    @SuppressWarnings("EnumOrdinal") // The ordinal is what goes over the pipe.
    void repeatAll() {
        while (true) {
            ExchangeCode code = CODES.get(in.whole(0, ExchangeCode.ANSWER.ordinal()));
            int id = in.whole(0, Integer.MAX_VALUE);
            int detail = in.whole(0, Integer.MAX_VALUE);
            if (code == ExchangeCode.ANSWER) return;
            repeat(code, id, detail);
        }
    }

    private void repeat(ExchangeCode code, int id, int detail) {
        switch (code) {
            case SET -> set(entity(id), Decoder.pick(world.parts.components, detail));
            case REMOVE -> entity(id).remove(Decoder.pick(world.parts.components, detail));
            case SPAWN -> {
                if (id == 0) mirror.spawn();
                else player(id).spawn();
            }
            case DESPAWN -> entity(id).despawn();
            case EMIT -> emit(entity(id), Decoder.pick(world.parts.events, detail));
            case SET_TEAM -> player(id).setTeam(detail);
            case SET_TARGET -> player(id).setTarget(detail == 0 ? null : player(detail));
            case SAVE -> save(player(id), Decoder.pick(world.parts.saves, detail));
            case RECALL -> recalled = mirror.recall(id, detail == 0 ? null : player(detail));
            case MARK_OUT -> player(id).markOut();
            case DISMISS -> player(id).dismiss(in.text(ScriptWorld.MAX_LINE_UNITS));
            case SET_CLOSED -> {
                if (detail == 1) mirror.closeToNewcomers();
                else mirror.openToNewcomers();
            }
            case SAY -> {
                if (id == 0) mirror.say(in.text(ScriptWorld.MAX_LINE_UNITS));
                else player(id).tell(in.text(ScriptWorld.MAX_LINE_UNITS));
            }
            case WISH_TO_START -> mirror.start();
            case END -> mirror.end();
            default -> throw new MalformedException("an edit is the host's own");
        }
    }

    private void set(Entity entity, Component<Object> component) {
        if ((Object) component.codec() instanceof Shape.Cells cells) {
            entity.set(component, in.grid(cells, entity.has(component) ? (Grid) entity.get(component) : null));
        } else {
            entity.set(component, in.value(component.codec()));
        }
    }

    private void save(Player player, Saved<Object> field) {
        player.setSaved(field, in.value(field.codec()));
    }

    private void emit(Entity entity, DeclaredParts.Announced announced) {
        Object value = in.value(announced.event().codec());
        if (world.parts.askedInRealm.get(announced.delivery()))
            world.answers.readSeers(announced.delivery(), entity.id(), in);
        entity.emit(announced.event(), value);
    }

    private Entity entity(int id) {
        Entity entity = mirror.entity(id);
        if (entity != null) return entity;
        if (recalled != null && recalled.id() == id) return recalled;
        throw new MalformedException("there is no entity " + id);
    }

    private Player player(int id) {
        if (mirror.entity(id) instanceof Player player) return player;
        throw new MalformedException("there is no player " + id);
    }
}
