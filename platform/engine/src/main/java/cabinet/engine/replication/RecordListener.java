package cabinet.engine.replication;

import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;

/** Told of all that is encoded, whoever may see it. */
public interface RecordListener {
    RecordListener NONE = new RecordListener() {};

    /** The record has come, changed or gone. */
    default void changed(WireRecord record) {}

    default void retargeted(WorldPlayer player) {}

    /** The body is the event as viewers get it, beginning with its index. */
    default void emitted(int index, WorldEntity entity, byte[] body) {}
}
