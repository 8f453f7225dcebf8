package cabinet.server.play;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.GameType;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Priority;
import cabinet.api.Rules;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** The game types of a real plugin jar that {@link Arcade} packs and installs. Each echoes what its players hold. */
public final class TestGames {
    static final Input<Integer> NUMBER = Input.of("number", Codec.range(0, 99), 0);
    static final Command<Boolean> END = Command.of("end", Codec.bool());
    static final Component<Integer> ECHO = Component.of("echo", Codec.range(0, 99));
    static final Component<Integer> SECRET = Component.of("secret", Codec.range(0, 99));
    static final Component<String> BULK = Component.of("bulk", Codec.text(1000));
    static final Option<Integer> BONUS = Option.of("bonus", "Bonus", Codec.range(0, 9), 0);

    private TestGames() {}

    static Rules echoing(Rules rules, String id) {
        rules.named(id, id).accepts(NUMBER).roomOption(BONUS).onCommand(END, (world, player, value) -> world.end());
        rules.onJoin((world, player) -> player.set(ECHO, 0).set(SECRET, world.option(BONUS)));
        rules.system("echo", world -> world.players().forEach(player -> player.set(ECHO, player.input(NUMBER))))
                .sends(Priority.HIGH, ECHO);
        rules.system("secret", world -> {}).sends(Priority.HIGH, SECRET).to(Audience.OWNER);
        return rules.ranking(Comparator.comparing(player -> -player.get(ECHO)));
    }

    /** Starts as soon as two have connected. */
    public static final class Duel implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "duel").players(2, 2);
        }
    }

    /** Two a side, with bots, open to latecomers. A team scores what its players hold. The highest bonus starts it. */
    public static final class Doubles implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "doubles").players(2, 4).teams("Red", "Blue").howToPlay("A bonus of {bonus} for {you}.");
            rules.bots(random -> (world, me, controls) -> {})
                    .life()
                    .botsFillTo(4)
                    .joinsMidMatch();
            rules.whileWaiting((world, ticks) -> {
                if (world.option(BONUS) == 9) world.start();
            });
            rules.teamScore((world, team) -> world.players().stream()
                    .filter(player -> player.team() == team)
                    .mapToInt(player -> player.get(ECHO))
                    .sum());
        }
    }

    /** Has chat and a shared screen, which starts it. */
    public static final class Party implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "party").players(2, 8).chat(Audience.EVERYONE);
            rules.secretRoomOption(Option.of("words", "Words", Codec.text(100), ""));
            rules.onChat((world, speaker, text) -> text.equals("psst") ? Optional.of(List.of()) : Optional.empty());
            rules.whileWaiting((world, ticks) -> world.set(ECHO, world.option(BONUS)));
            rules.onScreenCommand(Command.of("go", Codec.bool()), (world, yes) -> world.start());
        }
    }

    /** Keeps waiting. */
    public static final class Crowd implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "crowd").players(2, 99).life().fillsFor(Duration.ofMinutes(10));
        }
    }

    /** Takes a game ID for each player. */
    public static final class Solo implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "solo").players(1, 1).ticksPerSecond(10).life().lastsAtMost(Duration.ofMinutes(5));
        }
    }

    /** Drops a client after one silent tick. */
    public static final class Twitchy implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "twitchy").players(1, 1).ticksPerSecond(10).inputTimeout(1);
        }
    }

    /** Sends over a megabyte a second. */
    public static final class Torrent implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "torrent")
                    .players(1, 1)
                    .ticksPerSecond(120)
                    .bytesPerTick(12_000)
                    .inputTimeout(30_000);
            rules.life().lastsAtMost(Duration.ofMinutes(2));
            rules.onStart(world -> {
                for (int i = 0; i < 11; i++) world.spawn().set(BULK, "");
            });
            rules.system(
                            "bulk",
                            world -> world.with(BULK)
                                    .forEach(entity -> entity.set(BULK, "x".repeat(990) + world.tick())))
                    .sends(Priority.HIGH, BULK);
        }
    }

    /** With a certain player in it, each tick takes over a second. */
    public static final class Sluggish implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "sluggish").players(1, 1);
            rules.system("dawdle", world -> {
                if (world.players().stream().anyMatch(player -> player.name().equals("Slowpoke")))
                    LockSupport.parkNanos(1_100_000_000);
            });
        }
    }

    /** Crashes on a certain player, with their name in the message. */
    public static final class Gossip implements GameType {
        @Override
        public void define(Rules rules) {
            echoing(rules, "gossip").players(1, 1).onJoin((world, player) -> {
                if (player.name().equals("Regret")) throw new IllegalStateException(player.name() + " has no cards");
            });
        }
    }
}
