package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.World;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NearTest {
    private static final Component<Point> AT = Component.of("at", Point.CODEC);
    private static final Component<Boolean> RIPE = Component.of("ripe", Codec.bool());

    @Property(tries = 40)
    void nearFindsWhatAScanFindsAtAnyScale(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        World world = Games.match(rules -> {}).world();
        double unit = List.of(1e-9, 0.01, 1.0, 1000.0, 1e30).get(random.nextInt(5));
        double middle = List.of(0.0, 1e15, -3e6).get(random.nextInt(3));
        int spread = 1 + random.nextInt(40);
        Supplier<Point> anywhere = () -> new Point(
                middle + unit * random.nextInt(-spread, spread), middle + unit * random.nextInt(-spread, spread));
        for (int change = 0; change < 1500; change++) {
            List<Entity> all = world.with(AT);
            // The world grows, and then dwindles.
            int roll = all.isEmpty() ? 0 : random.nextInt(6) + (change < 800 ? 0 : 3);
            if (roll < 3) world.spawn(AT.is(anywhere.get()));
            else change(all.get(random.nextInt(all.size())), roll, anywhere.get());
            if (random.nextInt(8) > 0) continue;
            Point point = anywhere.get();
            double radius = unit * random.nextInt(spread);
            List<Entity> scanned = world.with(AT).stream()
                    .filter(entity -> point.squaredDistanceTo(entity.get(AT)) <= radius * radius)
                    .sorted(Comparator.<Entity>comparingDouble(entity -> point.squaredDistanceTo(entity.get(AT)))
                            .thenComparing(Entity::id))
                    .toList();
            assertThat(world.near(point.x(), point.y(), radius, AT)).isEqualTo(scanned);
            assertThat(world.near(point.x(), point.y(), radius, AT, RIPE))
                    .isEqualTo(
                            scanned.stream().filter(entity -> entity.has(RIPE)).toList());
        }
    }

    @Test
    void theWorldItselfIsNeverFoundAndAnEndlessRadiusFindsAll() {
        World world = Games.match(rules -> {}).world();
        world.set(AT, new Point(0, 0));
        Entity far = world.spawn(AT.is(new Point(1e37, -1e37)));
        assertThat(world.near(0, 0, Double.POSITIVE_INFINITY, AT)).containsExactly(far);
    }

    @Test
    void whatCannotBeMeasuredIsRefused() {
        World world = Games.match(rules -> {}).world();
        assertThatThrownBy(() -> world.near(0, 0, -1, AT)).hasMessage("near takes a radius of 0 or more, not -1.0");
        assertThatThrownBy(() -> world.near(0, Double.NaN, 1, AT))
                .hasMessage("near takes a finite point, not 0.0, NaN");
        assertThatThrownBy(() -> world.near(0, 0, 1, RIPE))
                .hasMessage("near needs \"ripe\" to be a record with the numbers x and y");
    }

    private static void change(Entity entity, int roll, Point point) {
        switch (roll) {
            case 3, 4 -> entity.set(AT, point);
            case 5 -> entity.set(RIPE, true);
            case 6 -> entity.remove(AT);
            default -> entity.despawn();
        }
    }
}
