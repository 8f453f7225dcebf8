package cabinet.engine;

import cabinet.engine.Platform.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Who plays: joins, drops, rejoins and leaves, the game's callbacks for them, and the bots that fill the gaps. */
final class Roster {
    private final Match match;
    private final GameWorld world;
    private final Declaration rules;
    private final Bots bots;

    /** Everyone who was in the match once it ran, also those who left. */
    private final List<WorldPlayer> played = new ArrayList<>();

    private int botFill;
    private boolean standIns;
    private int botsAdded;

    Roster(Match match, Bots bots) {
        this.match = match;
        this.world = match.world;
        this.rules = world.rules;
        this.bots = bots;
    }

    List<WorldPlayer> played() {
        return played;
    }

    int count(Status status) {
        int count = 0;
        for (int i = 0; i < world.present().size(); i++) {
            if (world.present().get(i).status() == status) count++;
        }
        return count;
    }

    WorldPlayer addPerson(String name, Map<String, ?> options) {
        if (isRunning() && world.present().size() >= botFill) {
            world.present().stream()
                    .filter(WorldPlayer::isBot)
                    .reduce((older, newer) -> newer)
                    .ifPresent(this::retire);
        }
        WorldPlayer player = world.addPlayer(name, Status.RESERVED, smallestTeam(), options);
        if (isRunning()) enter(player);
        return player;
    }

    void start(int fillTo, boolean withStandIns) {
        botFill = fillTo;
        standIns = withStandIns;
        evenOutTeams();
        while (world.present().size() < botFill) addBot();
        List<WorldPlayer> starters = world.present();
        played.addAll(starters);
        rules.onStart.accept(world);
        starters.forEach(this::announce);
    }

    void connected(WorldPlayer player) {
        if (player.isBot()) return;
        boolean back = player.status() == Status.DROPPED;
        player.setStatus(Status.CONNECTED);
        bots.release(player);
        player.resetInputs();
        if (back && isRunning()) rules.onRejoin.accept(world, player);
    }

    void dropped(WorldPlayer player) {
        player.setStatus(Status.DROPPED);
        player.resetInputs();
        if (!isRunning()) return;
        if (standIns) bots.takeOver(player);
        rules.onDrop.accept(world, player);
    }

    void remove(WorldPlayer player) {
        switch (match.phase()) {
            case WAITING -> {
                player.remove(Platform.PLAYER);
                world.removePlayer(player);
                world.forget(player);
            }
            case RUNNING -> {
                retire(player);
                if (rules.life.openMidMatch() && world.present().size() < botFill) enter(addBot());
            }
            // The last picture stays as it was.
            case ENDED -> player.setStatus(Status.LEFT);
        }
    }

    private void retire(WorldPlayer player) {
        bots.release(player);
        player.beginLeaving();
        rules.onLeave.accept(world, player);
        player.setStatus(Status.LEFT);
        world.removePlayer(player);
    }

    private WorldPlayer addBot() {
        return world.addPlayer("Bot " + ++botsAdded, Status.BOT, smallestTeam(), Map.of());
    }

    private void enter(WorldPlayer player) {
        played.add(player);
        announce(player);
    }

    private void announce(WorldPlayer player) {
        if (player.isBot() || (standIns && player.status() != Status.CONNECTED)) bots.takeOver(player);
        rules.onJoin.accept(world, player);
    }

    /** People who left while the match filled may all have been on one side. */
    private void evenOutTeams() {
        if (rules.teams.isEmpty()) return;
        for (WorldPlayer player : world.present()) {
            int smallest = smallestTeam();
            if (teamSize(player.team()) > teamSize(smallest) + 1) player.setTeam(smallest);
        }
    }

    private int smallestTeam() {
        return IntStream.range(0, rules.teams.size())
                .boxed()
                .min(Comparator.comparingLong(this::teamSize))
                .orElse(0);
    }

    private long teamSize(int team) {
        return world.present().stream().filter(player -> player.team() == team).count();
    }

    private boolean isRunning() {
        return match.phase() == Phase.RUNNING;
    }
}
