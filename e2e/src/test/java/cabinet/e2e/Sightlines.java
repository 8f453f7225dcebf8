package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Event;
import cabinet.api.Grid;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.World;
import cabinet.client.ReplicaEntity;
import cabinet.client.Session;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Phase;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.record.Tape;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Game;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A game of every kind of audience, played with real packets, and what each player was sent of it. */
final class Sightlines {
    /** The match ends at a tick when its slower systems are not due. */
    static final int TICKS = 331;

    private static final int PLAYERS = 4;

    /** Every system has just sent at such a tick, and at the last. */
    private static final int ALL_DUE_EVERY = 3;

    /** What the browser runs to describe a replica as {@link #describe} does. */
    static final String DESCRIBE = """
            const describe = () => replica.entities
              .flatMap((entity) => [...entity.tracks].map(([name, { value }]) => [entity.id, name, value]))
              .filter(([, name]) => !["you", "match", "player"].includes(name))
              .map(([id, name, value]) => `${id} ${name} ${value.cells?.join("") ?? value}`)
              .concat(`target ${replica.target?.id ?? 0}`)
              .sort();
            """;

    /** By player: what they held at each tick where all was due, and every event they heard. */
    final Map<Integer, Map<Integer, List<String>>> held = new TreeMap<>();

    final Map<Integer, List<String>> heard = new TreeMap<>();
    final Taped replay = new Taped(game());

    /** The replay is of a twin match in which only half are connected, as bots are not. */
    Sightlines() throws IOException {
        Match live = new Match(game(), 7, () -> 0, 0);
        Match twin = new Match(game(), 7, () -> 0, 0);
        Map<Viewer, Session> clients = new LinkedHashMap<>();
        for (int i = 0; i < PLAYERS; i++) {
            Viewer viewer = live.admit(new Entrant("Player " + i, Map.of()));
            viewer.connect();
            clients.put(viewer, new Session(game().info().schema(), 0));
            Viewer other = twin.admit(new Entrant("Player " + i, Map.of()));
            if (i % 2 == 0) other.connect();
        }
        Tape tape = twin.record(replay::accept);
        for (Match match : List.of(live, twin)) match.start(Map.of(), false, Occasion.PUBLIC);
        for (int tick = 1; tick <= TICKS; tick++) {
            live.step();
            twin.step();
            clients.forEach((viewer, session) -> deliver(viewer, session, live.tick()));
        }
        assertThat(twin.phase()).isEqualTo(Phase.ENDED);
        tape.finish();
    }

    private void deliver(Viewer viewer, Session session, int tick) {
        List<String> events = heard.computeIfAbsent(viewer.playerId(), id -> new ArrayList<>());
        viewer.send((bytes, length) -> session.read(
                new WireReader().over(bytes, 0, length).seek(1),
                event -> events.add(tick + " " + event.entity() + " " + event.name() + " " + event.value())));
        viewer.receive(WireReader.of(session.write(new WireWriter()).toBytes()));
        if (tick % ALL_DUE_EVERY != 0 && tick != TICKS) return;
        held.computeIfAbsent(viewer.playerId(), id -> new TreeMap<>()).put(tick, describe(session));
    }

    private static List<String> describe(Session session) {
        List<String> lines = new ArrayList<>();
        lines.add("target " + session.replica().target().map(ReplicaEntity::id).orElse(0));
        for (ReplicaEntity entity : session.replica().entities()) {
            entity.components().forEach((name, value) -> {
                if (Set.of("you", "match", "player").contains(name)) return;
                lines.add(entity.id() + " " + name + " " + (value instanceof Grid grid ? cellsOf(grid) : value));
            });
        }
        return lines.stream().sorted().toList();
    }

    private static String cellsOf(Grid grid) {
        return IntStream.range(0, grid.width() * grid.height())
                .mapToObj(cell -> "" + grid.get(cell % grid.width(), cell / grid.width()))
                .collect(Collectors.joining());
    }

    private static Game game() {
        return Game.define(Sightlines::define, path -> Optional.empty(), new Resources());
    }

    private static void define(Rules rules) {
        rules.named("sightlines", "Sightlines")
                .players(1, PLAYERS)
                .teams("Red", "Blue")
                .ticksPerSecond(10);
        Component<Integer> mood = Component.of("mood", Codec.range(0, 2));
        Component<Grid> map = Component.of("map", Codec.grid(20, 10, 9));
        Audience some = Audience.where((player, entity) -> (player.get(mood) + entity.id()) % 3 == 0);
        rules.onJoin((world, player) -> player.set(mood, 0).set(map, Grid.of(20, 10, (x, y) -> 0)));
        rules.system("shuffle", world -> shuffle(world, mood, map))
                .sends(Priority.HIGH, map)
                .to(some);
        List<Audience> audiences = List.of(Audience.EVERYONE, Audience.OWNER, Audience.TEAM, Audience.TARGETERS, some);
        for (int i = 0; i < audiences.size(); i++) {
            Component<Integer> number = Component.of("number" + i, Codec.range(0, 99));
            Event<Integer> news = Event.of("news" + i, Codec.range(0, 99));
            rules.announces(news).to(audiences.get(i));
            rules.system("churn" + i, world -> churn(world, number, news))
                    .sends(i % 2 == 0 ? Priority.MEDIUM : Priority.HIGH, number)
                    .to(audiences.get(i));
        }
        Component<Integer> badge = Component.of("badge", Codec.range(0, 9));
        rules.system("pin", world -> world.players().get(0).set(badge, 7))
                .sends(Priority.MEDIUM, badge)
                .to(Audience.EVERYONE);
        rules.system("whistle", world -> {
            if (world.tick() < TICKS) return;
            for (Player player : world.players()) player.update(mood, was -> (was + 1) % 3);
            world.end();
        });
    }

    private static void shuffle(World world, Component<Integer> mood, Component<Grid> map) {
        var random = world.random();
        Player player = world.players().get(random.nextInt(PLAYERS));
        switch (random.nextInt(5)) {
            case 0 ->
                player.setTarget(random.nextInt(4) == 0 ? null : world.players().get(random.nextInt(PLAYERS)));
            case 1 -> player.setTeam(random.nextInt(2));
            case 2 -> player.set(mood, random.nextInt(3));
            default ->
                player.update(map, grid -> grid.with(random.nextInt(20), random.nextInt(10), random.nextInt(10)));
        }
    }

    private static void churn(World world, Component<Integer> number, Event<Integer> news) {
        var random = world.random();
        Player player = world.players().get(random.nextInt(PLAYERS));
        List<Entity> all = world.with(number);
        Entity any = all.isEmpty() ? player : all.get(random.nextInt(all.size()));
        switch (random.nextInt(8)) {
            case 0 -> (random.nextBoolean() ? player.spawn() : world.spawn()).set(number, 0);
            case 1 -> player.set(number, random.nextInt(100));
            case 2 -> {
                if (any instanceof Player) any.remove(number);
                else any.despawn();
            }
            case 3 -> any.emit(news, random.nextInt(100));
            default -> any.set(number, random.nextInt(100));
        }
    }
}
