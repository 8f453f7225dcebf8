package cabinet.server.saves;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.json.Json;
import cabinet.server.storage.DataFolder;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Updates that would survive a kill but are not yet in the database: a line of JSON for each, oldest first. */
final class SaveSpool {
    private static final Logger LOG = LoggerFactory.getLogger(SaveSpool.class);

    private final Path file;

    SaveSpool(DataFolder data) throws IOException {
        this.file = data.subfolder("spool").resolve("saves.jsonl");
    }

    List<SaveUpdate> read() throws IOException {
        if (!Files.exists(file)) return List.of();
        List<SaveUpdate> updates = new ArrayList<>();
        for (String line : new String(Files.readAllBytes(file), UTF_8)
                .lines()
                .filter(text -> !text.isEmpty())
                .toList()) {
            try {
                updates.add(Json.MAPPER.readValue(line, SaveUpdate.class));
            } catch (JsonProcessingException cut) {
                LOG.warn("A line of {} was not written whole, and is passed over", file);
            }
        }
        return updates;
    }

    void append(Collection<SaveUpdate> updates) throws IOException {
        byte[] lines = linesOf(updates);
        if (lines.length > 0) Files.write(file, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** @param synced whether they must survive a loss of power too */
    void replaceWith(Collection<SaveUpdate> updates, boolean synced) throws IOException {
        byte[] lines = linesOf(updates);
        if (lines.length == 0) Files.deleteIfExists(file);
        else if (synced) DataFolder.writeDurably(file, lines);
        else Files.move(Files.write(file.resolveSibling("saves.next"), lines), file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Each begins its line, so that one which a full disk cut short spoils no other. */
    private static byte[] linesOf(Collection<SaveUpdate> updates) {
        return updates.stream()
                .filter(update -> !update.changes().isEmpty())
                .map(update -> "\n" + Json.write(update))
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }
}
