package cabinet.eights;

import static cabinet.api.Codec.bool;
import static cabinet.api.Codec.choice;
import static cabinet.api.Codec.list;
import static cabinet.api.Codec.range;
import static cabinet.api.Priority.HIGH;
import static java.util.Comparator.comparingInt;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.GameType;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Rules;
import cabinet.api.World;
import cabinet.eights.Card.Suit;
import java.time.Duration;
import java.util.List;
import org.pf4j.Extension;

/** The rules. A hand is sent to its owner alone, and the deck to nobody. */
@Extension
public final class Eights implements GameType {
    /** The suit counts only when the card is an eight. */
    record Play(Card card, Suit suit) {}

    record Draw() {}

    /** In a slow game a turn ends {@link #NEVER}. */
    record Turn(Player player, int endsAt) {}

    static final int TICKS_PER_SECOND = 10;
    static final int NEVER = 0;
    static final int LONGEST_TIMED_GAME_TICKS = 30 * 60 * TICKS_PER_SECOND;

    static final Codec<List<Card>> CARDS = list(52, Card.CODEC);
    static final Component<List<Card>> HAND = Component.of("hand", CARDS);
    static final Component<Integer> HOLDS = Component.of("holds", range(0, 52));
    static final Component<Table> TABLE = Component.of("table", Table.CODEC);
    static final Component<Turn> TURN = Component.of("turn", Codec.of(Turn.class, Codec.player(), range(0, 65_535)));
    /** On a player who left before the game was decided: how many were still at the table. */
    static final Component<Integer> QUIT_AMONG = Component.of("quitAmong", range(1, 6));

    static final Command<Play> PLAY = Command.of("play", Codec.of(Play.class, Card.CODEC, choice(Suit.class)));
    static final Command<Draw> DRAW = Command.of("draw", Codec.of(Draw.class));
    static final Event<Card> PLAYED = Event.of("played", Card.CODEC);
    static final Event<Integer> DREW = Event.of("drew", range(0, 52));
    static final Option<Integer> DEALT = Option.of("dealt", "Cards dealt", range(3, 8), 7);
    static final Option<Integer> SECONDS = Option.of("seconds", "Seconds for a turn", range(5, 60), 20);
    static final Option<Boolean> SLOW = Option.of("slow", "Slow game: no timer, play over days", bool(), false);

    @Override
    public void define(Rules rules) {
        rules.named("eights", "Crazy Eights")
                .players(2, 6)
                .ticksPerSecond(TICKS_PER_SECOND)
                .view("view/main.js")
                .picture("view/picture.svg");
        rules.howToPlay(
                "Be the first to play all your cards. Match the suit or the rank, or else draw one.",
                "An eight is wild and names the suit. A queen skips a player, and an ace turns play round.",
                "A two makes the next player draw two, unless they add a two of their own.",
                "The others are ranked by the points left in their hands, fewest first: an eight costs 50, a jack,"
                        + " queen or king 10, and any other card its number.");
        rules.life().fillsFor(Duration.ofSeconds(6)).botsFillTo(4).botsStandIn();
        rules.life().sleepsWhenAllAway(Duration.ofDays(30), SLOW).lastsAtMost(Duration.ofHours(4));
        rules.roomOption(DEALT).roomOption(SECONDS).roomOption(SLOW);

        rules.onStart(Eights::deal).onLeave(Eights::fold).hasTurn(Eights::hasTurn);
        rules.onCommand(PLAY, Eights::play).onCommand(DRAW, (world, player, draw) -> draw(world, player));
        rules.announces(PLAYED);
        rules.announces(DREW);
        rules.system("turns", Eights::hurry).sends(HIGH, TABLE, TURN, HOLDS);
        rules.system("hands").sends(HIGH, HAND).to(Audience.OWNER);

        rules.bots(EightsBot::new);
        rules.ranking(comparingInt(Eights::quitAmong).thenComparingInt(Eights::points))
                .ranked(2);
        rules.statistic("Cards left", player -> player.get(HOLDS)).statistic("Points", Eights::points);
    }

    private static void deal(World world) {
        Deck.shuffle(world);
        for (Player player : world.players()) hold(player, Deck.take(world, world.option(DEALT)));
        Card first = Deck.take(world, 1).get(0);
        world.set(TABLE, new Table(first, first.suit(), 0, true));
        giveTurn(world, world.players().get(0));
        if (!world.option(SLOW)) world.after(LONGEST_TIMED_GAME_TICKS, World::end);
    }

    private static void play(World world, Player player, Play play) {
        Card card = play.card();
        Table table = world.get(TABLE);
        if (!hasTurn(world, player) || !player.get(HAND).contains(card) || !table.takes(card)) return;
        hold(
                player,
                player.get(HAND).stream().filter(other -> !other.equals(card)).toList());
        Deck.discard(world, List.of(table.top()));
        world.set(TABLE, table.after(card, play.suit()));
        player.emit(PLAYED, card);
        if (player.get(HAND).isEmpty()) finish(world);
        else giveTurn(world, neighbour(world, player, card.rank() == Card.SKIP ? 2 : 1));
    }

    private static void draw(World world, Player player) {
        if (!hasTurn(world, player)) return;
        List<Card> drawn = Deck.take(world, Math.max(1, world.get(TABLE).owed()));
        hold(player, Deck.joined(player.get(HAND), drawn));
        world.update(TABLE, Table::paid);
        player.emit(DREW, drawn.size());
        giveTurn(world, neighbour(world, player, 1));
    }

    private static void hurry(World world) {
        if (!world.has(TURN)) return;
        Turn turn = world.get(TURN);
        if (turn.endsAt() != NEVER && world.tick() >= turn.endsAt()) draw(world, turn.player());
    }

    private static void fold(World world, Player leaver) {
        if (!world.has(TURN)) return;
        leaver.set(QUIT_AMONG, world.players().size());
        Deck.discard(world, leaver.get(HAND));
        if (world.players().size() <= 2) finish(world);
        else if (hasTurn(world, leaver)) giveTurn(world, neighbour(world, leaver, 1));
    }

    /** Leaves the last card on show for a moment, in which leaving is no longer quitting. */
    private static void finish(World world) {
        world.remove(TURN);
        world.players().forEach(Player::markOut);
        world.after(2 * TICKS_PER_SECOND, World::end);
    }

    static boolean hasTurn(World world, Player player) {
        return world.has(TURN) && world.get(TURN).player().equals(player);
    }

    static Player neighbour(World world, Player player, int seatsOn) {
        List<Player> players = world.players();
        int seat = players.indexOf(player) + (world.get(TABLE).clockwise() ? seatsOn : -seatsOn);
        return players.get(Math.floorMod(seat, players.size()));
    }

    private static void giveTurn(World world, Player player) {
        int endsAt = world.tick() + world.option(SECONDS) * TICKS_PER_SECOND;
        world.set(TURN, new Turn(player, world.option(SLOW) ? NEVER : endsAt));
    }

    private static void hold(Player player, List<Card> cards) {
        player.set(HAND, cards).set(HOLDS, cards.size());
    }

    /** Those who stayed come first, and then whoever quit last. */
    private static int quitAmong(Player player) {
        return player.has(QUIT_AMONG) ? player.get(QUIT_AMONG) : 0;
    }

    private static int points(Player player) {
        return player.get(HAND).stream().mapToInt(Card::points).sum();
    }
}
