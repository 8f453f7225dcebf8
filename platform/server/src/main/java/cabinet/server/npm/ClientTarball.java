package cabinet.server.npm;

import cabinet.server.json.Json;
import cabinet.server.storage.JarResources;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Packs the client's own source as npm would. The same files always give the same bytes, which a lock file relies on. */
public final class ClientTarball {
    private static final String ROOT = "web/";
    private static final String MANIFEST = "package.json";

    private ClientTarball() {}

    public static byte[] pack(JarResources files) throws IOException {
        List<String> paths = new ArrayList<>(List.of(MANIFEST));
        for (JsonNode folder :
                Json.MAPPER.readTree(files.read(ROOT + MANIFEST).orElseThrow()).required("files")) {
            for (String name : files.list(ROOT + folder.asText())) paths.add(folder.asText() + "/" + name);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (String path : paths) {
                byte[] file = files.read(ROOT + path).orElseThrow();
                TarArchiveEntry entry = new TarArchiveEntry("package/" + path);
                entry.setSize(file.length);
                entry.setModTime(0);
                tar.putArchiveEntry(entry);
                tar.write(file);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
