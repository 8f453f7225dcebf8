package cabinet.server.storage;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.UUID;

/** The folder that one host at a time keeps its files in. The operating system frees the lock if the host dies. */
public final class DataFolder implements AutoCloseable {
    /** With less free than this, the next result may not fit. */
    private static final long FULL_BELOW_BYTES = 1 << 20;

    private final Path root;
    private final FileChannel lock;
    private final String node;

    public DataFolder(Path folder) throws IOException {
        root = folder.toAbsolutePath().normalize();
        Path lockFile = root.resolve("lock");
        if (Files.exists(lockFile)) requireWritable(lockFile);
        try {
            Files.createDirectories(root, ownerOnly(root.getFileSystem()));
            lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new IOException(root + " is not a folder that can be written; choose another with --data", e);
        }
        if (!tryLock()) {
            lock.close();
            throw new IOException("another host is using " + root + "; stop it, or choose another folder with --data");
        }

        Path nodeFile = root.resolve("node");
        if (nodeFile.toFile().length() == 0)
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

    /** A folder in this one, made if need be, and cleared of what a killed host left half written. */
    public Path subfolder(String name) throws IOException {
        Path folder = createDurably(root.resolve(name));
        requireWritable(folder);
        deletePartials(folder);
        return folder;
    }

    /** A file of this size as memory, whose content outlives the process however that ends. */
    public ByteBuffer mapped(String name, int bytes) throws IOException {
        Path file = root.resolve(name);
        // Written out, since a full disk would otherwise fail a later write to the memory.
        if (file.toFile().length() != bytes) writeDurably(file, new byte[bytes]);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
        }
    }

    /** Present while its disk is full. */
    public Optional<String> trouble() {
        File disk = root.toFile();
        // A file system that does not know its size says 0 for both.
        boolean full = disk.getUsableSpace() < FULL_BELOW_BYTES && disk.getTotalSpace() > 0;
        return full ? Optional.of("the disk of the data folder is full") : Optional.empty();
    }

    public static void writeDurably(Path file, byte[] bytes) throws IOException {
        writeDurably(file, new ByteArrayInputStream(bytes));
    }

    /** Makes the file appear whole or not at all, readable by its owner alone, and returns once it is on disk. */
    static void writeDurably(Path file, InputStream content) throws IOException {
        Path partial = partialBeside(file);
        try {
            try (OutputStream out = Files.newOutputStream(partial)) {
                content.transferTo(out);
            }
            moveDurably(partial, file);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** A new, empty file that can be moved onto the given one in one step. */
    public static Path partialBeside(Path file) throws IOException {
        return Files.createTempFile(createDurably(file.resolveSibling(".").normalize()), ".", ".partial");
    }

    /** Returns once the file is on disk under its new name. */
    public static void moveDurably(Path from, Path to) throws IOException {
        sync(from);
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        syncNames(to.resolveSibling("."));
    }

    static void sync(Path file) throws IOException {
        try (FileChannel content = FileChannel.open(file, StandardOpenOption.WRITE)) {
            content.force(true);
        }
    }

    /** Returns once the folder's list of files is on disk. Only POSIX allows that, and only there is it needed. */
    static void syncNames(Path folder) throws IOException {
        if (!isPosix(folder.getFileSystem())) return;
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        }
    }

    static void requireWritable(Path path) throws IOException {
        if (Files.isWritable(path)) return;
        throw new IOException("the user %s cannot write %s; give them the whole data folder, as with chown -R"
                .formatted(System.getProperty("user.name"), path));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static Path createDurably(Path folder) throws IOException {
        if (Files.isDirectory(folder)) return folder;
        Files.createDirectories(folder);
        syncNames(folder.resolveSibling("."));
        return folder;
    }

    private static void deletePartials(Path folder) throws IOException {
        try (DirectoryStream<Path> partials = Files.newDirectoryStream(folder, ".*.partial")) {
            for (Path partial : partials) Files.delete(partial);
        }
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
