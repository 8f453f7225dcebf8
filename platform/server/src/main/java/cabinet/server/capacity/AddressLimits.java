package cabinet.server.capacity;

import cabinet.server.identity.AdmissionRule;
import cabinet.server.identity.Guest;
import cabinet.server.match.Matches;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;

/** Keeps one address from taking the whole host, while a school behind one can still play. */
public final class AddressLimits implements AdmissionRule {
    private static final int MAX_SEATS = 1024;

    /** Enough for 300 people in pairs. */
    private static final int MAX_MATCHES = 160;

    private final Matches matches;

    public AddressLimits(Matches matches) {
        this.matches = matches;
    }

    @Override
    public void checkGuest(Guest guest) {
        String network = guest.network();
        if (network == null) return;
        if (matches.all().stream()
                        .mapToInt(match -> match.seats().heldBy(network))
                        .sum()
                >= MAX_SEATS) {
            throw over(MAX_SEATS + " seats");
        }
    }

    @Override
    public void checkNewMatch(Guest guest) {
        String network = guest.network();
        if (network != null
                && matches.all().stream()
                                .filter(match -> network.equals(match.opener()))
                                .count()
                        >= MAX_MATCHES) {
            throw over(MAX_MATCHES + " matches");
        }
    }

    public static RequestRefusal over(String limit) {
        return RequestRefusal.of(
                JoinError.OVER_LIMIT,
                "your address already has " + limit + "; wait for one to end, or send the admin token");
    }
}
