package cabinet.server.plugin;

import java.util.Objects;
import org.eclipse.jetty.http.MimeTypes;

/** What a browser is told that a file is, by its name. Views are checked by the same table that they are served by. */
public final class MediaTypes {
    private MediaTypes() {}

    public static String of(String path) {
        // By its extension alone, a type declaration would be a video.
        if (path.endsWith(".d.ts")) return "text/plain; charset=utf-8";
        return Objects.requireNonNullElse(MimeTypes.DEFAULTS.getMimeByExtension(path), "application/octet-stream");
    }
}
