package cabinet.engine.sim;

import cabinet.api.Option;
import cabinet.engine.rules.Setting;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The values of a room's or a player's options. */
final class Choices {
    private final String declaredBy;
    private final IdentityHashMap<Option<?>, Object> values = new IdentityHashMap<>(4);

    Choices(String declaredBy, List<Option<?>> options, Map<String, ?> chosen) {
        this.declaredBy = declaredBy;
        for (Option<?> option : options) values.put(option, Setting.valueOf(option, chosen));
    }

    @SuppressWarnings("unchecked") // Each value was decoded by its option's codec.
    <T> T get(Option<T> option) {
        Object value = values.get(option);
        if (value == null) {
            throw new IllegalArgumentException("option \"" + option.name() + "\" is not declared by " + declaredBy);
        }
        return (T) value;
    }

    void addTo(StateHash hash, List<Option<?>> options) {
        for (Option<?> option : options) hash.add(option.name(), option.codec(), get(option));
    }
}
