package cabinet.server.cluster;

/**
 * Tells the other hosts on a database that something they keep in memory has changed in it. A signal carries no data
 * and may come when nothing changed: whoever gets one reads the database again.
 */
public interface Signals {

    /** Never blocks or fails. */
    void send(String topic);

    /** The action runs on a thread that may block on the database. */
    void on(String topic, Runnable reread);
}
