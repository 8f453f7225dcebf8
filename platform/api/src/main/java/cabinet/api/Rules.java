package cabinet.api;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;

/** Everything a game type declares. Only {@link #named} and {@link #players} are required. */
public interface Rules {
    /** The ID is lower-case letters, digits and hyphens; the name is what the lobby shows. */
    Rules named(String id, String name);

    /** Short lines, shown on one card while a match fills. A room option's name in braces stands for its value. */
    Rules howToPlay(String... lines);

    /** How many play in one match, at most 255. */
    Rules players(int min, int max);

    /** A joining player is put in the smallest team. In a private room people may choose. */
    Rules teams(String... names);

    /**
     * Gives each team, by its index, a score: the result then reads "Blue wins 3-2". Players take the place of their
     * team, highest score first, and {@link #ranking} only orders the lines within one.
     */
    Rules teamScore(ToIntBiFunction<World, Integer> score);

    /** From 1 to 120; 30 by default. */
    Rules ticksPerSecond(int rate);

    /** How many ticks a client may stay silent before it is dropped; three seconds' worth by default. */
    Rules inputTimeout(int ticks);

    /** How many bytes of records a viewer is sent in one tick; 2,400 by default. The most urgent go first. */
    Rules bytesPerTick(int budget);

    /** The browser module that draws the game: a file in the package's {@code view/} folder, which is public. */
    Rules view(String path);

    /** What the lobby shows of the game: an image in the {@code view/} folder, best four wide by three high. */
    Rules picture(String path);

    /** How a match fills, who may join it and how long it lasts. */
    Life life();

    /** A setting for the creator of a private room. Public matches use its default. */
    Rules roomOption(Option<?> option);

    /** The same, which only the creator and the rules can read, such as a list of words to guess. */
    Rules secretRoomOption(Option<?> option);

    /** A setting that each player may choose when joining. */
    Rules playerOption(Option<?> option);

    /** Keeps a value for each person from match to match. It is loaded before {@link #onJoin}, and only these rules write it. */
    Rules saves(Saved<?> field);

    /** Lets players hold this input. */
    Rules accepts(Input<?> input);

    /** Lets players send this command. Handlers run at the start of a tick, before timers and systems. */
    <T> Rules onCommand(Command<T> command, Command.Handler<T> handler);

    /** Lets a room's shared screen send this command. It runs in turn with the players'. */
    <T> Rules onScreenCommand(Command<T> command, BiConsumer<World, T> handler);

    /** Lets players chat, to {@link Audience#EVERYONE}, to their {@link Audience#TEAM}, or as they choose. */
    Rules chat(Audience... to);

    /** Sees each line of chat before anybody else does, while the rules run. */
    Rules onChat(ChatRule rule);

    /**
     * Keeps where entities were, so that {@link Player#saw} can say what a player was shown.
     *
     * @param position a record with the numbers {@code x} and {@code y}
     * @param atMost how far back, up to a second, whatever a client claims
     */
    Rules rewinds(Component<?> position, Duration atMost);

    /** Lets the game {@linkplain Holder#emit emit} this event, by default to everyone. */
    Delivery announces(Event<?> event);

    /** Adds a system. Systems run every tick, in the order they were added. */
    Sender system(String name, Consumer<World> step);

    /** Adds a system that only sends: components that commands and callbacks change, to an audience of their own. */
    default Sender system(String name) {
        return system(name, world -> {});
    }

    /**
     * Is asked about each person who joins, before or after the start, and gives the reason that they are shown if they may not.
     * It may only read the world, which before the start has its options and its waiting players but no components.
     */
    Rules refuses(BiFunction<World, Person, Optional<String>> reason);

    /**
     * Has the rules run before the start too: commands, and then this step in every tick, with how many there have been. Systems,
     * timers and bots still wait.
     */
    Rules whileWaiting(ObjIntConsumer<World> step);

    /** Runs for each player as they come, also before the start, and always before their {@link #onJoin}. It too has the rules run {@link #whileWaiting}. */
    Rules onArrive(BiConsumer<World, Player> callback);

    /** Runs once as play begins, with the first players already listed but before their {@link #onJoin}. */
    Rules onStart(Consumer<World> callback);

    /** Runs for each player and bot as play begins, and for each who joins later. */
    Rules onJoin(BiConsumer<World, Player> callback);

    /** Runs when a player loses the connection. They may yet rejoin. */
    Rules onDrop(BiConsumer<World, Player> callback);

    /** Runs when a dropped player is back. */
    Rules onRejoin(BiConsumer<World, Player> callback);

    /**
     * Runs when a player is gone for good, while they are still listed. Afterwards their entities are despawned,
     * nobody targets them, and their components are kept for the standings but no longer sent.
     */
    Rules onLeave(BiConsumer<World, Player> callback);

    /** Runs once, in the last tick, when the rules or the time limit end play. It does not when the host stops the match. */
    Rules onEnd(Consumer<World> callback);

    /** Says whether the match waits for this player, who is then shown "your turn". It may only read the world. */
    Rules hasTurn(BiPredicate<World, Player> test);

    /** Makes each bot, from a seeded generator of its own. */
    Rules bots(Function<RandomGenerator, Bot> factory);

    /** Orders the standings, best first. Equals share a place, so without a ranking every match is a draw. */
    Rules ranking(Comparator<Player> bestFirst);

    /** Adds a column to the standings. */
    Rules statistic(String name, ToIntFunction<Player> value);

    /** Gives a {@link #statistic} a leaderboard, which counts public matches. */
    Rules leaderboard(String statistic, Leader leader);

    /** Offers ranked play: matches of this many people with close ratings, and no bots. Only those then move ratings. */
    Rules ranked(int players);

    /** Reads a file of the game type's own package. */
    byte[] file(String path);

    /** Reads a UTF-8 file of the package, without a byte-order mark and with every line ending as {@code \n}. */
    default String text(String path) {
        return new String(file(path), StandardCharsets.UTF_8)
                .replaceFirst("^\uFEFF", "")
                .replaceAll("\r\n?", "\n");
    }

    /** Closes the resource once these rules are done with: on any thread, and even if a tick is stuck. */
    Rules uses(AutoCloseable resource);
}
