package cabinet.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The files of a game type's own package, by paths such as {@code view/main.js}. */
@FunctionalInterface
public interface PackageFiles {
    Optional<byte[]> read(String path);

    /** The files under a folder, or under the root of a zip file system. */
    static PackageFiles in(Path root) {
        Path top = root.toAbsolutePath().normalize();
        return path -> {
            Path file = top.resolve(path).normalize();
            if (!file.startsWith(top) || !Files.isRegularFile(file)) return Optional.empty();
            try {
                return Optional.of(Files.readAllBytes(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    /** The resources beside a class, for a game type on the class path. */
    static PackageFiles beside(Class<?> type) {
        return path -> {
            try (InputStream in = type.getResourceAsStream("/" + path)) {
                return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
