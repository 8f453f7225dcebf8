package cabinet.engine;

import cabinet.api.GameType;
import java.time.Duration;

/** A game type's checked rules, good for one match. */
public final class Game {
    final Declaration rules;
    private final GameInfo info;

    private Game(Declaration rules) {
        this.rules = rules;
        this.info = GameInfo.of(rules);
    }

    /**
     * Runs the game type's {@code define}. A faulty declaration throws {@link IllegalArgumentException}, and the
     * plugin's own code may throw anything. The caller closes the resources in either case.
     */
    public static Game define(GameType type, PackageFiles files, CodeScope scope, Resources resources) {
        return scope.call(() -> {
            Declaration rules = new Declaration(files, scope, resources);
            type.define(rules);
            rules.checkComplete();
            return new Game(rules);
        });
    }

    /** The same, for a game type that has no class loader of its own. */
    public static Game define(GameType type, PackageFiles files, Resources resources) {
        return define(type, files, CodeScope.NONE, resources);
    }

    public GameInfo info() {
        return info;
    }

    int ticksIn(Duration time) {
        return (int) (time.toMillis() * rules.tickRate / 1000);
    }
}
