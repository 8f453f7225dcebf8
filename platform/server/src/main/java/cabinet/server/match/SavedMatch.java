package cabinet.server.match;

import cabinet.engine.sim.Change;
import cabinet.engine.sim.TickInput;
import cabinet.server.seat.SavedSeat;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a journal says of its match apart from the game itself, gathered from its entries in order. */
public final class SavedMatch {
    private final MatchNote.Opened opened;

    /** By serial, also those that are gone. */
    private final Map<Integer, SavedSeat> everHeld = new TreeMap<>();

    private final Set<Integer> vacated = new HashSet<>();
    private final Map<Integer, Integer> serialsByPerson = new HashMap<>();
    private MatchNote.@Nullable Started announced;
    private MatchNote.@Nullable Started started;
    private MatchNote.@Nullable Ended ended;
    private long inputs;
    private @Nullable String scriptEngine;

    public SavedMatch(MatchNote.Opened opened) {
        this.opened = opened;
    }

    public void add(MatchNote note) {
        if (note instanceof MatchNote.Held held) everHeld.put(held.seat().serial(), held.seat());
        else if (note instanceof MatchNote.Vacated gone) vacated.add(gone.serial());
        else if (note instanceof MatchNote.Admitted admitted) serialsByPerson.put(admitted.person(), admitted.serial());
        else if (note instanceof MatchNote.Started start) announced = start;
        else if (note instanceof MatchNote.Ended end) ended = end;
        else if (note instanceof MatchNote.Scripted scripted) scriptEngine = scripted.engine();
    }

    public void add(TickInput input) {
        inputs++;
        if (started == null && input.changes().stream().anyMatch(Change.Start.class::isInstance)) started = announced;
    }

    public MatchNote.Opened opened() {
        return opened;
    }

    public Optional<MatchNote.Started> started() {
        return Optional.ofNullable(started);
    }

    public Optional<MatchNote.Ended> ended() {
        return Optional.ofNullable(ended);
    }

    /** Those that are still held, in order of joining. */
    public List<SavedSeat> seats() {
        return everHeld.values().stream()
                .filter(seat -> !vacated.contains(seat.serial()))
                .toList();
    }

    public Collection<SavedSeat> everHeld() {
        return everHeld.values();
    }

    /**
     * The likely causes of a rerun on this machine that differs from the journal.
     *
     * @param scriptEngineNow null for a game in Java
     */
    public String whyItMayDiffer(@Nullable String scriptEngineNow) {
        String game = "the game keeps chance, time or state outside its rules";
        String then = platform(opened.platform(), scriptEngine);
        String now = platform(MatchNote.Opened.thisPlatform(), scriptEngineNow);
        return now.equals(then) ? game : "%s, or reckons otherwise on %s than on %s".formatted(game, now, then);
    }

    long inputs() {
        return inputs;
    }

    SavedSeat seatOf(int person) {
        return Objects.requireNonNull(everHeld.get(serialsByPerson.get(person)));
    }

    private static String platform(String java, @Nullable String scriptEngine) {
        return scriptEngine == null ? java : scriptEngine + " beside " + java;
    }
}
