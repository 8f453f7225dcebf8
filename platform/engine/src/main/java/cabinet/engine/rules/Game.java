package cabinet.engine.rules;

import cabinet.api.Bot;
import cabinet.api.ChatRule;
import cabinet.api.Command;
import cabinet.api.Event;
import cabinet.api.GameType;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Person;
import cabinet.api.Player;
import cabinet.api.Saved;
import cabinet.api.World;
import cabinet.engine.CodeScope;
import cabinet.engine.PackageFiles;
import cabinet.engine.Resources;
import cabinet.wire.Sizes;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A game type's checked rules, good for one match. Whatever runs the game's code enters the scope first. */
public record Game(
        GameInfo info,
        CodeScope scope,
        int bytesPerTick,
        Lifespan life,
        List<Option<?>> roomOptions,
        List<Option<?>> playerOptions,
        List<Saved<?>> saves,
        List<Input<?>> inputs,
        List<Handled<?>> commands,
        List<ScreenHandled<?>> screenCommands,
        Rewinds rewinds,
        List<Announced> events,
        List<GameSystem> systems,
        List<Channel> channels,
        Callbacks callbacks,
        Scoring scoring,
        @Nullable Function<RandomGenerator, Bot> bots,
        RemoteWorld remote) {
    public record GameSystem(String name, Consumer<World> step) {}

    public record Handled<T>(Command<T> command, Command.Handler<T> handler) {}

    public record ScreenHandled<T>(Command<T> command, BiConsumer<World, T> handler) {}

    public record Announced(Event<?> event, Reach reach, boolean isLarge) {
        Announced(Event<?> event, Reach reach) {
            this(event, reach, Sizes.isLarge(event.codec()));
        }
    }

    public record Callbacks(
            Consumer<World> onStart,
            Consumer<World> onEnd,
            BiConsumer<World, Player> onJoin,
            BiConsumer<World, Player> onDrop,
            BiConsumer<World, Player> onRejoin,
            BiConsumer<World, Player> onLeave,
            @Nullable BiPredicate<World, Player> hasTurn,
            @Nullable BiFunction<World, Person, Optional<String>> refuses,
            BiConsumer<World, Player> onArrive,
            ObjIntConsumer<World> whileWaiting,
            @Nullable ChatRule onChat) {}

    public record Scoring(
            Comparator<Player> ranking,
            @Nullable ToIntBiFunction<World, Integer> teamScore,
            Map<String, ToIntFunction<Player>> statistics) {}

    /**
     * Runs the game type's {@code define}. A faulty declaration throws {@link IllegalArgumentException}, and the
     * plugin's own code may throw anything. The caller closes the resources in either case.
     */
    public static Game define(GameType type, PackageFiles files, CodeScope scope, Resources resources, long seed) {
        return scope.call(() -> {
            Declaration rules = new Declaration(files, scope, resources, seed);
            type.define(rules);
            return rules.complete();
        });
    }

    /** The same, for a Java game type that has no class loader of its own. */
    public static Game define(GameType type, PackageFiles files, Resources resources) {
        return define(type, files, CodeScope.NONE, resources, 0);
    }

    public Game withBots(Function<RandomGenerator, Bot> factory) {
        return new Game(
                info,
                scope,
                bytesPerTick,
                life,
                roomOptions,
                playerOptions,
                saves,
                inputs,
                commands,
                screenCommands,
                rewinds,
                events,
                systems,
                channels,
                callbacks,
                scoring,
                factory,
                remote);
    }

    public List<String> teams() {
        return info.schema().teams();
    }

    public int tickRate() {
        return info.tickRate();
    }

    public int ticksIn(Duration time) {
        return (int) (time.toMillis() * tickRate() / 1000);
    }
}
