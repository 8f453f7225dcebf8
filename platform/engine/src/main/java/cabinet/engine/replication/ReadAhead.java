package cabinet.engine.replication;

import cabinet.api.Entity;
import cabinet.engine.sim.Column;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import java.util.List;

/**
 * Reads what a tick is about to need, so that the processor fetches it for many players at once. Between ticks a match
 * drops out of the caches, and the tick's own loops are too long to overlap their waits for memory. Java has no
 * prefetch, so each {@code readAhead} method loads a field of its objects, and returns a number that means nothing but
 * keeps the compiler from dropping the loads.
 */
public final class ReadAhead {
    /** Of each list. More would only push the first out of the caches again. */
    private static final int AT_MOST = 256;

    private ReadAhead() {}

    /** The loops are short and apart on purpose. */
    public static int of(GameWorld world, Replicator replicator) {
        int sum = viewers(replicator.linker.viewers, replicator.tick() + 1);
        sum += entities(world.present());
        List<Column> columns = world.columns();
        for (int i = 0; i < columns.size(); i++) sum += entities(columns.get(i).membersIfAsked());
        // What changed in one tick mostly changes in the next.
        return sum + records(replicator.records.lastEncoded) + links(replicator.records.lastEncoded);
    }

    private static int viewers(List<Viewer> viewers, int tick) {
        int sum = 0;
        for (int i = 0; i < some(viewers); i++) sum += viewers.get(i).readAhead(tick);
        return sum;
    }

    private static int entities(List<? extends Entity> entities) {
        int sum = 0;
        for (int i = 0; i < some(entities); i++) sum += ((WorldEntity) entities.get(i)).readAhead();
        return sum;
    }

    private static int records(List<SentSlot> slots) {
        int sum = 0;
        for (int i = 0; i < some(slots); i++) {
            SentSlot slot = slots.get(i);
            if (slot.entity.slot(slot.column.index) == slot) sum += slot.records[0].readAhead();
        }
        return sum;
    }

    private static int links(List<SentSlot> slots) {
        int sum = 0;
        for (int i = 0; i < some(slots); i++) {
            List<Link> links = slots.get(i).records[0].links;
            if (!links.isEmpty()) sum += links.get(0).stamp + links.get(links.size() - 1).stamp;
        }
        return sum;
    }

    private static int some(List<?> list) {
        return Math.min(list.size(), AT_MOST);
    }
}
