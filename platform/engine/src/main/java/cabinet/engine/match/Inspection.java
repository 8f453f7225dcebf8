package cabinet.engine.match;

import cabinet.api.Codec;
import cabinet.api.Grid;
import cabinet.engine.Costs;
import cabinet.engine.sim.Column;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import cabinet.wire.BadValueException;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * A whole world as text, with what is hidden from every player. It holds no class of the plugin.
 *
 * @param entityCount how many there are, of which {@code entities} may be only the first
 */
public record Inspection(int tick, int entityCount, List<Row> entities, List<Costs.Cost> costs) {
    private static final int MAX_ENTITIES = 500;

    /** An entity. The owner is 0 for one that nobody spawned. */
    public record Row(int id, int owner, String name, List<Cell> components) {}

    /** A component. The audience is "nobody" for one that no system sends. */
    public record Cell(String name, String value, int bytes, String audience) {}

    /** Call it on the match's thread, between ticks. */
    public static Inspection of(Match match) {
        GameWorld world = match.world;
        List<Row> rows = world.rules
                .scope()
                .call(() -> world.entities().stream()
                        .limit(MAX_ENTITIES)
                        .map(Inspection::row)
                        .toList());
        return new Inspection(
                world.tick(), world.entities().size(), rows, match.costs().snapshot());
    }

    private static Row row(WorldEntity entity) {
        List<Cell> cells = new ArrayList<>();
        for (Column column : entity.world.columns()) {
            Object value = entity.value(column);
            if (value != null) cells.add(cell(column, value));
        }
        String name = entity instanceof WorldPlayer player ? player.name() : entity.toString();
        return new Row(entity.id(), entity.subject().owner(), name, cells);
    }

    private static Cell cell(Column column, Object value) {
        String name = column.component.name();
        Codec<?> codec = column.component.codec();
        String audience =
                column.channel == null ? "nobody" : column.channel.reach().label();
        WireWriter bytes = new WireWriter();
        try {
            Encoder.write(name, codec, value, bytes);
        } catch (BadValueException e) {
            return new Cell(name, String.valueOf(e.getMessage()), 0, audience);
        }
        Object plain = value instanceof Grid
                ? value
                : Decoder.read(CodecJson.plain(codec), WireReader.of(bytes.toBytes()), Decoder.IDS);
        return new Cell(name, plain.toString(), bytes.length(), audience);
    }
}
