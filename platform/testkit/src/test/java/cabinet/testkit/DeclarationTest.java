package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Priority;
import cabinet.api.Rules;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A modder's mistakes are named. */
class DeclarationTest {
    private static final Component<Integer> X = Component.of("x", Codec.range(0, 9));

    @Test
    void aFaultyDeclarationIsRefusedWithItsCause() {
        refused("lower-case", rules -> rules.named("My Game", "My Game"));
        refused("the most players takes 1 to 255", rules -> rules.players(2, 256));
        refused("can take 1202 bytes but a packet holds", sending(Component.of("essay", Codec.text(1200))));
        refused("must be a whole component", sending(Component.of("maps", Codec.list(2, Codec.grid(2, 2, 1)))));
        refused("\"x\" is taken", sending(X, X));
        refused("\"player\" is taken", sending(Component.of("player", Codec.bool())));
        refused("asks for bots but has none", rules -> rules.life().botsFillTo(4));
        refused(
                "sends to teams but has none",
                rules -> rules.announces(Event.of("e", Codec.bool())).to(Audience.TEAM));
        refused("initial value of i: 10 is outside", rules -> rules.accepts(Input.of("i", X.codec(), 10)));
        refused("must be a range", rules -> rules.roomOption(Option.of("o", "O", Codec.list(1, X.codec()), List.of())));
        refused("is not in the package", rules -> rules.view("view/missing.js"));
    }

    @Test
    void aMistakeInPlayIsNamed() {
        fails("x: 10 is outside 0 to 9", sending(X).andThen(rules -> rules.onStart(world -> world.set(X, 10))));
        fails("the world has no \"x\"", rules -> rules.onStart(world -> world.get(X)));
        fails(
                "not declared by rules.announces",
                rules -> rules.onStart(world -> world.emit(Event.of("e", X.codec()), 1)));
        fails(
                "at most 100000 entities",
                rules -> rules.onStart(world -> {
                    while (true) world.spawn();
                }));
    }

    private static Consumer<Rules> sending(Component<?>... components) {
        return rules -> rules.system("send", world -> {}).sends(Priority.HIGH, components);
    }

    private static void refused(String cause, Consumer<Rules> rules) {
        assertThatThrownBy(() -> Games.match(rules))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }

    private static void fails(String cause, Consumer<Rules> rules) {
        assertThatThrownBy(() -> Games.match(rules).start().step()).hasMessageContaining(cause);
    }
}
