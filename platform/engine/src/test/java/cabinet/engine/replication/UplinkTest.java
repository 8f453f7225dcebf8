package cabinet.engine.replication;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Player;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.rules.Game;
import cabinet.wire.Messages;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** What a client sends, byte by byte. */
class UplinkTest {
    record Even(int number) {
        Even {
            if (number % 2 != 0) throw new IllegalArgumentException("odd");
        }
    }

    private static final Input<Integer> PUSH = Input.of("push", Codec.range(0, 9), 0);
    private static final Command<Even> PLAY = Command.of("play", Codec.of(Even.class, Codec.range(0, 99)));
    private static final Command<Player> POKE = Command.of("poke", Codec.player());
    private static final Event<Boolean> PING = Event.of("ping", Codec.bool());

    private final List<Integer> pushes = new ArrayList<>();
    private final List<Integer> commands = new ArrayList<>();
    private final Match match;
    private final Viewer ada;
    private int sequence;

    UplinkTest() {
        Game game = Game.define(
                rules -> {
                    rules.named("test", "Test").players(1, 2).accepts(PUSH).announces(PING);
                    rules.life().lastsAtMost(Duration.ofHours(1));
                    rules.onCommand(PLAY, (world, player, even) -> commands.add(even.number));
                    rules.onCommand(POKE, (world, player, poked) -> commands.add(poked.id()));
                    rules.system(
                            "log", world -> pushes.add(world.players().get(0).input(PUSH)));
                },
                path -> Optional.empty(),
                new Resources());
        match = new Match(game, 1, () -> 0, 0);
        ada = match.admit(new Entrant("Ada", Map.of()));
        ada.connect();
        match.start(Map.of(), false, Occasion.PUBLIC);
    }

    @Test
    void earlyInputWaitsForItsTick() {
        send(out -> hold(hold(out, 2, 5), 4, 6));
        step(5);
        assertThat(pushes).containsExactly(0, 5, 5, 6, 6);
    }

    @Test
    void lateInputAppliesAtOnceButNeverOverNewerInput() {
        step(5);
        send(out -> hold(out, 3, 7));
        step(1);
        send(out -> hold(out, 2, 1));
        step(1);
        assertThat(pushes).endsWith(7, 7);
    }

    @Test
    void inputThatAlwaysNamesTickZeroAlwaysApplies() {
        for (int value = 1; value < 9; value++) {
            int held = value;
            send(out -> hold(out, 0, held));
            step(10_000);
            assertThat(pushes).endsWith(value);
        }
    }

    @Test
    void theClientIsToldItsLeastMargin() {
        send(out -> hold(hold(out, 4, 1), 5, 1));
        send(out -> hold(out, 3, 1));
        assertThat(step(10)).containsSequence(new byte[] {Messages.PLATFORM, Messages.TIMING, 0, 2});
    }

    @Test
    void aPacketWithOneValueOutOfRangeIsDroppedWhole() {
        assertThat(send(out -> hold(hold(out, 0, 5), 0, 10))).isFalse();
        step(1);
        assertThat(pushes).containsExactly(0);
    }

    @Test
    void aCommandThatTheGameCannotBuildIsSkippedAndTheNextRuns() {
        send(out -> command(command(command(command(out, 1, 0, 3), 2, 1, 77), 3, 1, 0), 4, 0, 4));
        step(1);
        assertThat(commands).containsExactly(4);
    }

    @Test
    void atMostEightCommandsRunInATick() {
        Consumer<WireWriter> twenty = out -> {
            for (int number = 1; number <= 20; number++) command(out, number, 0, 2 * number);
        };
        send(twenty);
        send(twenty);
        step(1);
        assertThat(commands).hasSize(8);
        send(twenty);
        step(1);
        assertThat(commands).hasSize(16).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void anAcknowledgementOfSomethingNeverSentIsIgnored() {
        match.world().emit(PING, true);
        step(2);
        ada.receive(WireReader.of(new WireWriter().u16(1).u16(3).i32(-1).toBytes()));
        assertThat(ada.acknowledgedAllEvents()).isFalse();
        ada.receive(WireReader.of(new WireWriter().u16(2).u16(2).i32(0).toBytes()));
        assertThat(ada.acknowledgedAllEvents()).isTrue();
    }

    @Test
    void aViewerWhoseLaneOverflowsMustReconnect() {
        for (int i = 0; i < EventOutbox.CAPACITY; i++) match.world().emit(PING, true);
        assertThat(ada.overflowed()).isFalse();
        match.world().emit(PING, true);
        assertThat(ada.overflowed()).isTrue();
        ada.connect();
        assertThat(ada.overflowed()).isFalse();
    }

    @Property(tries = 3000)
    void noBytesGetAValueOutOfRangePastTheCodec(
            @ForAll @Size(max = 20) List<@IntRange(max = 2) Integer> start, @ForAll byte last) {
        send(out -> {
            start.forEach(out::u8);
            out.u8(last);
        });
        step(1);
        assertThat(pushes.get(pushes.size() - 1)).isBetween(0, 9);
    }

    private boolean send(Consumer<WireWriter> messages) {
        WireWriter out = new WireWriter().u16(++sequence).u16(0).i32(0);
        messages.accept(out);
        return ada.receive(WireReader.of(out.toBytes()));
    }

    /** Returns the last packet sent. */
    private byte[] step(int ticks) {
        byte[][] last = new byte[1][];
        for (int i = 0; i < ticks; i++) {
            match.step();
            ada.send((bytes, length) -> last[0] = Arrays.copyOf(bytes, length));
        }
        return last[0];
    }

    private static WireWriter hold(WireWriter out, int tick, int value) {
        return Messages.platform(Messages.HELD, out).u8(0).u16(tick).u8(value);
    }

    private static WireWriter command(WireWriter out, int number, int index, int value) {
        return Messages.platform(Messages.COMMAND, out).u16(number).u8(index).u8(value);
    }
}
