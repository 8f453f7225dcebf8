package cabinet.engine.replication;

import cabinet.engine.sim.WorldPlayer;
import java.util.List;

/** Told of all that is encoded, whoever may see it. */
public interface RecordListener {
    RecordListener NONE = new RecordListener() {};

    /** The record has come, changed or gone. */
    default void changed(WireRecord record) {}

    /** The slot is new, or other players see it, where its audience is listed. */
    default void audienceChanged(SentSlot slot) {}

    default void retargeted(WorldPlayer player) {}

    /** The body is the event as viewers get it, beginning with its index. */
    default void emitted(int index, List<WorldPlayer> audience, byte[] body) {}
}
