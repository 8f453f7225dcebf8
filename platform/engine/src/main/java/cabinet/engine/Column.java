package cabinet.engine;

import cabinet.api.Component;
import cabinet.api.Entity;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One component in one world: who has it, and how it is sent. */
final class Column {
    final int index;
    final Component<?> component;
    final @Nullable Channel channel;

    private final Set<Entity> members = new LinkedHashSet<>();
    private @Nullable List<Entity> snapshot;

    Column(int index, Component<?> component, @Nullable Channel channel) {
        this.index = index;
        this.component = component;
        this.channel = channel;
    }

    void add(Entity entity) {
        if (members.add(entity)) snapshot = null;
    }

    void remove(Entity entity) {
        if (members.remove(entity)) snapshot = null;
    }

    /** The same list from tick to tick, until a member comes or goes. */
    List<Entity> members() {
        if (snapshot == null) snapshot = List.copyOf(members);
        return snapshot;
    }
}
