package cabinet.engine.sim;

/**
 * One component of one entity. A slot outlives the removal of its value, so that a "gone" still on its way and a value
 * set later belong to the same records and cannot overtake each other.
 */
public class Slot {
    static final int NOWHERE = -1;

    public final WorldEntity entity;
    public final Column column;

    /** Where the entity is among the column's members. */
    int place = NOWHERE;

    /** Whether the slot is in one of the world's lists of changes. */
    boolean changed;

    protected Slot(WorldEntity entity, Column column) {
        this.entity = entity;
        this.column = column;
    }
}
