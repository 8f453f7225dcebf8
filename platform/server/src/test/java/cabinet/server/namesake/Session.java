package cabinet.server.namesake;

import cabinet.server.Violations;

/** Has the name of a class of the client library, for the test of the rule against that. */
public final class Session {
    Violations.HalfOfACycle other;
}
