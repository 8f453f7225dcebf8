package cabinet.server;

import cabinet.server.cluster.Cluster;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Problem;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchStart;
import cabinet.server.match.Matches;
import io.javalin.http.HttpStatus;
import io.lettuce.core.RedisClient;
import java.net.http.HttpClient;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Code that breaks the rules of {@link ArchitectureTest}, to show that each rule notices. */
public final class Violations {
    private Violations() {}

    /** With {@link cabinet.server.namesake.Session}, which refers back to this package. */
    public static final class HalfOfACycle {
        cabinet.server.namesake.Session other;
    }

    static final class KnowsAStatus {
        HttpStatus status;
    }

    static final class RefusesWithAProblem {
        Exception refusal() {
            return Problem.notFound("no");
        }
    }

    static final class KnowsRedis {
        RedisClient redis;
    }

    static final class CallsAnotherHost {
        HttpClient http;
    }

    static final class KnowsTheRouter {
        RequestRouter router;
    }

    static final class KnowsTheCluster {
        Cluster cluster;
    }

    static final class OpensAMatch {
        void open(Matches matches) {
            matches.open(null, null, List.of(), null);
        }
    }

    static final class StartsAMatch {
        Consumer<MatchStart> starter(LiveMatch match) {
            return match::start;
        }
    }

    static final class ReadsTheSystemClock {
        long now() {
            return System.nanoTime();
        }
    }

    static final class KeepsAHashMap {
        static final Map<String, String> SEEN = new HashMap<>();
    }

    static final class KeepsACounter {
        static final AtomicLong COUNT = new AtomicLong();
    }

    static final class KeepsAnArray {
        static final int[] COUNTS = new int[8];
    }

    static final class KeepsAVariable {
        static int count;
    }
}
