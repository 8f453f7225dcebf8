package cabinet.engine.rules;

import cabinet.api.Life;
import cabinet.api.Option;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A game type's {@link Life}, as declared. */
public final class Lifespan implements Life {
    private Duration fillTime = Duration.ofSeconds(10);
    private int botFill;
    private boolean standIns;
    private boolean openMidMatch;
    private Duration rejoinWindow = Duration.ofSeconds(60);
    private Duration longest = Duration.ofMinutes(30);
    private boolean endsWhenAllAway;
    private boolean endless;
    boolean limited;
    private GameInfo.@Nullable Sleep sleep;

    @Override
    public Life fillsFor(Duration time) {
        fillTime = upTo(Duration.ofMinutes(10), time, "fillsFor");
        return this;
    }

    @Override
    public Life botsFillTo(int players) {
        botFill = players;
        return this;
    }

    @Override
    public Life botsStandIn() {
        standIns = true;
        return this;
    }

    @Override
    public Life joinsMidMatch() {
        openMidMatch = true;
        return this;
    }

    @Override
    public Life rejoinsWithin(Duration window) {
        rejoinWindow = upTo(Duration.ofMinutes(10), window, "rejoinsWithin");
        return this;
    }

    @Override
    public Life lastsAtMost(Duration time) {
        longest = upTo(Duration.ofHours(4), time, "lastsAtMost");
        limited = true;
        return this;
    }

    @Override
    public Life endless() {
        endless = true;
        return joinsMidMatch().endsWhenAllAway();
    }

    @Override
    public Life endsWhenAllAway() {
        endsWhenAllAway = true;
        return this;
    }

    @Override
    public Life sleepsWhenAllAway(Duration time) {
        return sleeps(time, null);
    }

    @Override
    public Life sleepsWhenAllAway(Duration time, Option<Boolean> onlyIf) {
        return sleeps(
                time, Checks.given(onlyIf, "the option of sleepsWhenAllAway").name());
    }

    public boolean isEndless() {
        return endless;
    }

    public int botFill() {
        return botFill;
    }

    public boolean openMidMatch() {
        return openMidMatch;
    }

    Duration rejoinWindow() {
        return rejoinWindow;
    }

    public Duration fillTime() {
        return fillTime;
    }

    public boolean standIns() {
        return standIns;
    }

    public Duration longest() {
        return longest;
    }

    boolean endsUnattended() {
        return endsWhenAllAway;
    }

    GameInfo.@Nullable Sleep sleep() {
        return sleep;
    }

    private Life sleeps(Duration time, @Nullable String option) {
        sleep = new GameInfo.Sleep(upTo(Duration.ofDays(30), time, "sleepsWhenAllAway"), option);
        return this;
    }

    private static Duration upTo(Duration max, Duration time, String rule) {
        Checks.given(time, "the time of " + rule);
        Checks.require(
                !time.isNegative() && time.compareTo(max) <= 0,
                "%s takes 0 to %d seconds, not %d",
                rule,
                max.toSeconds(),
                time.toSeconds());
        return time;
    }
}
