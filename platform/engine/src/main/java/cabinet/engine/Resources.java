package cabinet.engine;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * What a game's rules {@linkplain cabinet.api.Rules#uses use}. Whoever defines a game holds these apart from it, so
 * that any thread can close them, even while the definition or a tick is stuck.
 */
public final class Resources implements AutoCloseable {
    private final Deque<AutoCloseable> open = new ConcurrentLinkedDeque<>();
    private final RemoteTime remoteTime = new RemoteTime();

    public RemoteTime remoteTime() {
        return remoteTime;
    }

    public void add(AutoCloseable resource) {
        open.push(resource);
    }

    /** Closes each one once, newest first. This runs the plugin's code. */
    @Override
    public void close() {
        AutoCloseable newest = open.poll();
        if (newest == null) return;
        try {
            newest.close();
        } catch (Exception e) {
            throw new IllegalStateException("a resource of the game failed to close", e);
        } finally {
            close();
        }
    }
}
