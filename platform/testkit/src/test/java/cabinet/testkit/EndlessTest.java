package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.GameType;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.engine.Standing;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;

class EndlessTest {
    private static final Component<Integer> AGE = Component.of("age", Codec.range(0, 1_000_000));
    private static final int WEEK = 7 * 24 * 3600;

    @Test
    void aWeekLeavesNothingBehind() {
        List<WeakReference<Entity>> gone = new ArrayList<>();
        IntSummaryStatistics ids = new IntSummaryStatistics();
        GameType arena = rules -> {
            rules.named("arena", "Arena").players(1, 8).ticksPerSecond(1);
            rules.life().endless().botsFillTo(3);
            rules.bots(random -> (world, me, controls) -> {});
            rules.onJoin((world, player) ->
                    gone.add(new WeakReference<>(player.spawn().set(AGE, 0))));
            rules.onLeave((world, player) -> gone.add(new WeakReference<>(player)));
            rules.onStart(world -> world.set(AGE, 0));
            rules.system("churn", world -> {
                        for (int i = 0; i < 4; i++) {
                            Entity brief = world.spawn();
                            ids.accept(brief.id());
                            brief.despawn();
                        }
                    })
                    .sends(Priority.HIGH, AGE);
        };
        try (TestMatch match = TestMatch.of(arena, 1).startWithBots()) {
            int visits = 0;
            for (; match.world().tick() < WEEK; visits++) {
                TestClient visitor = match.join("Visitor " + visits);
                match.step(5);
                assertThat(visitor.replica().with("player")).hasSize(3);
                assertThat(visitor.replica().with("age")).hasSize(4);
                visitor.leave();
                match.step(2000);
                assertThat(match.takeStays()).extracting(Standing::name).containsExactly("Visitor " + visits);
            }
            assertThat(match.hasEnded()).isFalse();
            assertThat(ids.getCount()).isGreaterThan(2 << 20);
            assertThat(ids.getMax()).isLessThan(1 << 20);
            assertThat(match.world().players())
                    .extracting(Player::name)
                    .containsExactlyInAnyOrder("Bot 1", "Bot 2", "Bot 3");
            System.gc();
            assertThat(gone)
                    .hasSizeGreaterThan(4 * visits)
                    .filteredOn(each -> each.get() != null)
                    .hasSizeLessThan(10);
        }
    }
}
