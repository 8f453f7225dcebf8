package cabinet.engine.rules;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Input;
import cabinet.wire.PlatformEntries;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The positions that a game rewinds. A client says how far its screen lags in an input like a game's own, so that is journalled
 * like any other, and its codec is the bound that no client can stretch.
 */
public final class Rewinds {

    private final List<Position> positions = new ArrayList<>();
    private Duration longest = Duration.ZERO;

    public List<Position> positions() {
        return positions;
    }

    public int ticksAt(int tickRate) {
        return (int) Math.ceil(longest.toMillis() * tickRate / 1000.0);
    }

    void add(Component<?> position, Duration atMost) {
        Checks.given(atMost, "the time of rules.rewinds");
        Checks.require(
                atMost.toMillis() > 0 && atMost.toMillis() <= 1000,
                "rewinds takes up to 1 second, not %s",
                atMost.toMillis() / 1000.0);
        Checks.require(
                positions.isEmpty() || atMost.equals(longest),
                "rewinds must be given the same time for every position");
        positions.add(Position.of(Checks.given(position, "the position of rules.rewinds"), "rewinds"));
        longest = atMost;
    }

    /** It comes after the game's own inputs. */
    Optional<Input<?>> input(int tickRate) {
        return positions.isEmpty()
                ? Optional.empty()
                : Optional.of(Input.of(
                        PlatformEntries.LAG,
                        Codec.range(0, PlatformEntries.LAG_PARTS_OF_A_TICK * ticksAt(tickRate)),
                        0));
    }
}
