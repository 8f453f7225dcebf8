package cabinet.server.storage;

import cabinet.engine.PackageFiles;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files packed with the host, whether it runs from its jar or from a folder of classes. */
public final class JarResources {
    private final PackageFiles resources = PackageFiles.beside(JarResources.class);

    /** So that a file is in memory once, however many slow clients it is being sent to. */
    private final Cache<String, byte[]> inUse =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    /** The bytes are shared, and must not be changed. */
    public Optional<byte[]> read(String path) {
        return Optional.ofNullable(inUse.getIfPresent(path))
                .or(() -> resources.read(path).map(file -> inUse.get(path, missing -> file)));
    }

    /** The files under a folder, at any depth, by their paths from it and in order. */
    public List<String> list(String folder) throws IOException {
        Path code;
        try {
            code = Path.of(JarResources.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
        if (Files.isDirectory(code)) return names(code.resolve(folder));
        try (FileSystem jar = FileSystems.newFileSystem(code)) {
            return names(jar.getPath(folder));
        }
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }
}
