package cabinet.client;

import cabinet.api.Codec;
import cabinet.api.Player;
import cabinet.api.Shape;
import cabinet.wire.CodecJson;
import cabinet.wire.Schema;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Plays any game, badly: valid input made from the schema alone, changed every so often. */
public final class RandomPlayer implements Listener {
    private static final double INPUT_CHANGES_PER_SECOND = 3;
    private static final double COMMANDS_PER_SECOND = 1;
    private static final int LONGEST_LIST = 4;

    private final RandomGenerator random;

    public RandomPlayer(RandomGenerator random) {
        this.random = random;
    }

    @Override
    public void onTick(Session session) {
        if (!session.replica().phase().equals("running")) return;
        Schema schema = session.schema();
        for (Schema.Accepted input : schema.inputs()) {
            if (random.nextDouble() * schema.tickRate() < INPUT_CHANGES_PER_SECOND) {
                session.controls().hold(input.name(), valueOf(CodecJson.parse(input.codec()), session.replica()));
            }
        }
        if (schema.commands().isEmpty() || session.controls().waitingCommands() > 0) return;
        if (random.nextDouble() * schema.tickRate() < COMMANDS_PER_SECOND) {
            Schema.Accepted command = oneOf(schema.commands());
            session.controls().send(command.name(), valueOf(CodecJson.parse(command.codec()), session.replica()));
        }
    }

    private Object valueOf(Codec<?> codec, Replica replica) {
        if (codec instanceof Shape.Range range) return (int) random.nextLong(range.min(), range.max() + 1L);
        if (codec instanceof Shape.Real real) return real.min() + random.nextDouble() * (real.max() - real.min());
        if (codec instanceof Shape.Bool) return random.nextBoolean();
        if (codec instanceof Shape.Choice<?> choice) return oneOf(choice.values());
        if (codec instanceof Shape.Text text) return "hello".substring(0, Math.min(text.maxBytes(), "hello".length()));
        if (codec instanceof Shape.Reference<?> reference) {
            List<ReplicaEntity> known = reference.type() == Player.class ? replica.with("player") : replica.entities();
            return known.isEmpty() ? 0 : oneOf(known).id();
        }
        if (codec instanceof Shape.Maybe<?> maybe) {
            return random.nextBoolean() ? Optional.of(valueOf(maybe.value(), replica)) : Optional.empty();
        }
        if (codec instanceof Shape.Many<?> many) {
            int size = random.nextInt(Math.min(many.maxSize(), LONGEST_LIST) + 1);
            return Stream.generate(() -> valueOf(many.element(), replica))
                    .limit(size)
                    .toList();
        }
        Shape.Struct<?> struct = (Shape.Struct<?>) codec;
        return struct.build()
                .apply(struct.fields().stream()
                        .map(field -> valueOf(field.codec(), replica))
                        .toArray());
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
