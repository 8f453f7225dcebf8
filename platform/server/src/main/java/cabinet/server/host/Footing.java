package cabinet.server.host;

import cabinet.server.admin.AdminToken;
import cabinet.server.cluster.Cluster;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.HostLocks;
import cabinet.server.storage.SharedSecrets;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a host stands on. This is the only place that knows whether it stands alone or shares with others. */
record Footing(
        DataFolder folder,
        Database database,
        @Nullable HostLocks locks,
        BlobStore store,
        AdminToken adminToken,
        Cluster cluster) {

    static Footing open(HostSettings settings, ShutdownStack parts) throws IOException {
        DataFolder folder = parts.add(new DataFolder(settings.data()));
        String databaseUrl = settings.databaseUrl();
        String redisUrl = settings.redisUrl();
        // First, so that a host which is refused has migrated nothing.
        HostLocks locks = databaseUrl == null ? null : parts.add(new HostLocks(databaseUrl, folder, redisUrl == null));
        Database database = parts.add(databaseUrl == null ? Database.embedded(folder) : Database.shared(databaseUrl));
        SharedSecrets secrets = new SharedSecrets(database);
        if (databaseUrl != null && settings.adminToken() == null) {
            byte[] token = (secrets.get("admin token") + "\n").getBytes(StandardCharsets.UTF_8);
            DataFolder.writeDurably(folder.root().resolve(AdminToken.FILE), token);
        }
        AdminToken adminToken = new AdminToken(settings.adminToken(), folder);

        Cluster cluster = parts.add(
                redisUrl == null
                        ? Cluster.alone(folder.node(), InstantSource.system())
                        : Cluster.overRedis(folder.node(), redisUrl, secrets.get("nodes"), InstantSource.system()));
        return new Footing(folder, database, locks, database.store(folder), adminToken, cluster);
    }

    /** Why this host cannot keep what it is given, if it cannot. */
    Optional<String> trouble() {
        return folder.trouble().or(database::trouble).or(() -> locks == null ? Optional.empty() : locks.trouble());
    }
}
