package cabinet.server.host;

import cabinet.server.admin.AdminToken;
import cabinet.server.admin.AuditLog;
import cabinet.server.cluster.Cluster;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.HostLocks;
import cabinet.server.storage.NodeLease;
import cabinet.server.storage.SharedSecrets;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the host keeps things, and the cluster that shares them. Only here is it decided whether there is one. */
final class StorageArea {
    final DataFolder folder;
    final Database database;
    final BlobStore store;
    final AdminToken adminToken;
    final AuditLog auditLog;
    final Cluster cluster;
    final NodeLease lease;
    private final @Nullable HostLocks locks;

    StorageArea(HostSettings settings, InstantSource clock, ShutdownStack shutdown) throws IOException {
        String databaseUrl = settings.databaseUrl();
        String redisUrl = settings.redisUrl();
        folder = shutdown.add(new DataFolder(settings.data()));
        // First, so that a host which is refused has migrated nothing.
        locks = databaseUrl == null ? null : shutdown.add(new HostLocks(databaseUrl, folder, redisUrl == null));
        database = shutdown.add(databaseUrl == null ? Database.embedded(folder) : Database.shared(databaseUrl));
        SharedSecrets secrets = new SharedSecrets(database);
        if (databaseUrl != null && settings.adminToken() == null) {
            byte[] token = (secrets.get("admin token") + "\n").getBytes(StandardCharsets.UTF_8);
            DataFolder.writeDurably(folder.root().resolve(AdminToken.FILE), token);
        }
        adminToken = new AdminToken(settings.adminToken(), folder);
        auditLog = new AuditLog(database, clock);
        cluster = shutdown.add(
                redisUrl == null
                        ? Cluster.alone(folder.node(), clock)
                        : Cluster.overRedis(folder.node(), redisUrl, secrets.get("nodes"), clock));
        store = database.store(folder);
        lease = new NodeLease(database, folder.node(), cluster);
    }

    /** Why this host cannot keep what it is given, if it cannot. */
    Optional<String> trouble() {
        return folder.trouble().or(database::trouble).or(() -> locks == null ? Optional.empty() : locks.trouble());
    }
}
