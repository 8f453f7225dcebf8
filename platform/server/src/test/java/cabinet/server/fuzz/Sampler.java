package cabinet.server.fuzz;

import static cabinet.api.Codec.bool;
import static cabinet.api.Codec.list;
import static cabinet.api.Codec.optional;
import static cabinet.api.Codec.range;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.engine.Resources;
import cabinet.engine.rules.Game;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Optional;

/** A game with every kind of codec, which sends back whatever it is told. */
final class Sampler {
    record Everything(int whole, double real, List<Boolean> flags, Optional<Player> who, DayOfWeek day, String text) {}

    private static final Codec<Everything> EVERYTHING = Codec.of(
            Everything.class,
            range(-300, 300),
            Codec.real(-0.1, 0.7),
            list(9, bool()),
            optional(Codec.player()),
            Codec.choice(DayOfWeek.class),
            Codec.text(20));
    private static final Input<Everything> HOLD =
            Input.of("hold", EVERYTHING, new Everything(0, 0, List.of(), Optional.empty(), DayOfWeek.MONDAY, ""));
    private static final Command<Everything> SAY = Command.of("say", EVERYTHING);
    private static final Component<Everything> HELD = Component.of("held", EVERYTHING);
    private static final Event<Everything> SAID = Event.of("said", EVERYTHING);

    private static final Command<List<String>> POST = Command.of("post", list(300, Codec.text(20)));
    private static final Component<List<String>> LOG = Component.of("log", POST.codec());
    private static final Event<List<String>> POSTED = Event.of("posted", POST.codec());

    static final Game GAME = Game.define(Sampler::define, path -> Optional.empty(), new Resources());

    private Sampler() {}

    private static void define(Rules rules) {
        rules.named("sampler", "Sampler").players(1, 2).accepts(HOLD).announces(SAID);
        rules.onCommand(SAY, (world, player, value) -> player.emit(SAID, value));
        rules.chat(Audience.EVERYONE).announces(POSTED);
        rules.onCommand(POST, (world, player, lines) -> player.set(LOG, lines).emit(POSTED, lines));
        rules.system("echo", world -> world.players().forEach(player -> player.set(HELD, player.input(HOLD))))
                .sends(Priority.HIGH, HELD, LOG, Component.of("map", Codec.grid(5, 5, 3)));
    }
}
