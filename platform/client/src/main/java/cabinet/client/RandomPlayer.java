package cabinet.client;

import cabinet.api.Player;
import cabinet.wire.CodecJson;
import cabinet.wire.RandomValues;
import cabinet.wire.Schema;
import java.util.List;
import java.util.random.RandomGenerator;

/** Plays any game, badly: valid input made from the schema alone, changed every so often. */
public final class RandomPlayer implements Listener {
    private static final double INPUT_CHANGES_PER_SECOND = 3;
    private static final double COMMANDS_PER_SECOND = 1;

    private final RandomGenerator random;

    public RandomPlayer(RandomGenerator random) {
        this.random = random;
    }

    @Override
    public void onTick(Session session) {
        if (!session.replica().phase().equals("running")) return;
        Schema schema = session.schema();
        RandomValues values = new RandomValues(random, type -> idsOf(type, session.replica()));
        for (Schema.Accepted input : schema.inputs()) {
            if (random.nextDouble() * schema.tickRate() < INPUT_CHANGES_PER_SECOND) {
                session.controls().hold(input.name(), values.of(CodecJson.parse(input.codec())));
            }
        }
        if (schema.commands().isEmpty() || session.controls().waitingCommands() > 0) return;
        if (random.nextDouble() * schema.tickRate() < COMMANDS_PER_SECOND) {
            Schema.Accepted command = values.oneOf(schema.commands());
            session.controls().send(command.name(), values.of(CodecJson.parse(command.codec())));
        }
    }

    private static List<Integer> idsOf(Class<?> type, Replica replica) {
        List<ReplicaEntity> known = type == Player.class ? replica.with("player") : replica.entities();
        return known.isEmpty()
                ? List.of(0)
                : known.stream().map(ReplicaEntity::id).toList();
    }
}
