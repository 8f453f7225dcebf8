package cabinet.engine.match;

import cabinet.api.Bot;
import cabinet.api.Codec;
import cabinet.api.Input;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.engine.rules.Game;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.RandomValues;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Stands in for a person in a game that has no bots: it holds valid input at random, so that things move. */
public final class RandomBot implements Bot {
    private static final double CHANGES_PER_SECOND = 3;

    private final Game game;
    private final RandomGenerator random;
    private final List<Codec<?>> plainCodecs;
    private final WireWriter bytes = new WireWriter();

    private RandomBot(Game game, RandomGenerator random) {
        this.game = game;
        this.random = random;
        this.plainCodecs = game.inputs().stream()
                .<Codec<?>>map(input -> CodecJson.plain(input.codec()))
                .toList();
    }

    /** The game with these bots, unless it has its own. */
    public static Game fill(Game game) {
        return game.bots() != null ? game : game.withBots(random -> new RandomBot(game, random));
    }

    @Override
    public void play(World world, Player me, Bot.Controls controls) {
        for (int i = 0; i < plainCodecs.size(); i++) {
            if (random.nextDouble() * game.tickRate() < CHANGES_PER_SECOND) {
                hold(game.inputs().get(i), plainCodecs.get(i), world, controls);
            }
        }
    }

    private <T> void hold(Input<T> input, Codec<?> plain, World world, Bot.Controls controls) {
        List<Player> players = world.players();
        RandomValues values = new RandomValues(
                random, type -> IntStream.range(0, players.size()).boxed().toList());
        Encoder.write(input.name(), plain, values.of(plain), bytes.clear());
        T value;
        try {
            value = Decoder.read(input.codec(), WireReader.of(bytes.toBytes()), (type, index) -> players.get(index));
        } catch (RuntimeException refusedByTheGame) {
            return;
        }
        controls.hold(input, value);
    }
}
