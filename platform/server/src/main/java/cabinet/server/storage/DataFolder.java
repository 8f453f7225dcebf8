package cabinet.server.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** The folder that one host at a time keeps its files in. The operating system frees the lock if the host dies. */
public final class DataFolder implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;
    private final String node;

    public DataFolder(Path folder) throws IOException {
        root = folder.toAbsolutePath().normalize();
        try {
            Files.createDirectories(root, ownerOnly(root.getFileSystem()));
            lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new IOException(root + " is not a folder that can be written; choose another with --data", e);
        }
        if (!tryLock()) {
            lock.close();
            throw new IOException("another host is using " + root + "; stop it, or choose another folder with --data");
        }
        Path nodeFile = root.resolve("node");
        if (!Files.exists(nodeFile))
            writeDurably(nodeFile, UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8));
        node = Files.readString(nodeFile).strip();
    }

    public Path root() {
        return root;
    }

    /** Names this host among those that share a database. It stays the same across restarts. */
    public String node() {
        return node;
    }

    /** Makes the file appear whole or not at all, readable by its owner alone, and returns once it is on disk. */
    public static void writeDurably(Path file, byte[] bytes) throws IOException {
        Path partial = partialBeside(file);
        Files.write(partial, bytes);
        moveDurably(partial, file);
    }

    /** A new, empty file that can be moved onto the given one in one step. */
    public static Path partialBeside(Path file) throws IOException {
        Path folder = Files.createDirectories(file.resolveSibling("."));
        return Files.createTempFile(folder, ".", ".partial");
    }

    /** Returns once the file is on disk under its new name. */
    public static void moveDurably(Path from, Path to) throws IOException {
        try (FileChannel content = FileChannel.open(from, StandardOpenOption.WRITE)) {
            content.force(true);
        }
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        // Only POSIX lets a folder be synced, and only there is it needed.
        if (!isPosix(to.getFileSystem())) return;
        try (FileChannel folder = FileChannel.open(to.resolveSibling("."))) {
            folder.force(true);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    private static FileAttribute<?>[] ownerOnly(FileSystem files) {
        if (!isPosix(files)) return new FileAttribute<?>[0];
        return new FileAttribute<?>[] {
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
        };
    }

    private static boolean isPosix(FileSystem files) {
        return files.supportedFileAttributeViews().contains("posix");
    }
}
