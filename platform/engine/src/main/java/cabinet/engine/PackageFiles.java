package cabinet.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The files of a game type's own package, by paths such as {@code view/main.js}. */
@FunctionalInterface
public interface PackageFiles {
    Optional<byte[]> read(String path);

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
