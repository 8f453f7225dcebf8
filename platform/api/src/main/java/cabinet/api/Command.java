package cabinet.api;

/** A player's single act, such as playing a card. It reaches the game once and in order. */
public record Command<T>(String name, Codec<T> codec) {
    public Command {
        Arguments.nameAndCodec("command", name, codec);
    }

    public static <T> Command<T> of(String name, Codec<T> codec) {
        return new Command<>(name, codec);
    }

    /** Carries out a command. Its value is within the codec's range; whether it is allowed now is for the game. */
    @FunctionalInterface
    public interface Handler<T> {
        void handle(World world, Player player, T value);
    }
}
