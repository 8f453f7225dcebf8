package cabinet.server.match;

import cabinet.engine.sim.Simulation;
import cabinet.server.seat.SavedSeat;
import cabinet.wire.Outcome;
import cabinet.wire.Schema;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the host writes into a match's journal, beside the engine's input. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "note")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "opened", value = MatchNote.Opened.class),
    @JsonSubTypes.Type(name = "scripted", value = MatchNote.Scripted.class),
    @JsonSubTypes.Type(name = "held", value = MatchNote.Held.class),
    @JsonSubTypes.Type(name = "vacated", value = MatchNote.Vacated.class),
    @JsonSubTypes.Type(name = "admitted", value = MatchNote.Admitted.class),
    @JsonSubTypes.Type(name = "started", value = MatchNote.Started.class),
    @JsonSubTypes.Type(name = "ended", value = MatchNote.Ended.class),
})
public sealed interface MatchNote {
    /**
     * The first entry of every journal.
     *
     * @param engine the {@link Simulation#REVISION}
     * @param platform the Java and the processor, whose arithmetic may differ from another's
     * @param opener the network that the match counts against
     * @param inputs the game's, which the journal names by their index, as it does the commands
     */
    record Opened(
            int engine,
            String platform,
            String matchId,
            String gameType,
            String version,
            String hash,
            @Nullable String room,
            @JsonFormat(shape = JsonFormat.Shape.STRING) long seed,
            boolean ranked,
            @Nullable Integer arrangedFor,
            @Nullable String opener,
            List<Schema.Accepted> inputs,
            List<Schema.Accepted> commands)
            implements MatchNote {
        public static Opened of(MatchDescription match, @Nullable String opener) {
            GameVersion game = match.gameVersion();
            Schema schema = game.info().schema();
            return new Opened(
                    Simulation.REVISION,
                    thisPlatform(),
                    match.matchId(),
                    game.gameType(),
                    game.version(),
                    game.hash(),
                    match.room(),
                    match.seed(),
                    match.ranked(),
                    match.isArranged() ? match.arrangedFor() : null,
                    opener,
                    schema.inputs(),
                    schema.commands());
        }

        static String thisPlatform() {
            return "Java " + Runtime.version().feature() + " for " + System.getProperty("os.arch");
        }
    }

    /** What runs a script, such as "Node 20.18.1". */
    record Scripted(String engine) implements MatchNote {}

    record Held(SavedSeat seat) implements MatchNote {}

    record Vacated(int serial) implements MatchNote {}

    /** The seat behind the number that the engine knows a person by. */
    record Admitted(int person, int serial) implements MatchNote {}

    /** It counts only once the engine's own start has followed. */
    record Started(Instant at, Map<String, Object> options) implements MatchNote {}

    record Ended(Outcome outcome, @Nullable Fault fault) implements MatchNote {}
}
