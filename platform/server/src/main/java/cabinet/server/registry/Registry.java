package cabinet.server.registry;

import cabinet.api.GameType;
import cabinet.engine.Game;
import cabinet.engine.PackageFiles;
import cabinet.engine.Resources;
import cabinet.server.match.Catalog;
import cabinet.server.match.Edition;
import cabinet.server.match.Fault;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.web.OwnFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pf4j.JarPluginManager;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginManager;
import org.pf4j.PluginWrapper;

/** The bundled games, each loaded by PF4J from its own jar. */
public final class Registry implements Catalog, AutoCloseable {
    private final Database database;
    private final DataFolder folder;
    private final Map<Edition, Lease> leases = java.util.Collections.synchronizedMap(new LinkedHashMap<>());
    private final Map<String, PackageFiles> filesByHash = new java.util.concurrent.ConcurrentHashMap<>();
    private final List<PluginManager> managers = new ArrayList<>();

    public Registry(Database database, DataFolder folder, OwnFiles own) throws IOException {
        this.database = database;
        this.folder = folder;
        for (String name : own.list("bundled"))
            install(own.read("bundled/" + name).orElseThrow());
    }

    synchronized void install(byte[] bytes) throws IOException {
        String hash = sha256(bytes);
        Path jar = folder.root().resolve("artifacts").resolve(hash + ".jar");
        DataFolder.writeDurably(jar, bytes);
        PluginWrapper plugin = load(jar, hash);
        database.jdbi().useTransaction(sql -> {
            String version = plugin.getDescriptor().getVersion();
            sql.execute("DELETE FROM plugin_version WHERE plugin = ? AND version = ?", plugin.getPluginId(), version);
            sql.execute(
                    "INSERT INTO plugin_version VALUES (?, ?, ?, CURRENT_TIMESTAMP)",
                    plugin.getPluginId(),
                    version,
                    hash);
        });
    }

    @Override
    public List<Edition> editions() {
        return List.copyOf(leases.keySet());
    }

    @Override
    public Optional<Lease> lease(Edition edition) {
        return Optional.ofNullable(leases.get(edition));
    }

    Optional<byte[]> file(String hash, String path) {
        return Optional.ofNullable(filesByHash.get(hash)).flatMap(files -> files.read(path));
    }

    @Override
    public void close() {
        managers.forEach(PluginManager::unloadPlugins);
    }

    private PluginWrapper load(Path jar, String hash) {
        PluginManager manager = new JarPluginManager(jar.resolveSibling("."));
        managers.add(manager);
        PluginWrapper plugin = manager.getPlugin(manager.loadPlugin(jar));
        manager.startPlugin(plugin.getPluginId());
        PackageFiles files = path -> read(((PluginClassLoader) plugin.getPluginClassLoader()).findResource(path));
        filesByHash.put(hash, files);
        for (GameType type : manager.getExtensions(GameType.class, plugin.getPluginId())) {
            try (Resources resources = new Resources()) {
                Game game = Game.define(type, files, resources);
                Edition edition =
                        new Edition(plugin.getPluginId(), plugin.getDescriptor().getVersion(), hash, game.info());
                leases.put(edition, new Permanent(type, files));
            }
        }
        return plugin;
    }

    private static Optional<byte[]> read(@org.jspecify.annotations.Nullable URL file) {
        if (file == null) return Optional.empty();
        try (InputStream in = file.openStream()) {
            return Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private record Permanent(GameType type, PackageFiles files) implements Lease {
        @Override
        public Game define(Resources resources) {
            return Game.define(type, files, resources);
        }

        @Override
        public void failed(Fault fault) {}

        @Override
        public void release() {}
    }
}
