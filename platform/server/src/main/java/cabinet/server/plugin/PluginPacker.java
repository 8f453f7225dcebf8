package cabinet.server.plugin;

import cabinet.server.plugin.PluginRefusal.Kind;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOSupplier;

/**
 * Writes a folder, jar or zip as a clean archive: no stray files, the {@link PluginLayout} of a plain jar, names in one
 * spelling and in order, and no times. The same files always give the same bytes.
 */
public final class PluginPacker {
    private static final int MEGABYTE = 1 << 20;
    public static final int MAX_PACKED_BYTES = 50 * MEGABYTE;
    private static final int MAX_UNPACKED_BYTES = 200 * MEGABYTE;
    private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final ZipOutputStream zip;
    private final byte[] buffer = new byte[64 * 1024];
    private long unpackedBytes;

    private PluginPacker(ZipOutputStream zip) {
        this.zip = zip;
    }

    /**
     * Makes the installable file, and leaves none if it throws a {@link PluginRefusal}. It runs none of the plugin's code.
     */
    public static Descriptor pack(Path source, Path archive) throws IOException {
        Path partial = archive.resolveSibling("." + archive.getFileName() + ".partial");
        try {
            write(source, partial, Deflater.DEFAULT_COMPRESSION);
            checkPackedSize(Files.size(partial));
            Descriptor descriptor;
            try (PluginArchive packed = new PluginArchive(partial)) {
                descriptor = Descriptor.read(packed);
            }
            Files.move(partial, archive, StandardCopyOption.REPLACE_EXISTING);
            return descriptor;
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** The same files as {@link #pack} takes, uncompressed, for reading on this machine. */
    public static void copyClean(Path source, Path archive) throws IOException {
        write(source, archive, Deflater.NO_COMPRESSION);
    }

    public static void checkPackedSize(long bytes) {
        if (bytes > MAX_PACKED_BYTES) throw tooLarge();
    }

    public static PluginRefusal tooLarge() {
        return overLimit("the file is", MAX_PACKED_BYTES);
    }

    /** Whether a folder or archive says that it is a plugin. */
    public static boolean isPlugin(Path source) throws IOException {
        Path copy = Files.createTempFile("plugin", ".zip");
        try {
            pack(source, copy);
            return true;
        } catch (PluginRefusal refusal) {
            return false;
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    public static boolean isArchiveName(String name) {
        return name.matches("(?is).*\\.(jar|zip)");
    }

    private static void write(Path source, Path archive, int level) throws IOException {
        try (PluginContents contents = PluginContents.of(source);
                OutputStream file = Files.newOutputStream(archive);
                ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(file))) {
            zip.setLevel(level);
            PluginPacker packing = new PluginPacker(zip);
            for (var each : contents.files().entrySet()) packing.add(each.getKey(), each.getValue());
        }
    }

    /** Counts the bytes that really come out, since an archive can claim any size. */
    private void add(String name, IOSupplier<InputStream> content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(NO_TIME);
        zip.putNextEntry(entry);
        try (InputStream in = reading(name, content)) {
            IOSupplier<Integer> next = () -> in.read(buffer);
            for (int count = reading(name, next); count >= 0; count = reading(name, next)) {
                unpackedBytes += count;
                if (unpackedBytes > MAX_UNPACKED_BYTES) throw overLimit("unpacked, it is", MAX_UNPACKED_BYTES);
                zip.write(buffer, 0, count);
            }
        }
    }

    /** A failure to read is the plugin's fault; a failure to write is not. */
    private static <T> T reading(String name, IOSupplier<T> step) {
        try {
            return step.get();
        } catch (IOException e) {
            throw new PluginRefusal(
                    name + " is damaged or cannot be read (" + e.getMessage() + "); pack or copy it again");
        }
    }

    private static PluginRefusal overLimit(String subject, int bytes) {
        return new PluginRefusal(
                Kind.TOO_LARGE,
                "%s over the limit of %d MB; leave out what the game does not need"
                        .formatted(subject, bytes / MEGABYTE));
    }
}
