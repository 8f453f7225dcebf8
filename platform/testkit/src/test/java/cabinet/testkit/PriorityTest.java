package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Priority;
import cabinet.api.World;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PriorityTest {
    private static final Component<Integer> FAST = Component.of("fast", Codec.range(0, 65_535));
    private static final Component<Integer> MIDDLING = Component.of("middling", Codec.range(0, 65_535));
    private static final Component<Integer> SLOW = Component.of("slow", Codec.range(0, 65_535));
    private static final List<Component<Integer>> ALL = List.of(FAST, MIDDLING, SLOW);
    private static final int PACKET_HEADER_BYTES = 7;

    private TestMatch match;
    private TestClient ada;

    @Test
    void aLowPrioritySystemIsSentLessOftenThanAHighOne() {
        start(1, 2400);
        Map<Component<Integer>, List<Integer>> updates = countUpdates(300);

        assertThat(updates).containsEntry(FAST, List.of(300)).containsEntry(MIDDLING, List.of(100));
        assertThat(updates).containsEntry(SLOW, List.of(20));
    }

    @Test
    void underATightBudgetTheHighPriorityWinsAndNothingStarves() {
        start(20, 25);
        Map<Component<Integer>, List<Integer>> updates = countUpdates(1200);

        assertThat(updates.get(SLOW)).allSatisfy(count -> assertThat(count).isGreaterThan(10));
        int mostSlow = updates.get(SLOW).stream().max(Integer::compare).orElseThrow();
        assertThat(updates.get(FAST)).allSatisfy(count -> assertThat(count).isGreaterThan(4 * mostSlow));
        assertThat(ada.packets())
                .allSatisfy(packet -> assertThat(packet.length).isLessThanOrEqualTo(PACKET_HEADER_BYTES + 25));
    }

    @Test
    void aTicksMessagesShareOnePacketUntilTheyOverflowIt() {
        start(50, 12_000);
        match.step(30);
        assertThat(ada.packets()).hasSize(31);

        start(500, 12_000);
        match.step(30);
        assertThat(ada.packets().size()).isGreaterThan(60);
        assertThat(ada.packets()).allSatisfy(packet -> assertThat(packet.length).isLessThanOrEqualTo(1200));
    }

    @Test
    void aQuietWorldCostsOneEmptyPacketATick() {
        match = Games.match(
                rules -> rules.system("same", world -> world.set(FAST, 1)).sends(Priority.HIGH, FAST));
        ada = match.join("Ada");
        match.start().step(20);

        assertThat(ada.packets().subList(5, 21))
                .allSatisfy(packet -> assertThat(packet).hasSize(PACKET_HEADER_BYTES));
    }

    @Test
    void whenAMatchEndsNothingWaitsForItsTurn() {
        match = Games.match(rules -> rules.system("last", world -> {
                    world.set(SLOW, world.tick());
                    if (world.tick() == 20) world.end();
                })
                .sends(Priority.LOW, SLOW));
        ada = match.join("Ada");
        match.start().stepUntil(match::hasEnded, 100);

        assertThat(ada.sees(SLOW)).contains(20);
    }

    private void start(int entities, int budget) {
        match = Games.match(rules -> {
            rules.bytesPerTick(budget).onStart(world -> {
                for (int i = 0; i < entities; i++) world.spawn().set(FAST, 0);
            });
            rules.system("fast", PriorityTest::changeAll).sends(Priority.HIGH, FAST);
            rules.system("middling", world -> {}).sends(Priority.MEDIUM, MIDDLING);
            rules.system("slow", world -> {}).sends(Priority.LOW, SLOW);
        });
        ada = match.join("Ada");
        match.start();
    }

    private static void changeAll(World world) {
        for (Entity entity : world.with(FAST)) ALL.forEach(component -> entity.set(component, world.tick()));
    }

    /** For each component, how many different values the client saw of each entity. */
    private Map<Component<Integer>, List<Integer>> countUpdates(int ticks) {
        Map<String, Set<Integer>> seen = new HashMap<>();
        for (int tick = 0; tick < ticks; tick++) {
            match.step();
            for (Entity entity : match.world().with(FAST)) {
                for (Component<Integer> component : ALL) {
                    Set<Integer> values = seen.computeIfAbsent(entity + component.name(), key -> new HashSet<>());
                    ada.sees(entity, component).ifPresent(values::add);
                }
            }
        }
        Map<Component<Integer>, List<Integer>> counts = new HashMap<>();
        for (Component<Integer> component : ALL) {
            counts.put(
                    component,
                    match.world().with(FAST).stream()
                            .map(entity -> seen.get(entity + component.name()).size())
                            .toList());
        }
        return counts;
    }

    @Test
    void everyComponentArrivesInAGameThatHasMany() {
        List<Component<Integer>> many = IntStream.range(0, 100)
                .mapToObj(i -> Component.of("c" + i, Codec.range(0, 99)))
                .toList();
        TestMatch match = Games.match(rules ->
                many.forEach(component -> rules.system(component.name(), world -> world.set(component, world.tick()))
                        .sends(Priority.HIGH, component)));
        TestClient ada = match.join("Ada");
        match.start().step(5);

        assertThat(many).allSatisfy(component -> assertThat(ada.sees(component)).contains(5));
    }
}
