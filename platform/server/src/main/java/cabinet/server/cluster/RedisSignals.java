package cabinet.server.cluster;

import cabinet.server.background.BackgroundThread;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Signals over Redis's messages, which can be lost. So an unsent signal and a failed reading are tried again, and
 * everything is read each second while Redis is away, and now and then in any case.
 */
final class RedisSignals implements Signals, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RedisSignals.class);
    private static final Duration ROUND = Duration.ofMillis(200);
    private static final int ROUNDS_WHILE_AWAY = 5;
    private static final int ROUNDS_IN_ANY_CASE = 150;

    private final ClusterStore store;
    private final Membership membership;
    private final Map<String, Runnable> readers = new ConcurrentHashMap<>();
    private final Set<String> unsent = ConcurrentHashMap.newKeySet();
    private final Set<String> unread = ConcurrentHashMap.newKeySet();

    private final BackgroundThread thread = new BackgroundThread("signals");

    private int rounds;
    private boolean wasAway;
    private boolean failing;

    RedisSignals(ClusterStore store, Membership membership) {
        this.store = store;
        this.membership = membership;
        store.subscribe(topic -> {
            if (readers.containsKey(topic)) unread.add(topic);
        });
        thread.every(ROUND, this::makeRound);
    }

    @Override
    public void send(String topic) {
        unsent.add(topic);
    }

    @Override
    public void on(String topic, Runnable reread) {
        readers.merge(topic, reread, (first, second) -> () -> {
            first.run();
            second.run();
        });
        // A change may have come between the caller's first reading and now.
        unread.add(topic);
    }

    @Override
    public void close() {
        thread.close();
    }

    private void makeRound() {
        rounds++;
        wasAway |= !membership.isInTouch();
        if (rounds % ROUNDS_IN_ANY_CASE == 0 || (wasAway && rounds % ROUNDS_WHILE_AWAY == 0)) {
            unread.addAll(readers.keySet());
            wasAway = !membership.isInTouch();
        }
        if (membership.isInTouch()) Set.copyOf(unsent).forEach(this::publish);
        readers.forEach(this::readIfDue);
    }

    private void publish(String topic) {
        unsent.remove(topic);
        try {
            store.publish(topic);
        } catch (ClusterStore.Unreachable e) {
            unsent.add(topic);
        }
    }

    private void readIfDue(String topic, Runnable reader) {
        if (!unread.remove(topic)) return;
        try {
            reader.run();
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) LOG.warn("Cannot read the {} from the database; trying again", topic);
            failing = true;
            unread.add(topic);
        }
    }
}
