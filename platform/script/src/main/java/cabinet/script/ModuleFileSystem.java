package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.Map;
import java.util.Set;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.graalvm.polyglot.io.FileSystem;

/** All that {@code import} can reach: the plugin's modules, under {@code /}, and the module {@code "cabinet"}. */
final class ModuleFileSystem implements FileSystem {
    static final String LIBRARY = "cabinet";

    private final Modules modules;
    private final String library;

    ModuleFileSystem(Modules modules, String library) {
        this.modules = modules;
        this.library = library;
    }

    @Override
    public Path parsePath(String path) {
        return modules.naming().getPath(path);
    }

    @Override
    public Path parsePath(URI uri) {
        throw new ScriptException("cannot import " + uri + "; a script imports only its plugin's own modules");
    }

    @Override
    public Path toAbsolutePath(Path path) {
        return parsePath("/").resolve(path);
    }

    @Override
    public Path toRealPath(Path path, LinkOption... options) {
        return toAbsolutePath(path).normalize();
    }

    @Override
    public void checkAccess(Path path, Set<? extends AccessMode> modes, LinkOption... options) throws IOException {
        String name = nameOf(path);
        if (!name.equals(LIBRARY) && !modules.has(name)) throw new NoSuchFileException(name);
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... with) {
        String name = nameOf(path);
        return new SeekableInMemoryByteChannel((name.equals(LIBRARY) ? library : modules.text(name)).getBytes(UTF_8));
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) throws IOException {
        checkAccess(path, Set.of());
        return Map.of("isRegularFile", true, "isDirectory", false);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path path, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        throw new AccessDeniedException(nameOf(path));
    }

    @Override
    public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        throw new AccessDeniedException(nameOf(path));
    }

    @Override
    public void delete(Path path) throws IOException {
        throw new AccessDeniedException(nameOf(path));
    }

    private String nameOf(Path path) {
        return Modules.canonical(toRealPath(path).toString());
    }
}
