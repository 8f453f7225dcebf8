package cabinet.script.mirror;

/**
 * What an exchange with a realm is made of. Each item is its code's ordinal, an entity's ID and a detail, and then whatever is
 * said here. A request is edits and at most one call; a reply is edits and an {@link #ANSWER}. {@code codes.js} has the same.
 */
enum ExchangeCode {
    // Edits of either side.

    /** Of the owner. Both sides count IDs alike. */
    SPAWN,
    DESPAWN,
    /** The component, and its value. */
    SET,
    REMOVE,
    SET_TEAM,
    SET_TARGET,
    /** The saved field, and its value. */
    SAVE,

    // Of the realm's.

    /** The event, its value and, under {@code where}, a bit for each player. */
    EMIT,
    /** The owner of a despawned entity, which the next edits name. */
    RECALL,
    MARK_OUT,
    /** The reason. */
    DISMISS,
    /** 1 to close the match to newcomers, 0 to open it. */
    SET_CLOSED,
    /** To one player, or with 0 to all; the text. */
    SAY,
    WISH_TO_START,
    END,
    ANSWER,

    // Of the host's.

    /** The team; whether it is a bot, and the person: the name, the identity or nothing, the claims as JSON, and each option. */
    ADD_PLAYER,
    /** The player that this person was before. */
    SUCCEED,
    /** 1 if the player is forgotten too. */
    REMOVE_PLAYER,
    /** The input; a count of numbers, and its value. */
    HOLD,
    RESET_INPUTS,
    /** As {@link #HOLD}. */
    COMMAND,
    /** The same, of no player. */
    SCREEN_COMMAND,
    /** 1 in a private room; each room option. */
    PLAN,
    TAKE_OVER,
    RELEASE,

    // Calls.

    START,
    ARRIVE,
    /** The ticks so far. */
    WAIT,
    /** The text. Answered by a count of hearers and each of them, or by -1. */
    CHAT,
    JOIN,
    DROP,
    REJOIN,
    LEAVE,
    FINISH,
    /** Answered by a fingerprint. */
    PLAY,
    /** Answered by a count, and that many players. */
    ASK_TURNS,
    /** The delivery. Answered by a count, and for that many entities the ID and a bit for each player. */
    ASK_SEERS,
    /**
     * Of the player that a newcomer was before, or 0. Then the person and each saved value. Answered by
     * the reason, which is empty for one who is let in.
     */
    ASK_REFUSAL,
    /** A count, and that many players. Answered by each team's score, and for each player a rank and the statistics. */
    ASK_SCORES
}
