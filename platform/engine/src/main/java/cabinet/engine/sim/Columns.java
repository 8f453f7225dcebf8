package cabinet.engine.sim;

import cabinet.api.Component;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.RemoteWorld;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's columns. Sent components come first, at their channel's index; the others are added on first use. */
final class Columns {
    private final List<Column> all = new ArrayList<>();
    private final IdentityHashMap<Component<?>, Column> byComponent = new IdentityHashMap<>(64);

    private final RemoteWorld remote;

    Columns(List<Channel> channels, RemoteWorld remote) {
        this.remote = remote;
        for (Channel channel : channels) add(channel.component(), channel);
    }

    Column of(Component<?> component) {
        Column column = byComponent.get(component);
        return column != null ? column : firstUse(Checks.given(component, "a component"));
    }

    List<Column> all() {
        return all;
    }

    int size() {
        return all.size();
    }

    /** A test in Java has no constant of a script's, so one of its own stands for the component with that name. */
    @SuppressWarnings("ReferenceEquality") // An equal one is still another key.
    private Column firstUse(Component<?> component) {
        Component<?> scripts = remote.component(component.name()).orElse(component);
        if (scripts == component) return add(component, null);
        SameShape.require(scripts, component);
        Column column = of(scripts);
        byComponent.put(component, column);
        return column;
    }

    private Column add(Component<?> component, @Nullable Channel channel) {
        Checks.newName("component", component.name(), all.stream().map(other -> other.component.name()));
        Column column = new Column(all.size(), component, channel);
        all.add(column);
        byComponent.put(component, column);
        return column;
    }
}
