package cabinet.server.seat;

import cabinet.wire.Seal;
import cabinet.wire.UserId;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The seals of a match's places. Each admission has a new key, which is never stored, so no nonce is used twice whatever
 * restarts. A seal outlasts its seat, so that a repeated goodbye is answered too. Any thread may call.
 */
final class SeatSeals {
    private final SecureRandom random = new SecureRandom();

    private final AtomicReferenceArray<@Nullable Seal> byPlace;

    SeatSeals(int places) {
        byPlace = new AtomicReferenceArray<>(places);
    }

    /** Returns the new key, in hex. */
    String renew(int userId) {
        byte[] key = new byte[Seal.KEY_BYTES];
        random.nextBytes(key);
        byPlace.set(UserId.player(userId), new Seal(Seal.End.HOST, userId, key));
        return HexFormat.of().formatHex(key);
    }

    @Nullable
    Seal of(int userId) {
        int place = UserId.player(userId);
        return place < byPlace.length() ? byPlace.get(place) : null;
    }
}
