package cabinet.server.cluster;

import cabinet.server.background.BackgroundThread;
import java.io.IOException;
import java.time.Duration;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultVersionManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds back what older nodes could not run, until the last of them has gone. */
final class RollingUpgrade implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RollingUpgrade.class);
    private static final String SHARE = "plugin API";
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

    private final Membership membership;
    private @Nullable BackgroundThread waiting;
    private boolean done;

    RollingUpgrade(Membership membership) {
        this.membership = membership;
    }

    void onceAllNodesHave(String pluginApi, IORunnable task) throws IOException {
        membership.share(SHARE, String.class, () -> pluginApi);
        membership.listen();
        if (allHave(pluginApi)) {
            task.run();
            return;
        }
        LOG.info("This release's bundled games will be installed once every node has plugin API {}", pluginApi);
        waiting = new BackgroundThread("rolling-upgrade");
        waiting.every(BETWEEN_LOOKS, () -> {
            if (done || !allHave(pluginApi)) return;
            task.run();
            done = true;
        });
    }

    @Override
    public void close() {
        if (waiting != null) waiting.close();
    }

    private boolean allHave(String pluginApi) {
        return membership.allOthersShare(
                SHARE, theirs -> new DefaultVersionManager().compareVersions(theirs.asText(), pluginApi) >= 0);
    }
}
