package cabinet.client;

import cabinet.api.Codec;
import cabinet.api.Shape;
import cabinet.wire.Chunks;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.Schema;
import cabinet.wire.WireReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The part of a match's world that one client may see. */
public final class Replica {
    private record Layout(String name, Codec<?> codec, boolean large) {}

    private record Touched(ReplicaEntity entity, Layout layout) {}

    private final Map<Integer, Layout> layouts = new HashMap<>();
    private final Map<Integer, ReplicaEntity> entities = new TreeMap<>();
    private final Set<Touched> unjoined = new HashSet<>();

    Replica(Schema schema) {
        for (Schema.SentComponent component : schema.components()) {
            layouts.put(
                    component.system() << 8 | component.function(),
                    new Layout(
                            component.name(),
                            CodecJson.parse(component.codec()),
                            component.codec().has("large")));
        }
    }

    /** In order of ID, beginning with the world itself as entity 0. */
    public List<ReplicaEntity> entities() {
        return entities.values().stream()
                .filter(entity -> !entity.components().isEmpty())
                .toList();
    }

    public List<ReplicaEntity> with(String component) {
        return entities.values().stream()
                .filter(entity -> entity.has(component))
                .toList();
    }

    public Optional<ReplicaEntity> entity(int id) {
        return Optional.ofNullable(entities.get(id));
    }

    /** The client's own player, or the one a spectator follows. */
    public Optional<ReplicaEntity> me() {
        return named("player");
    }

    public Optional<ReplicaEntity> target() {
        return named("target");
    }

    /** {@code waiting}, {@code running} or {@code ended}. */
    public String phase() {
        return ofWorld("match", "phase", String.class).orElse("waiting");
    }

    /** A field of one of the platform's components; empty also if the host's schema gives it another shape. */
    <T> Optional<T> ofWorld(String component, String field, Class<T> type) {
        return entity(Messages.WORLD)
                .map(world -> world.components().get(component) instanceof Map<?, ?> fields ? fields.get(field) : null)
                .map(value -> value instanceof Optional<?> optional ? optional.orElse(null) : value)
                .filter(type::isInstance)
                .map(type::cast);
    }

    void clear() {
        entities.clear();
    }

    /** Applies the records of one message. */
    void read(int system, int function, WireReader in) {
        Layout layout = layouts.get(system << 8 | function % Messages.GONE);
        if (layout == null) throw new MalformedException("a message is not in the schema");
        for (int left = in.u8(); left > 0; left--) readRecord(layout, function >= Messages.GONE, in);
    }

    /** Once a packet is read. */
    void joinSegments() {
        for (Touched each : unjoined) each.entity.joinSegments(each.layout.name, each.layout.codec);
        unjoined.clear();
    }

    private void readRecord(Layout layout, boolean gone, WireReader in) {
        Messages.Subject subject = Messages.Subject.read(in);
        ReplicaEntity entity = entities.computeIfAbsent(subject.entity(), id -> new ReplicaEntity(id, subject.owner()));
        if (layout.codec instanceof Shape.Cells shape) {
            Chunks chunks = Chunks.of(shape);
            int index = in.u8();
            if (index >= chunks.count()) throw new MalformedException("a chunk is outside its grid");
            if (gone) entity.removeChunk(layout.name, index);
            else entity.setChunk(layout.name, shape, index, in.bytes(chunks.length(index)));
        } else if (layout.large) {
            entity.readSegment(layout.name, in, gone);
            unjoined.add(new Touched(entity, layout));
        } else if (gone) {
            entity.remove(layout.name);
        } else {
            entity.set(layout.name, Decoder.read(layout.codec, in, Decoder.IDS));
        }
        if (entity.holdsNothing()) entities.remove(entity.id());
    }

    private Optional<ReplicaEntity> named(String field) {
        return ofWorld("you", field, Integer.class).flatMap(this::entity);
    }
}
