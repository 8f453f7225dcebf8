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
    public static Game define(GameType type, PackageFiles files, Resources resources) {
        Declaration rules = new Declaration(files, resources);
        type.define(rules);
        rules.checkComplete();
        return new Game(rules);
    }

    public GameInfo info() {
        return info;
    }

    int ticksIn(Duration time) {
        return (int) (time.toMillis() * rules.tickRate / 1000);
    }
}
