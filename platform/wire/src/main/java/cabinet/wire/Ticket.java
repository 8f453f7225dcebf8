package cabinet.wire;

import java.util.HexFormat;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The 16 secret bytes that entitle a client to a seat. */
public record Ticket(long high, long low) {
    public static Ticket draw(RandomGenerator secure) {
        return new Ticket(secure.nextLong(), secure.nextLong());
    }

    public static Optional<Ticket> parse(String hex) {
        if (!hex.matches("\\p{XDigit}{32}")) return Optional.empty();
        return Optional.of(
                new Ticket(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32)));
    }

    public String toHex() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }

    /** Keeps the secret out of logs. */
    @Override
    public String toString() {
        return "Ticket";
    }
}
