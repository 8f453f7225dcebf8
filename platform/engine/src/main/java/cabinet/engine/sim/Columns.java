package cabinet.engine.sim;

import cabinet.api.Component;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Checks;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's columns. Sent components come first, at their channel's index; the others are added on first use. */
final class Columns {
    private final List<Column> all = new ArrayList<>();
    private final IdentityHashMap<Component<?>, Column> byComponent = new IdentityHashMap<>(64);

    Columns(List<Channel> channels) {
        for (Channel channel : channels) add(channel.component(), channel);
    }

    Column of(Component<?> component) {
        Column column = byComponent.get(component);
        return column != null ? column : add(component, null);
    }

    List<Column> all() {
        return all;
    }

    int size() {
        return all.size();
    }

    private Column add(Component<?> component, @Nullable Channel channel) {
        Checks.given(component, "a component");
        Checks.newName("component", component.name(), all.stream().map(other -> other.component.name()));
        Column column = new Column(all.size(), component, channel);
        all.add(column);
        byComponent.put(component, column);
        return column;
    }
}
