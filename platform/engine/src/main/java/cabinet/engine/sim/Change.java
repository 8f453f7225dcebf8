package cabinet.engine.sim;

import cabinet.engine.Entrant;
import cabinet.engine.rules.PlatformChat;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** What befalls a match apart from its players' actions. A person is numbered by the order of joining, from 0. */
public sealed interface Change {
    /** Not yet connected. */
    record Join(Entrant entrant) implements Change {}

    record ChooseTeam(int person, int team) implements Change {}

    record Connect(int person) implements Change {}

    record Drop(int person) implements Change {}

    record Leave(int person) implements Change {}

    /** How a waiting match stands to be played, for rules that run before its start. */
    record Plan(Map<String, ?> options, boolean inPrivate) implements Change {}

    /** The options are plain values that have been checked. */
    record Start(Map<String, ?> options, int botFill, boolean standIns, boolean inPrivate, boolean ranked)
            implements Change {}

    /** A person's saved data, which replaces what the match has of it. Their version can read it. */
    record Load(String identity, JsonNode data) implements Change {}

    /** The match lets go of the saved data of somebody who has left it. */
    record Unload(String identity) implements Change {}

    /** The host has an endless match end with the next tick, as a time limit would. */
    record TimeUp() implements Change {}

    /** A line of chat. */
    record Say(int person, PlatformChat.Said said) implements Change {}

    /** A command of a room's shared screen, which runs with the next tick's. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record ScreenCommand(int index, byte[] value) implements Change {}

    /** The host ends play where it stands. */
    record End() implements Change {}
}
