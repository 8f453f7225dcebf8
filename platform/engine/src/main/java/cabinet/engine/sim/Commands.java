package cabinet.engine.sim;

import cabinet.api.Codec;
import cabinet.engine.rules.Game;
import cabinet.wire.Decoder;
import cabinet.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands of people and bots, waiting for the next tick. */
final class Commands {
    /** Kept as bytes, so that a reference is looked up when its command runs, after those before it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Waiting<T>(WorldPlayer player, Game.Handled<T> handled, byte[] value) {}

    private final GameWorld world;
    private final Decoder.Entities entities;
    private final List<Waiting<?>> waiting = new ArrayList<>();

    Commands(GameWorld world) {
        this.world = world;
        this.entities = world::find;
    }

    void add(WorldPlayer player, Game.Handled<?> handled, byte[] value) {
        waiting.add(new Waiting<>(player, handled, value));
    }

    void run() {
        for (int i = 0; i < waiting.size(); i++) run(waiting.get(i));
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

    private <T> void run(Waiting<T> command) {
        if (!command.player.exists()) return;
        T value = decodeOrNull(command.handled.command().codec(), WireReader.of(command.value));
        if (value != null) command.handled.handler().handle(world, command.player, value);
    }
}
