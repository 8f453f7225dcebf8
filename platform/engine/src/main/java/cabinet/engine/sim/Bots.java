package cabinet.engine.sim;

import cabinet.api.Bot;
import cabinet.api.Command;
import cabinet.api.Input;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.Game;
import cabinet.wire.Encoder;
import cabinet.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;

/** The bots of a match: those that fill empty places and those that stand in for people. */
final class Bots {
    private final Commands commands;
    private final GameWorld world;
    private final SplittableRandom seeds;
    private final Map<WorldPlayer, BotPlayer> playing = new LinkedHashMap<>();
    private final WireWriter scratch = new WireWriter();

    Bots(GameWorld world, Commands commands, long seed) {
        this.world = world;
        this.commands = commands;
        // A stream apart from the world's, so that a bot's dice never shift the game's.
        this.seeds = new SplittableRandom(~seed);
    }

    void takeOver(WorldPlayer player) {
        if (world.rules.bots() == null) return;
        playing.put(player, new BotPlayer(player, new SeededRandom(seeds.split())));
        world.remote.botTookOver(player);
    }

    void release(WorldPlayer player) {
        if (playing.remove(player) != null) world.remote.botReleased(player);
    }

    void play() {
        if (playing.isEmpty()) return;
        try {
            for (BotPlayer each : playing.values()) {
                world.grant(each.access);
                each.bot.play(world, each.player, each);
            }
        } finally {
            world.grant(WorldAccess.GAME);
        }
    }

    void addTo(StateHash hash) {
        hash.add(playing.keySet());
        for (BotPlayer each : playing.values()) hash.add(each.random.fingerprint());
    }

    /** Holds a bot to the same codecs as a person. */
    private final class BotPlayer implements Bot.Controls {
        final WorldPlayer player;
        final SeededRandom random;
        final WorldAccess access;
        final Bot bot;

        BotPlayer(WorldPlayer player, SeededRandom random) {
            this.player = player;
            this.random = random;
            this.access = WorldAccess.ofBot(player, random);
            this.bot = Objects.requireNonNull(world.rules.bots()).apply(random);
            Checks.require(bot != null, "the factory of rules.bots returned null; have it return a Bot");
        }

        @Override
        public <T> void hold(Input<T> input, T value) {
            Encoder.write(input.name(), input.codec(), value, scratch.clear());
            player.hold(player.indexOf(input), value);
        }

        @Override
        public <T> void send(Command<T> command, T value) {
            Game.Handled<?> handled = world.rules.commands().stream()
                    .filter(declared -> declared.command().equals(command))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "command \"" + command.name() + "\" is not declared by rules.onCommand"));
            Encoder.write(command.name(), command.codec(), value, scratch.clear());
            commands.add(player, handled, scratch.toBytes());
        }
    }
}
