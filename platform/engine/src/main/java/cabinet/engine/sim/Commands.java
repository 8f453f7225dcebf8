package cabinet.engine.sim;

import cabinet.api.Codec;
import cabinet.engine.rules.Game;
import cabinet.wire.Decoder;
import cabinet.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands of people, bots and screens, waiting for the next tick. */
final class Commands {

    private final GameWorld world;
    private final Decoder.Entities entities;

    /** Each has its value as bytes, so that a reference is looked up when its command runs, after those before it. */
    private final List<Runnable> waiting = new ArrayList<>();

    Commands(GameWorld world) {
        this.world = world;
        this.entities = world::find;
    }

    <T> void add(WorldPlayer player, Game.Handled<T> handled, byte[] bytes) {
        waiting.add(() -> {
            T value = player.exists() ? decodeOrNull(handled.command().codec(), WireReader.of(bytes)) : null;
            if (value != null) handled.handler().handle(world, player, value);
        });
    }

    <T> void add(Game.ScreenHandled<T> handled, byte[] bytes) {
        waiting.add(() -> {
            T value = decodeOrNull(handled.command().codec(), WireReader.of(bytes));
            if (value != null) handled.handler().accept(world, value);
        });
    }

    void run() {
        for (int i = 0; i < waiting.size(); i++) waiting.get(i).run();
        waiting.clear();
    }

    /**
     * Decodes what a player sent. Null if it names a missing entity or the game's own constructor refuses it: a
     * player's input must never end the match.
     */
    <T> @Nullable T decodeOrNull(Codec<T> codec, WireReader in) {

        try {
            return Decoder.read(codec, in, entities);
        } catch (RuntimeException refused) {
            return null;
        }
    }
}
