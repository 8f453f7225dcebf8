package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class QueryTest {
    private static final Component<Integer> MARK = Component.of("mark", Codec.range(0, 9));

    @Property(tries = 50)
    void aQueryListsWhoHasTheComponentInOrderOfGettingItAndAnOldListStaysAsItWas(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        World world = Games.match(rules -> {}).world();
        List<Entity> all = new ArrayList<>(List.of(world.spawn()));
        Set<Entity> marked = new LinkedHashSet<>();
        for (int change = 0; change < 500; change++) {
            List<Entity> before = world.with(MARK);
            List<Entity> expectedBefore = List.copyOf(marked);
            Entity entity = all.get(random.nextInt(all.size()));
            switch (random.nextInt(12)) {
                case 0, 1 -> all.add(world.spawn());
                case 2 -> {
                    entity.despawn();
                    marked.remove(entity);
                }
                case 3, 4, 5, 6 -> marked.remove(entity.remove(MARK));
                default -> {
                    entity.set(MARK, random.nextInt(10));
                    if (entity.exists()) marked.add(entity);
                }
            }
            assertThat(world.with(MARK)).isEqualTo(List.copyOf(marked));
            assertThat(before).isEqualTo(expectedBefore);
        }
    }

    @Test
    void aQueryOverSeveralComponentsKeepsTheOrderOfTheFirst() {
        Component<Boolean> rare = Component.of("rare", Codec.bool());
        TestMatch match = Games.match(rules -> {});
        Player ada = match.join("Ada").player();
        World world = match.world();
        Entity late = ada.spawn(rare.is(true));
        Entity plain = ada.spawn(MARK.is(1));
        Entity early = world.spawn(MARK.is(2), rare.is(true));
        world.spawn(MARK.is(3));
        late.set(MARK, 4);

        assertThat(world.with(MARK, rare)).containsExactly(early, late);
        assertThat(world.with(rare, MARK)).containsExactly(late, early);
        assertThat(ada.owned(MARK)).containsExactly(late, plain);
        assertThat(ada.owned(MARK, rare)).containsExactly(late);
        assertThat(early.get(MARK)).isEqualTo(2);
    }

    @Test
    void aValueThatNoSystemSendsIsHeldToItsCodecToo() {
        Component<Integer> digit = Component.of("digit", Codec.range(0, 9));
        TestMatch match = Games.match(rules -> rules.system("count", world -> world.set(digit, world.tick())));
        match.join("Ada");
        match.start().step(9);

        assertThatThrownBy(match::step).hasMessageContainingAll("digit", "10 is outside 0 to 9");
    }
}
