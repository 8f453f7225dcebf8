package cabinet.server.registry;

import cabinet.script.ScriptSettings;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.PluginArchive;
import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;

/** The installed files, in the store under their SHA-256, and this host's working copies. Any thread may call. */
public final class PluginFiles implements AutoCloseable {
    private static final String KEY_PREFIX = "artifacts";

    private final BlobStore store;
    private final Path scratch;
    private final PluginVersionLoader loader;
    private final Cache<String, Path> cleanCopies = Caffeine.newBuilder().build();

    /** Clears away the working copies of the last run. */
    public PluginFiles(BlobStore store, DataFolder folder, ScriptSettings scripts) throws IOException {
        this.store = store;
        this.scratch = folder.subfolder("cache/plugins");
        PathUtils.cleanDirectory(scratch);
        this.loader = new PluginVersionLoader(scratch, scripts);
    }

    static String hashOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        }
    }

    public String scriptEngine() {
        return loader.scriptEngine();
    }

    PluginVersionLoader loader() {
        return loader;
    }

    Path scratch() {
        return scratch;
    }

    /** Hands the action an empty file of its own, which is deleted afterwards. */
    <T> T withTemporary(IOFunction<Path, T> action) throws IOException {
        Path file = Files.createTempFile(scratch, "incoming", "");
        try {
            return action.apply(file);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /** The same, with the content in the file. */
    <T> T withCopy(InputStream content, IOFunction<Path, T> action) throws IOException {
        return withTemporary(file -> {
            Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
            return action.apply(file);
        });
    }

    /** Stores the file unless the store has it undamaged. */
    void keep(String hash, Path file) throws IOException {
        try (InputStream stored = store.open(key(hash)).orElse(null)) {
            if (stored != null && DigestUtils.sha256Hex(stored).equals(hash)) return;
        }
        try (InputStream content = Files.newInputStream(file)) {
            store.put(key(hash), content);
        }
    }

    LoadedPlugin load(String hash) throws IOException {
        return loader.load(cleanCopy(hash));
    }

    /** Fetches a working copy ahead of need, so that a match can begin while a shared store is away. */
    void prefetch(String hash) {
        try {
            cleanCopy(hash);
        } catch (RuntimeException e) {
            // Its first match will try again, and report why.
        }
    }

    /** The caller closes it. */
    PluginArchive open(String hash) throws IOException {
        return new PluginArchive(cleanCopy(hash));
    }

    void deleteAllBut(Set<String> hashes) throws IOException {
        for (BlobStore.Item item : store.list(KEY_PREFIX)) {
            if (!hashes.contains(item.key().substring(key("").length()))) store.delete(item.key());
        }
        for (var copy : cleanCopies.asMap().entrySet()) {
            if (hashes.contains(copy.getKey())) continue;
            cleanCopies.invalidate(copy.getKey());
            Files.deleteIfExists(copy.getValue());
        }
    }

    @Override
    public void close() {
        loader.close();
    }

    private Path cleanCopy(String hash) {
        return cleanCopies.get(hash, missing -> Uncheck.apply(this::copyClean, hash));
    }

    private Path copyClean(String hash) throws IOException {
        return fetch(hash, file -> {
            Path copy = scratch.resolve(hash + ".zip");
            PluginPacker.copyClean(file, copy);
            return copy;
        });
    }

    private <T> T fetch(String hash, IOFunction<Path, T> action) throws IOException {
        try (InputStream stored = store.open(key(hash)).orElseGet(InputStream::nullInputStream)) {
            return withCopy(stored, file -> {
                if (hashOf(file).equals(hash)) return action.apply(file);
                throw new IOException("its stored file is missing or damaged; install the same file again");
            });
        }
    }

    private static String key(String hash) {
        return KEY_PREFIX + "/" + hash;
    }
}
