package cabinet.server.registry;

import cabinet.engine.PluginPaths;
import cabinet.server.admin.AuditLog;
import cabinet.server.background.BackgroundThread;
import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.PluginRefusal;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Installs the jars and zips that are put into a folder, and changes nothing in it. It polls, because file events do
 * not cross network shares and container mounts, and do not say when a copy is complete.
 */
public final class DropFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DropFolder.class);
    private static final String ACTOR = "drop folder";
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);
    private static final Duration STILL_FOR = Duration.ofSeconds(1);

    /** How long a copy may stall before its file counts as truncated. */
    private static final Duration STALLED_FOR = Duration.ofSeconds(30);

    private record Stamp(long bytes, long modified) {}

    /** A file for as long as it does not change. */
    private static final class SeenFile {
        final Stamp stamp;

        /** Whether it was here at the start, and so may have been dealt with by an earlier run. */
        final boolean inherited;

        long dueAt;
        boolean hasStalled;
        boolean done;

        SeenFile(Stamp stamp, boolean inherited, long dueAt) {
            this.stamp = stamp;
            this.inherited = inherited;
            this.dueAt = dueAt;
        }
    }

    private final Path folder;
    private final Registry registry;
    private final DroppedFiles dealtWith;
    private final AuditLog audit;
    private final LongSupplier nanos;
    private final BackgroundThread thread = new BackgroundThread("drop-folder");
    private final Map<String, SeenFile> seenFiles = new HashMap<>();
    private boolean hasLooked;

    public DropFolder(Path folder, Registry registry, DroppedFiles dealtWith, AuditLog audit, LongSupplier nanos)
            throws IOException {
        try {
            this.folder = Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
        } catch (IOException e) {
            thread.close();
            throw new IOException(folder + " is no folder and cannot be made one; choose another with --plugins", e);
        }
        this.registry = registry;
        this.dealtWith = dealtWith;
        this.audit = audit;
        this.nanos = nanos;
        thread.soon(this::look);
        thread.every(LOOK_EVERY, this::look);
    }

    @Override
    public void close() {
        thread.close();
    }

    synchronized void look() throws IOException {
        File[] listed = folder.toFile().listFiles();
        // A share that is away for a moment has not been emptied.
        if (listed == null) return;
        // Oldest first, so that of several versions the last one dropped ends up current.
        Map<File, Stamp> stamps = new HashMap<>();
        Arrays.stream(listed).filter(DropFolder::isCandidate).forEach(file -> stamps.put(file, stampOf(file)));
        List<Map.Entry<File, Stamp>> files = stamps.entrySet().stream()
                .sorted(Comparator.comparing(
                                (Map.Entry<File, Stamp> file) -> file.getValue().modified())
                        .thenComparing(Map.Entry::getKey))
                .toList();
        List<String> names = files.stream().map(file -> file.getKey().getName()).toList();
        seenFiles.keySet().retainAll(names);
        dealtWith.forgetAllBut(names);
        for (var file : files) follow(file.getKey().toPath(), file.getValue());
        hasLooked = true;
    }

    private void follow(Path file, Stamp stamp) throws IOException {
        String name = file.getFileName().toString();
        SeenFile seen = seenFiles.get(name);
        if (seen == null || !seen.stamp.equals(stamp)) {
            seenFiles.put(name, new SeenFile(stamp, !hasLooked, nanos.getAsLong() + STILL_FOR.toNanos()));
        } else if (!seen.done && nanos.getAsLong() - seen.dueAt >= 0) {
            // Also the pause before the next attempt, if the host itself fails at this one.
            seen.dueAt = nanos.getAsLong() + STALLED_FOR.toNanos();
            seen.done = take(file, name, seen);
            seen.hasStalled = true;
        }
    }

    /** Returns false to wait for more of the file. */
    private boolean take(Path file, String name, SeenFile seen) throws IOException {
        if (Files.isDirectory(file)) {
            return refuse(name, "", seen, "it is a folder, and nothing says when one is complete; drop a zip of it");
        }
        if (seen.stamp.bytes() > PluginPacker.MAX_PACKED_BYTES) {
            return refuse(name, "", seen, String.valueOf(PluginPacker.tooLarge().getMessage()));
        }
        if (!Files.isReadable(file)) {
            return refuse(name, "", seen, "the host may not read it; change its permissions and drop it again");
        }
        try (InputStream content = Files.newInputStream(file)) {
            return registry.pluginFiles.withCopy(content, copy -> install(copy, name, seen));
        }
    }

    private boolean install(Path copy, String name, SeenFile seen) throws IOException {
        String hash = PluginFiles.hashOf(copy);
        if (seen.inherited && dealtWith.has(name, hash)) return true;
        try {
            RegistryChange change = registry.install(copy, PluginVersion.Source.DROP_FOLDER);
            LOG.info("{}, from the drop folder", change.message());
            if (change.changed()) audit.record(ACTOR, change.message() + " from " + name);
            dealtWith.put(name, hash, null);
            return true;
        } catch (PluginRefusal refusal) {
            if (refusal.kind() == PluginRefusal.Kind.INCOMPLETE && !seen.hasStalled) return false;
            return refuse(name, hash, seen, String.valueOf(refusal.getMessage()));
        }
    }

    private boolean refuse(String name, String hash, SeenFile seen, String reason) {
        if (seen.inherited && dealtWith.has(name, hash)) return true;
        LOG.warn("Refused {} in the drop folder: {}", name.replaceAll("\\p{Cc}", " "), reason);
        audit.record(ACTOR, "Refused " + name + ": " + reason);
        dealtWith.put(name, hash, reason);
        return true;
    }

    private static boolean isCandidate(File file) {
        if (PluginPaths.isStray(file.getName())) return false;
        return file.isFile()
                ? PluginPacker.isArchiveName(file.getName())
                : new File(file, "plugin.properties").exists();
    }

    /** A folder is refused whatever is in it, so its changes do not count. */
    private static Stamp stampOf(File file) {
        return file.isDirectory() ? new Stamp(0, 0) : new Stamp(file.length(), file.lastModified());
    }
}
