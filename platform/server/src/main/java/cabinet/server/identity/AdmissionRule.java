package cabinet.server.identity;

import cabinet.server.refusal.RequestRefusal;

/** A say in who gets in. It throws a {@link RequestRefusal} to keep a guest out, and must not block. */
public interface AdmissionRule {
    /** Asked before any seat, spectator's place or room is given. */
    default void checkGuest(Guest guest) {}

    /** Asked before a new match is opened. */
    default void checkNewMatch(Guest guest) {}
}
