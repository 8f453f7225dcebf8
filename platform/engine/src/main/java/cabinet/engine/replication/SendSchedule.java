package cabinet.engine.replication;

import cabinet.engine.rules.Channel;
import java.util.List;

/** In which ticks each channel sends. */
final class SendSchedule {
    private final List<Channel> channels;
    /** By channel. */
    private final int[] lastDue;

    private int tick;
    private long dueLately;

    SendSchedule(List<Channel> channels, int origin) {
        this.channels = channels;
        this.lastDue = new int[channels.size()];
        advanceTo(origin, false);
    }

    /** Once the match is over, and while it stands still, nothing waits for its turn. */
    void advanceTo(int now, boolean allDue) {
        tick = now;
        dueLately = 0;
        for (int i = 0; i < lastDue.length; i++) {
            lastDue[i] = allDue ? tick : tick - tick % channels.get(i).everyTicks();
            if (lastDue[i] >= tick - 1) dueLately |= LinkQueues.bitOf(i);
        }
    }

    /** The latest tick at which the channel sends. */
    int lastDue(int channel) {
        return lastDue[channel];
    }

    boolean isDue(Channel channel) {
        return lastDue[channel.index()] == tick;
    }

    /** The channels that send in this tick or did in the one before, as {@linkplain LinkQueues#bitOf bits}. */
    long dueLately() {
        return dueLately;
    }
}
