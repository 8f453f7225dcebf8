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
import java.lang.reflect.Method;
import java.time.DayOfWeek;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

/** A modder's mistakes are named. */
class DeclarationTest {
    private static final Component<Integer> X = Component.of("x", Codec.range(0, 9));

    private record Spot(int x, int y) {}

    private record Move(Spot to, String how) {}

    @Test
    void aFaultyDeclarationIsRefusedWithItsCause() {
        refused("lower-case", rules -> rules.named("My Game", "My Game"));
        refused("the most players takes 1 to 255", rules -> rules.players(2, 256));
        refused(
                "can take 300602 bytes, and the most is 262144",
                sending(Component.of("essay", Codec.list(300, Codec.text(1000)))));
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
    void aNullIsRefusedWhereItIsGiven() {
        refused("the codec of the component \"y\" is null", rules -> Component.of("y", null));
        refused("the event's name is null", rules -> Event.of(null, X.codec()));
        refused("the initial value of the input \"i\" is null", rules -> Input.of("i", X.codec(), null));
        refused("the label of the option \"o\" is null", rules -> Option.of("o", null, X.codec(), 1));
        refused("the codec of a list's elements is null", rules -> Codec.list(2, null));
        refused("the codec of an optional's value is null", rules -> Codec.optional(null));
        refused("the codec of Spot.y is null", rules -> Codec.of(Spot.class, X.codec(), null));
        refused("the function that decodes", rules -> X.codec().map(null, Integer.class::cast));
        refused("the position of Audience.within is null", rules -> Audience.within(1, null, at -> 0, at -> 0));
        refused("a component of sends is null", sending(X, null));
        refused(
                "the audience is null",
                rules -> rules.system("s").sends(Priority.LOW, X).to(null));
        refused("the time of fillsFor is null", rules -> rules.life().fillsFor(null));
    }

    @Test
    void noMethodOfTheRulesTakesNull() {
        for (Method method : Rules.class.getMethods()) {
            if (method.getParameterCount() == 0 || method.getParameterTypes()[0].isPrimitive()) continue;
            assertThatThrownBy(() -> Games.match(rules ->
                            ReflectionSupport.invokeMethod(method, rules, new Object[method.getParameterCount()])))
                    .as(method.getName())
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("is null; give one");
        }
    }

    @Test
    @SuppressWarnings({"unchecked", "rawtypes"}) // Groovy lets these calls through.
    void aClassThatDoesNotSuitItsCodecIsNamed() {
        refused("String is not a Java record", rules -> Codec.of((Class) String.class));
        refused("String is not a Java enum", rules -> Codec.choice((Class) String.class));
        refused(
                "Spot.y is of type int but its codec is for DayOfWeek",
                rules -> Codec.of(Spot.class, X.codec(), Codec.choice(DayOfWeek.class)));
        Codec<Spot> spot = Codec.of(Spot.class, X.codec(), X.codec());
        Codec<Move> wrong = Codec.of(Move.class, spot, spot);
        refused(
                "the codec of Spot was given a String",
                rules -> rules.accepts(Input.of("i", wrong, new Move(new Spot(0, 0), "far"))));
    }

    @Test
    void aMistakeInPlayIsNamed() {
        fails("\"x\" was set to null; remove it", rules -> rules.onStart(world -> world.set(X, null)));
        fails("a component is null", rules -> rules.onStart(world -> world.with(null)));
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
