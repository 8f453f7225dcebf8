package cabinet.server.lobby;

import cabinet.server.http.NotHere;
import cabinet.server.http.Problem;
import cabinet.wire.JoinError;
import io.javalin.http.HttpStatus;

/** Refused joins: problems that carry a user ID with the error byte set. */
public final class Refusals {
    private Refusals() {}

    public static Problem of(JoinError error, String detail) {
        return new Problem(statusOf(error), detail).with("userId", error.userId());
    }

    static Problem notHere(String detail) {
        return new NotHere(detail).with("userId", JoinError.UNKNOWN_MATCH.userId());
    }

    static Problem unknownGameType(String id) {
        return of(JoinError.UNKNOWN_GAME_TYPE, "there is no game type \"" + id + "\"; /api/game-types lists them");
    }

    private static HttpStatus statusOf(JoinError error) {
        return switch (error) {
            case UNKNOWN_GAME_TYPE, UNKNOWN_MATCH -> HttpStatus.NOT_FOUND;
            case UNKNOWN_PROTOCOL, BAD_REQUEST -> HttpStatus.BAD_REQUEST;
            case MATCH_FULL, ALREADY_STARTED -> HttpStatus.CONFLICT;
            case OVER_LIMIT -> HttpStatus.TOO_MANY_REQUESTS;
            case NOT_ALLOWED -> HttpStatus.FORBIDDEN;
            case NO_FREE_GAME_ID, UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    }
}
