package cabinet.server.refusal;

import cabinet.wire.JoinError;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why a request is not granted. The message names the cause and, where there is one, the fix. */
public final class RequestRefusal extends RuntimeException {
    /** What sort of reason it is. */
    public enum Kind {
        INVALID,
        /** The secret that was sent no longer stands for anybody. */
        SIGNED_OUT,
        NOT_ALLOWED,
        NOT_FOUND,
        /** It does not go with how things stand now. */
        CONFLICT,
        /** The one who asks has had their share. */
        OVER_LIMIT,
        /** The host cannot do it now, for anyone. */
        UNAVAILABLE
    }

    private static final long serialVersionUID = 1;

    private final Kind kind;
    private final transient Map<String, Object> facts = new LinkedHashMap<>();

    public RequestRefusal(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public static RequestRefusal invalid(String message) {
        return new RequestRefusal(Kind.INVALID, message);
    }

    public static RequestRefusal notFound(String message) {
        return new RequestRefusal(Kind.NOT_FOUND, message);
    }

    public static RequestRefusal conflict(String message) {
        return new RequestRefusal(Kind.CONFLICT, message);
    }

    /** For a caller who is not who they say, or must say who they are. The reason is for a program to read. */
    public static RequestRefusal signedOut(String reason, String message) {
        return new RequestRefusal(Kind.SIGNED_OUT, message)
                .with("reason", reason)
                .with("userId", JoinError.NOT_ALLOWED.userId());
    }

    /** For what exists, but is on its way from one host to another. */
    public static RequestRefusal beingBroughtBack(String what) {
        return of(JoinError.UNAVAILABLE, what + " is being brought back; try again in a second");
    }

    /** A refused join, which carries a user ID with the error byte set. */
    public static RequestRefusal of(JoinError error, String message) {
        return new RequestRefusal(kindOf(error), message).with("userId", error.userId());
    }

    /** Adds something for a program to read, unless it is null. */
    public RequestRefusal with(String name, @Nullable Object fact) {
        if (fact != null) facts.put(name, fact);
        return this;
    }

    public Kind kind() {
        return kind;
    }

    public Map<String, Object> facts() {
        return Collections.unmodifiableMap(facts);
    }

    private static Kind kindOf(JoinError error) {
        return switch (error) {
            case UNKNOWN_GAME_TYPE, UNKNOWN_MATCH -> Kind.NOT_FOUND;
            case UNKNOWN_PROTOCOL, BAD_REQUEST -> Kind.INVALID;
            case MATCH_FULL, ALREADY_STARTED -> Kind.CONFLICT;
            case OVER_LIMIT -> Kind.OVER_LIMIT;
            case NOT_ALLOWED -> Kind.NOT_ALLOWED;
            case NO_FREE_GAME_ID, UNAVAILABLE -> Kind.UNAVAILABLE;
        };
    }
}
