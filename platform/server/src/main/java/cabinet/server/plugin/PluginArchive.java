package cabinet.server.plugin;

import cabinet.engine.PackageFiles;
import cabinet.engine.PluginPaths;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** An open archive that {@link PluginPacker} wrote. Any thread may read, and an interrupt does not close it. */
public final class PluginArchive implements PackageFiles, Closeable {
    private final ZipFile zip;

    public PluginArchive(Path file) throws IOException {
        zip = new ZipFile(file.toFile());
    }

    public Optional<InputStream> open(String path) throws IOException {
        ZipEntry entry = zip.getEntry(PluginPaths.canonical(path));
        return entry == null ? Optional.empty() : Optional.of(zip.getInputStream(entry));
    }

    @Override
    public Optional<byte[]> read(String path) {
        try (InputStream in = open(path).orElse(null)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> names() {
        return zip.stream().map(ZipEntry::getName).toList();
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
