package cabinet.e2e.race;

import static cabinet.api.Codec.bool;
import static cabinet.api.Codec.range;

import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.GameType;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import java.time.Duration;
import java.util.Comparator;

/** A game that lasts exactly as long as a test wants: the first to step over the line wins. It has no view. */
public class Race implements GameType {
    public static final int HALT_STATUS = 42;

    static final Component<Integer> DISTANCE = Component.of("distance", range(0, 99));
    static final Component<Boolean> WAVING = Component.of("waving", bool());
    static final Input<Boolean> WAVE = Input.of("wave", bool(), false);
    static final Command<Integer> STEP = Command.of("step", range(1, 9));
    static final Command<Boolean> TRIP = Command.of("trip", bool());
    static final Command<Boolean> HALT = Command.of("halt", bool());
    static final Option<Integer> LENGTH = Option.of("length", "Track length", range(1, 9), 9);
    static final Option<Integer> HEAD_START = Option.of("headStart", "Head start", range(0, 5), 0);

    /** The same game with a view, which reports what it can reach from its frame. */
    public static final class Probed extends Race {
        @Override
        void name(Rules rules) {
            rules.named("probe", "Probe").view("view/probe.js");
        }
    }

    void name(Rules rules) {
        rules.named("race", "Race");
    }

    @Override
    public void define(Rules rules) {
        name(rules);
        rules.players(1, 4).howToPlay("Step over the line <b>first</b>.");
        rules.roomOption(LENGTH).playerOption(HEAD_START).accepts(WAVE);
        rules.life().fillsFor(Duration.ofSeconds(2)).botsFillTo(3);
        rules.bots(random -> (world, me, controls) -> controls.hold(WAVE, true));
        rules.onJoin((world, player) -> player.set(DISTANCE, player.option(HEAD_START)));
        rules.onCommand(STEP, (world, player, step) -> player.update(DISTANCE, distance -> distance + step));
        rules.onCommand(TRIP, (world, player, ignored) -> {
            throw new IllegalStateException("tripped on purpose");
        });
        rules.onCommand(HALT, (world, player, ignored) -> Runtime.getRuntime().halt(HALT_STATUS));
        rules.system("judge", world -> {
                    for (Player player : world.players()) {
                        player.set(WAVING, player.input(WAVE));
                        if (player.get(DISTANCE) >= world.option(LENGTH)) world.end();
                    }
                })
                .sends(Priority.HIGH, DISTANCE, WAVING);
        rules.ranking(Comparator.comparing((Player player) -> -player.get(DISTANCE)));
        rules.statistic("distance", player -> player.get(DISTANCE));
    }
}
