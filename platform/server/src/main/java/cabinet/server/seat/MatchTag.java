package cabinet.server.seat;

import cabinet.wire.Ticket;
import java.security.SecureRandom;
import java.util.UUID;

/**
 * The first 48 bits of a match's ID, with which each of its tickets begins. So any node can find a ticket's match, with
 * no index of tickets. The other 80 bits are the secret.
 */
public record MatchTag(long bits) {
    private static final int SECRET_BITS_IN_HIGH = 16;

    public static MatchTag of(String matchId) {
        return new MatchTag(UUID.fromString(matchId).getMostSignificantBits() >>> SECRET_BITS_IN_HIGH);
    }

    public static MatchTag of(Ticket ticket) {
        return new MatchTag(ticket.high() >>> SECRET_BITS_IN_HIGH);
    }

    /** The lowest match ID that has this tag. */
    public String firstId() {
        return new UUID(bits << SECRET_BITS_IN_HIGH, 0).toString();
    }

    public String lastId() {
        return new UUID(((bits + 1) << SECRET_BITS_IN_HIGH) - 1, -1).toString();
    }

    Ticket drawTicket(SecureRandom random) {
        return new Ticket(bits << SECRET_BITS_IN_HIGH | random.nextInt(1 << SECRET_BITS_IN_HIGH), random.nextLong());
    }
}
