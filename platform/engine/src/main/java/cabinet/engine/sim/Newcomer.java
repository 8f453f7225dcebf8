package cabinet.engine.sim;

import cabinet.api.Option;
import cabinet.api.Person;
import cabinet.api.Player;
import cabinet.api.Saved;
import cabinet.engine.Entrant;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A person as they join, before the rules have let them in. */
final class Newcomer implements Person {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Entrant entrant;
    private final Choices options;
    private final SavedData.Values saved;
    private final SavedData savedData;
    private final Optional<WorldPlayer> earlier;

    Newcomer(GameWorld world, Entrant entrant, Optional<WorldPlayer> earlier) {
        this.entrant = entrant;
        this.options = new Choices("rules.playerOption", world.rules.playerOptions(), entrant.options());
        this.savedData = world.savedData;
        this.saved = savedData.of(entrant.identity());
        this.earlier = earlier;
    }

    /** A copy each time, so that a game can change nothing but its own. */
    static Map<String, Object> claimsIn(@Nullable String json) {
        try {
            return json == null ? Map.of() : JSON.readerForMapOf(Object.class).readValue(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String name() {
        return entrant.name();
    }

    @Override
    public Optional<String> identity() {
        return Optional.ofNullable(entrant.identity());
    }

    @Override
    public Map<String, Object> claims() {
        return claimsIn(entrant.claims());
    }

    @Override
    public <T> T option(Option<T> option) {
        return options.get(option);
    }

    @Override
    public <T> T saved(Saved<T> field) {
        return savedData.get(saved, field);
    }

    @Override
    public Optional<Player> earlier() {
        return earlier.map(Player.class::cast);
    }
}
