package cabinet.engine.rules;

import cabinet.api.Rules;
import cabinet.engine.RemoteTime;

/** The engine's {@link Rules}, as a game type sees them whose code runs in another process. */
public interface RemoteRules extends Rules {
    /** The match's, since a script may draw numbers while it declares. */
    long seed();

    RemoteTime remoteTime();

    void playsIn(RemoteWorld world);
}
