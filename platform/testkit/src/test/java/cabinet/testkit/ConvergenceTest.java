package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.client.ReplicaEntity;
import cabinet.client.Session;
import cabinet.wire.Packets;
import cabinet.wire.WireReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;

/** Once the network heals, every replica equals its permitted view; nothing hidden was ever sent, and no state was ever torn. */
class ConvergenceTest {
    private static final Set<String> PLATFORM = Set.of("match", "you", "player");
    private static final int STORM_TICKS = 200;
    private static final int HEALING_TICKS = 250;

    @Property(tries = 60)
    void replicasConverge(
            @ForAll long seed,
            @ForAll @DoubleRange(max = 0.3) double loss,
            @ForAll @IntRange(max = 6) int jitter,
            @ForAll @IntRange(min = 40, max = 3000) int budget) {
        new Storm(seed, 0, budget).run(new Network(loss, 0.1, 1, jitter));
    }

    @Property(tries = 30)
    void replicasConvergeWhileEveryCounterWraps(
            @ForAll long seed,
            @ForAll @DoubleRange(max = 0.3) double loss,
            @ForAll @IntRange(min = 1, max = 30) int belowWrap) {
        new Storm(seed, 65_536 - belowWrap, 2400).run(new Network(loss, 0.1, 2, 4));
    }

    private static final class Watched {
        final TestClient client;
        final boolean spectator;
        int said;
        int packetsChecked;

        /** Every state that one system's part of one entity has had, as this viewer might see it. */
        final Set<Map<String, Object>> statesHad = new HashSet<>();

        Watched(TestClient client, boolean spectator) {
            this.client = client;
            this.spectator = spectator;
        }
    }

    private static final class Storm {
        private final TestMatch match;
        private final World world;
        private final SplittableRandom random;
        private final List<Watched> clients = new ArrayList<>();

        Storm(long seed, int origin, int budget) {
            match = new TestMatch(new Churn(budget), path -> Optional.empty(), seed, origin);
            world = match.world();
            random = new SplittableRandom(seed + 1);
        }

        void run(Network network) {
            for (int i = 0; i < 3; i++) clients.add(new Watched(match.join("Player"), false));
            for (int i = 0; i < 2; i++) clients.add(new Watched(match.watch(), true));
            match.network(network).start();
            for (int tick = 0; tick < STORM_TICKS; tick++) {
                act(clients.get(random.nextInt(clients.size())));
                step();
            }
            world.set(Churn.CALM, true);
            match.network(Network.PERFECT);
            for (int tick = 0; tick < HEALING_TICKS; tick++) step();
            clients.forEach(this::checkConverged);
        }

        private void act(Watched watched) {
            int roll = random.nextInt(40);
            if (roll == 0 && world.players().size() < 8) {
                clients.add(new Watched(match.join("Latecomer"), false));
            } else if (roll == 1 && world.players().size() > 2 && !watched.spectator) {
                watched.client.leave();
                clients.remove(watched);
            } else if (roll == 2) {
                watched.client.rejoin();
            } else if (watched.spectator) {
                watched.client.follow(
                        world.players().get(random.nextInt(world.players().size())));
            } else {
                watched.client.send(Churn.SAY, watched.said++);
            }
        }

        private void step() {
            match.step();
            for (Watched watched : clients) {
                Map<String, Object> permitted = permitted(watched);
                List<byte[]> packets = watched.client.packets();
                for (byte[] packet : packets.subList(watched.packetsChecked, packets.size()))
                    checkSent(watched, packet, permitted);
                watched.packetsChecked = packets.size();
                watched.statesHad.addAll(bySystemAndEntity(permitted));
                assertThat(bySystemAndEntity(flatten(watched.client.replica().entities())))
                        .allMatch(watched.statesHad::contains);
            }
        }

        /** Decodes one packet by itself, whether or not it arrives: all in it is permitted now, and current. */
        private void checkSent(Watched watched, byte[] packet, Map<String, Object> permitted) {
            assertThat(packet.length).isLessThanOrEqualTo(Packets.MAX_BYTES);
            Session alone = new Session(
                    watched.client.session().schema(),
                    WireReader.of(packet).seek(1).u16() - 1);
            alone.read(WireReader.of(packet).seek(1), event -> {});
            Map<String, Object> sent = flatten(alone.replica().entities());
            assertThat(sent.entrySet()).allMatch(permitted.entrySet()::contains);
        }

        private void checkConverged(Watched watched) {
            TestClient client = watched.client;
            assertThat(flatten(client.replica().entities())).isEqualTo(permitted(watched));
            assertThat(client.replica().me().map(ReplicaEntity::id))
                    .contains(client.player().id());
            assertThat(client.replica().target().map(ReplicaEntity::id))
                    .isEqualTo(client.player().target().map(Player::id));
            assertThat(client.heard(Churn.ECHO))
                    .isEqualTo(IntStream.range(0, watched.said).boxed().toList());
        }

        private Map<String, Object> permitted(Watched watched) {
            Map<String, Object> view = new HashMap<>();
            List<Component<?>> components = Stream.<Component<?>>concat(
                            Churn.NUMBERS.stream(), Stream.of(Churn.MAP, Churn.ESSAY))
                    .toList();
            for (Entity entity : Churn.everything(world)) {
                for (Component<?> component : components) {
                    if (entity.has(component)
                            && Churn.mayBeSeen(
                                    component.name(), entity, watched.client.player(), watched.spectator, world)) {
                        view.put(entity.id() + "." + component.name(), entity.get(component));
                    }
                }
            }
            return view;
        }

        private static Collection<Map<String, Object>> bySystemAndEntity(Map<String, Object> view) {
            Map<List<Object>, Map<String, Object>> parts = new HashMap<>();
            view.forEach((key, value) -> {
                int dot = key.indexOf('.');
                for (Set<String> system : Churn.SYSTEMS) {
                    if (!system.contains(key.substring(dot + 1))) continue;
                    parts.computeIfAbsent(List.of(key.substring(0, dot), system), part -> new HashMap<>())
                            .put(key, value);
                }
            });
            return parts.values();
        }

        private static Map<String, Object> flatten(List<ReplicaEntity> entities) {
            Map<String, Object> view = new HashMap<>();
            for (ReplicaEntity entity : entities) {
                entity.components().forEach((name, value) -> {
                    if (!PLATFORM.contains(name)) view.put(entity.id() + "." + name, value);
                });
            }
            return view;
        }
    }
}
