package cabinet.script.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.script.frame.FrameJson;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.graalvm.polyglot.io.FileSystem;

/** All that {@code import} can reach: the modules that the host hands over. Paths are percent-encoded, so any system can spell them. */
final class PluginFileSystem implements FileSystem {
    final String plugin;

    private final HostPipe host;
    private final Map<String, byte[]> known = new HashMap<>();

    PluginFileSystem(String plugin, HostPipe host) {
        this.plugin = plugin;
        this.host = host;
    }

    static String nameOf(String path) {
        return URLDecoder.decode(path.replace('\\', '/'), UTF_8);
    }

    @Override
    public Path parsePath(String path) {
        return Path.of(URLEncoder.encode(Normalizer.normalize(path, Normalizer.Form.NFC), UTF_8)
                .replace("%2F", "/"));
    }

    @Override
    public Path parsePath(URI uri) {
        throw new UnsupportedOperationException("a script imports only its plugin's own modules, not " + uri);
    }

    @Override
    public Path toAbsolutePath(Path path) {
        return Path.of("/").resolve(path);
    }

    @Override
    public Path toRealPath(Path path, LinkOption... options) {
        return toAbsolutePath(path).normalize();
    }

    @Override
    public void checkAccess(Path path, Set<? extends AccessMode> modes, LinkOption... options) throws IOException {
        bytesOf(path);
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... with)
            throws IOException {
        return new SeekableInMemoryByteChannel(bytesOf(path));
    }

    @Override
    public String getMimeType(Path path) {
        return nameOf(toRealPath(path).toString()).matches("(?s)/cabinet|.*\\.m?js")
                ? "application/javascript+module"
                : "application/json";
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) throws IOException {
        bytesOf(path);
        return Map.of("isRegularFile", true, "isDirectory", false);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path path, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        throw new AccessDeniedException(path.toString());
    }

    @Override
    public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        throw new AccessDeniedException(path.toString());
    }

    @Override
    public void delete(Path path) throws IOException {
        throw new AccessDeniedException(path.toString());
    }

    private byte[] bytesOf(Path path) throws IOException {
        String name = nameOf(toRealPath(path).toString());
        byte[] bytes = known.get(name);
        if (bytes != null) return bytes;
        JsonNode reply = FrameJson.MAPPER.readTree(host.ask(FrameJson.write(List.of("module", name))));
        if (!reply.has("answer")) throw new NoSuchFileException(name);
        bytes = reply.get("answer").asText().getBytes(UTF_8);
        known.put(name, bytes);
        return bytes;
    }
}
