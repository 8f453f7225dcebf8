package cabinet.client;

import cabinet.api.Codec;
import cabinet.api.Grid;
import cabinet.api.Shape;
import cabinet.wire.Chunks;
import cabinet.wire.Decoder;
import cabinet.wire.Segments;
import cabinet.wire.WireReader;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;

/**
 * An entity as a client has it. Values are plain: {@code Integer}, {@code Double}, {@code Boolean}, {@code String}
 * (also for a choice), {@code Optional}, {@code List}, {@code Map} for a struct, {@link Grid}, and an entity's ID.
 */
public final class ReplicaEntity {
    private final int id;
    private final int owner;
    private final Map<String, Object> components = new HashMap<>();
    private final Map<String, PartialGrid> grids = new HashMap<>();
    private final Map<String, Segments> segments = new HashMap<>();

    ReplicaEntity(int id, int owner) {
        this.id = id;
        this.owner = owner;
    }

    public int id() {
        return id;
    }

    /** The ID of the player who spawned this entity, or 0. */
    public int owner() {
        return owner;
    }

    public Map<String, Object> components() {
        return Collections.unmodifiableMap(components);
    }

    public boolean has(String component) {
        return components.containsKey(component);
    }

    public Object get(String component) {
        Object value = components.get(component);
        if (value == null) throw new NoSuchElementException("entity " + id + " has no \"" + component + "\" here");
        return value;
    }

    /** One field of a component that is a struct. */
    public Object get(String component, String field) {
        Object value = ((Map<?, ?>) get(component)).get(field);
        if (value == null) throw new NoSuchElementException("\"" + component + "\" has no field \"" + field + "\"");
        return value;
    }

    @Override
    public String toString() {
        return id + "=" + components;
    }

    void set(String component, Object value) {
        components.put(component, value);
    }

    void remove(String component) {
        components.remove(component);
    }

    void setChunk(String component, Shape.Cells shape, int index, byte[] cells) {
        Chunks chunks = Chunks.of(shape);
        PartialGrid grid =
                grids.computeIfAbsent(component, name -> new PartialGrid(chunks.cells() * chunks.cellBytes()));
        System.arraycopy(cells, 0, grid.cells, chunks.start(index), cells.length);
        grid.arrived.set(index);
        if (grid.arrived.cardinality() < chunks.count()) return;
        int width = shape.width();
        set(component, Grid.of(width, shape.height(), (x, y) -> chunks.cell(grid.cells, y * width + x)));
    }

    void removeChunk(String component, int index) {
        remove(component);
        grids.computeIfPresent(component, (name, grid) -> {
            grid.arrived.clear(index);
            return grid.arrived.isEmpty() ? null : grid;
        });
    }

    void readSegment(String component, WireReader in, boolean gone) {
        Segments arrived = segments.computeIfAbsent(component, first -> new Segments());
        arrived.read(in, gone);
        if (!arrived.hasHead()) remove(component);
        if (arrived.isEmpty()) segments.remove(component);
    }

    /** The last whole value stays until the next is whole. */
    void joinSegments(String component, Codec<?> codec) {
        Optional.ofNullable(segments.get(component))
                .flatMap(Segments::join)
                .ifPresent(bytes -> set(component, Decoder.read(codec, WireReader.of(bytes), Decoder.IDS)));
    }

    boolean holdsNothing() {
        return components.isEmpty() && grids.isEmpty() && segments.isEmpty();
    }

    private static final class PartialGrid {
        final byte[] cells;
        final BitSet arrived = new BitSet();

        PartialGrid(int size) {
            cells = new byte[size];
        }
    }
}
