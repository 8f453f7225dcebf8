package cabinet.breakout99;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Bot;
import cabinet.api.Command;
import cabinet.api.Input;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What 99 network players are each sent, packet headers included. */
class TrafficTest {
    static final int BUDGET_BYTES_PER_SECOND = 850;
    static final int WARM_UP_SECONDS = 20;
    static final int SECONDS = 40;

    final TestMatch match = TestMatch.of(new Breakout99(), 1).option(Lives.ENDLESS, true);
    final List<TestClient> clients =
            IntStream.range(0, 99).mapToObj(i -> match.join("Player " + i)).toList();

    @Test
    void playersWhoSweepTheirPaddleEveryTickStayWithinTheBudget() {
        assertWithinBudget("sweeping", (client, seat) -> client.hold(Paddles.STEER, sweep(seat)));
    }

    @Test
    void playersWhoReturnBallsAndAttackStayWithinTheBudget() {
        List<Rival> rivals = IntStream.range(0, 99)
                .mapToObj(seat -> Rival.ofAnySkill(new SplittableRandom(seat)))
                .toList();
        assertWithinBudget(
                "playing",
                (client, seat) -> rivals.get(seat).play(match.world(), client.player(), new Bot.Controls() {
                    @Override
                    public <T> void hold(Input<T> input, T value) {
                        client.hold(input, value);
                    }

                    @Override
                    public <T> void send(Command<T> command, T value) {
                        client.send(command, value);
                    }
                }));
    }

    private int sweep(int seat) {
        return 70 + Math.abs((match.world().tick() * 19 + seat * 97) % 2280 - 1140);
    }

    private void assertWithinBudget(String label, BiConsumer<TestClient, Integer> act) {
        match.start();
        play(WARM_UP_SECONDS, act);
        long before = bytesSent();
        play(SECONDS, act);
        long perSecond = (bytesSent() - before) / clients.size() / SECONDS;
        System.out.printf("%s: %d bytes per player per second%n", label, perSecond);
        assertThat(perSecond).isLessThan(BUDGET_BYTES_PER_SECOND);
    }

    private void play(int seconds, BiConsumer<TestClient, Integer> act) {
        for (int tick = 0; tick < seconds * Ticks.SECOND; tick++) {
            for (int seat = 0; seat < clients.size(); seat++) act.accept(clients.get(seat), seat);
            match.step();
        }
    }

    private long bytesSent() {
        return clients.stream()
                .flatMap(client -> client.packets().stream())
                .mapToLong(packet -> packet.length)
                .sum();
    }
}
