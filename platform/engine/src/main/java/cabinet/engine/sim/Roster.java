package cabinet.engine.sim;

import cabinet.engine.Entrant;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.Stay;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.PlatformComponents.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who plays: joins, drops, rejoins and leaves, the game's callbacks for them, and the bots that fill the gaps. */
final class Roster {

    private final GameWorld world;
    private final Game rules;
    private final Bots bots;
    private final Teams teams;

    /** Everyone who was in the match once it ran, also those who left. */
    private final List<WorldPlayer> played = new ArrayList<>();

    /** By their number in the order of joining. Those who were refused or have been forgotten are not there. */
    private final Map<Integer, WorldPlayer> people = new HashMap<>();

    private final List<Stay> stays = new ArrayList<>();
    private int peopleCount;
    private int botFill;
    private boolean standIns;
    private int botsAdded;

    Roster(GameWorld world, Bots bots) {
        this.world = world;
        this.rules = world.rules;
        this.bots = bots;
        this.teams = new Teams(world);
    }

    List<WorldPlayer> played() {
        return played;
    }

    /** The same, less bots that gave way, and with a person who left and came back counted once. */
    List<WorldPlayer> competitors() {
        return played.stream()
                .filter(player -> player.later == null && (player.exists() || !player.isBot()))
                .toList();
    }

    int count(Status status) {
        int count = 0;
        for (int i = 0; i < world.present().size(); i++) {
            if (world.present().get(i).status() == status) count++;
        }
        return count;
    }

    @Nullable
    WorldPlayer playerOf(int person) {
        return people.get(person);
    }

    void join(Entrant entrant) {
        Optional<WorldPlayer> earlier = earlierOf(entrant);
        if (world.admittance.refuses(peopleCount, entrant, earlier)) {
            peopleCount++;
            return;
        }
        WorldPlayer player = isRunning()
                ? addLatecomer(entrant, earlier)
                : seat(entrant, placeOf(entrant).orElseGet(teams::smallest));
        if (entrant.team() != null && !entrant.placed()) chooseTeam(player, entrant.team());
        if (entrant.placed() && !isRunning()) teams.evenOut();
        if (world.isWaiting()) arrive(player);
        world.listener.joined(player.person, player);
    }

    /** Once play has begun, only the game moves players. */
    void chooseTeam(WorldPlayer player, int team) {
        if (world.phase() == Phase.WAITING) teams.choose(player, team);
    }

    List<Integer> openTeams() {
        return teams.all().filter(this::isOpen).boxed().toList();
    }

    boolean hasOpponents() {
        return !teams.arePlacedOnOneSide();
    }

    void start(int fillTo, boolean withStandIns) {
        botFill = fillTo;
        standIns = withStandIns;

        while (world.present().size() < botFill || (botFill > 0 && teams.needMoreAgainstAParty())) arrive(addBot());
        List<WorldPlayer> starters = world.present();
        played.addAll(starters);
        rules.callbacks().onStart().accept(world);
        starters.forEach(this::announce);
    }

    void connected(WorldPlayer player) {
        boolean back = player.status() == Status.DROPPED;
        player.setStatus(Status.CONNECTED);
        bots.release(player);
        player.resetInputs();
        if (back && isRunning()) rules.callbacks().onRejoin().accept(world, player);
    }

    void dropped(WorldPlayer player) {
        player.setStatus(Status.DROPPED);
        player.resetInputs();
        if (!isRunning()) return;
        if (standIns) bots.takeOver(player);
        rules.callbacks().onDrop().accept(world, player);
    }

    void leave(int person) {
        WorldPlayer player = people.get(person);
        if (player == null) return;
        switch (world.phase()) {
            case WAITING -> {
                people.remove(person);
                world.removePlayer(player, true);
                teams.evenOut();
            }
            case RUNNING -> {
                retire(player);
                if (rules.life().openMidMatch() && world.present().size() < botFill) enter(addBot());
            }
            // The last picture stays as it was.
            case ENDED -> player.setStatus(Status.LEFT);
        }
    }

    void addTo(StateHash hash) {
        hash.add(peopleCount)
                .add(played)
                .add(botFill)
                .add(standIns)
                .add(botsAdded)
                .add(teams.areChosen());
    }

