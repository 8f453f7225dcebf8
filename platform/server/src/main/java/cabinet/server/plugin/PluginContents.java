package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.engine.PluginPaths;
import cabinet.server.plugin.PluginRefusal.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ChecksumInputStream;

/** The files of a folder or archive that belong to the plugin in it, by their {@linkplain PluginPaths names}. */
record PluginContents(NavigableMap<String, IOSupplier<InputStream>> files, Closeable source) implements Closeable {
    private static final int MAX_FILES = 50_000;
    /** Commons Compress says that it can read these, and then misses the classes for them. */
    private static final Set<ZipMethod> NEED_OTHER_LIBRARIES =
            Set.of(ZipMethod.XZ, ZipMethod.ZSTD, ZipMethod.ZSTD_DEPRECATED);

    private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};

    static PluginContents of(Path source) throws IOException {
        if (Files.isDirectory(source)) return ofFolder(source.toRealPath());
        if (!Files.isRegularFile(source)) throw new PluginRefusal("there is no file or folder " + source);
        if (!Files.isReadable(source)) throw unreadable(source);
        PluginPacker.checkPackedSize(Files.size(source));
        ZipFile zip = open(source);
        try {
            return ofArchive(zip);
        } catch (RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private static PluginContents ofFolder(Path root) throws IOException {
        PluginContents contents = new PluginContents(new TreeMap<>(), () -> {});
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes is) {
                boolean stray = PluginPaths.isStray(root.relativize(folder).toString());
                return stray ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes is) {
                String name = root.relativize(file).toString();
                // An archive at the top is this folder, packed earlier.
                boolean packed = root.equals(file.getParent()) && PluginPacker.isArchiveName(name);
                if (!packed) contents.add(name, is.isRegularFile(), () -> Files.newInputStream(file));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                if (PluginPaths.isStray(root.relativize(file).toString())) return FileVisitResult.CONTINUE;
                if (e instanceof AccessDeniedException) throw unreadable(file);
                throw e;
            }
        });
        return contents.normalized();
    }

    private static PluginContents ofArchive(ZipFile zip) {
        PluginContents contents = new PluginContents(new TreeMap<>(), zip);
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            String name = nameOf(entry);
            if (PluginPaths.escapes(name)) {
                throw new PluginRefusal("the entry \"" + name + "\" points outside the plugin's folder; pack it again");
            }
            if (name.endsWith("/") || name.endsWith("\\")) continue;
            if (!zip.canReadEntryData(entry)
                    || NEED_OTHER_LIBRARIES.contains(ZipMethod.getMethodByCode(entry.getMethod()))) {
                throw new PluginRefusal(name + " is encrypted or compressed in a rare way; pack it as a plain zip");
            }
            contents.add(name, !entry.isUnixSymlink(), () -> verified(zip, entry));
        }
        return contents.normalized();
    }

    private void add(String name, boolean isPlainFile, IOSupplier<InputStream> content) {
        if (PluginPaths.isStray(name)) return;
        if (!isPlainFile)
            throw new PluginRefusal(name + " is a link, which could lead outside the plugin; put a copy there");
        files.put(PluginPaths.canonical(name), content);
        if (files.size() > MAX_FILES) {
            throw new PluginRefusal(
                    Kind.TOO_LARGE, "it has over " + MAX_FILES + " files; leave out what it does not need");
        }
    }

    private PluginContents normalized() {
        return new PluginContents(PluginLayout.normalize(files), source);
    }

    private static PluginRefusal unreadable(Path file) {
        return new PluginRefusal("this user may not read " + file + "; change its permissions");
    }

    private static ZipFile open(Path file) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(ZIP_MAGIC.length);
        }
        try {
            return ZipFile.builder().setPath(file).get();
        } catch (IOException e) {
            if (start.length == 0) throw new PluginRefusal(Kind.INCOMPLETE, "the file is empty; copy it again");
            if (Arrays.equals(start, 0, start.length, ZIP_MAGIC, 0, start.length)) {
                throw new PluginRefusal(Kind.INCOMPLETE, "the archive is truncated or damaged; copy it again");
            }
            throw new PluginRefusal("the file is not a jar or zip archive; give one that a build or cabinet pack made");
        }
    }

    /** Finder writes UTF-8 and Explorer the format's old code page, and neither says which. */
    private static String nameOf(ZipArchiveEntry entry) {
        byte[] raw = entry.getRawName();
        boolean unmarked = entry.getNameSource() == ZipArchiveEntry.NameSource.NAME;
        if (!unmarked || Arrays.equals(new String(raw, UTF_8).getBytes(UTF_8), raw)) return entry.getName();
        return new String(raw, Charset.forName("IBM437"));
    }

    private static InputStream verified(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        return ChecksumInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setCountThreshold(-1)
                .get();
    }
}