    private Optional<WorldPlayer> earlierOf(Entrant entrant) {
        return played.stream()
                .filter(player -> player.status() == Status.LEFT && player.later == null)
                .filter(player -> player.identity != null && player.identity.equals(entrant.identity()))
                .findFirst();
    }

    /** Someone who comes back goes to their old team, unless they ask for another. */
    private WorldPlayer addLatecomer(Entrant entrant, Optional<WorldPlayer> earlier) {
        Optional<Integer> wish = placeOf(entrant)
                .or(() -> Optional.ofNullable(entrant.team())
                        .or(() -> earlier.map(WorldPlayer::team))
                        .filter(this::isOpen));
        wish.map(this::botGivingWayOn).orElseGet(this::botGivingWay).ifPresent(this::retire);
        WorldPlayer player = seat(entrant, wish.orElseGet(teams::smallest));
        earlier.ifPresent(player::succeed);
        enter(player);
        return player;
    }

    private static Optional<Integer> placeOf(Entrant entrant) {
        return Optional.ofNullable(entrant.team()).filter(team -> entrant.placed());
    }

    private WorldPlayer seat(Entrant entrant, int team) {
        WorldPlayer player = world.addPlayer(entrant, Status.RESERVED, team);
        player.person = peopleCount++;
        player.joinedAtTick = world.tick();
        people.put(player.person, player);
        return player;
    }

    private boolean isOpen(int team) {
        return !isRunning() || teams.staysEven(team, botGivingWayOn(team));
    }

    private Optional<WorldPlayer> botGivingWayOn(int team) {
        return spareBots()
                .filter(bot -> bot.team() == team)
                .reduce((older, newer) -> newer)
                .or(this::botGivingWay);
    }

    private Optional<WorldPlayer> botGivingWay() {
        return spareBots().reduce((older, newer) -> newer);
    }

    private Stream<WorldPlayer> spareBots() {
        return world.present().size() < botFill
                ? Stream.empty()
                : world.present().stream().filter(WorldPlayer::isBot);
    }

    private void retire(WorldPlayer player) {
        bots.release(player);
        player.beginLeaving();
        rules.callbacks().onLeave().accept(world, player);
        if (rules.life().isEndless()) {
            if (!player.isBot()) stays.addAll(staysOf(List.of(player), true));
            people.remove(player.person);
            played.remove(player);
        }
        player.setStatus(Status.LEFT);
        world.removePlayer(player, rules.life().isEndless());
    }

    /** Of these people, as if they left now. Without places, it runs none of the game's code. */
    List<Stay> staysOf(List<WorldPlayer> leavers, boolean withPlaces) {
        List<WorldPlayer> all = world.present();
        if (withPlaces) world.remote.score(all);
        List<Standing> lines = withPlaces ? Standings.ranked(all, world) : Standings.unranked(all, rules);
        return leavers.stream()
                .map(leaver -> {
                    Standing line = lines.stream()
                            .filter(each -> each.player() == leaver.id())
                            .findFirst()
                            .orElseThrow();
                    var own = new Standing(
                            line.place(), line.name(), line.player(), false, null, null, false, line.statistics());
                    return new Stay(leaver.person, own, all.size(), leaver.joinedAtTick, world.tick());
                })
                .toList();
    }

    List<Stay> takeStays() {
        List<Stay> taken = List.copyOf(stays);
        stays.clear();
        return taken;
    }

    /** In an endless match, numbers that have come free are used again. */
    private WorldPlayer addBot() {
        Set<String> taken = world.present().stream().map(WorldPlayer::name).collect(Collectors.toSet());
        int number = rules.life().isEndless() ? 1 : ++botsAdded;
        while (rules.life().isEndless() && taken.contains("Bot " + number)) number++;
        return world.addPlayer(new Entrant("Bot " + number, Map.of()), Status.BOT, teams.smallest());
    }

    private void enter(WorldPlayer player) {
        played.add(player);
        arrive(player);
        announce(player);
    }

    private void arrive(WorldPlayer player) {
        rules.callbacks().onArrive().accept(world, player);
    }

    private void announce(WorldPlayer player) {
        if (player.isBot() || (standIns && player.status() != Status.CONNECTED)) bots.takeOver(player);
        rules.callbacks().onJoin().accept(world, player);
    }

    private boolean isRunning() {
        return world.phase() == Phase.RUNNING;
    }
}
