package cabinet.server.history;

import cabinet.server.json.Json;
import cabinet.server.storage.DataFolder;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records that are safe on disk but not yet in the database. The folder is the queue, so a backlog takes no memory. */
final class ResultSpool {
    private static final Logger LOG = LoggerFactory.getLogger(ResultSpool.class);

    // A match has two files, so that clearing its start can never take its result along.
    private static final String START = ".start.json";
    private static final String RESULT = ".result.json";

    private final Path folder;

    ResultSpool(DataFolder data) throws IOException {
        this.folder = data.subfolder("spool");
    }

    void put(MatchRecord match) throws IOException {
        Path file = folder.resolve(match.matchId() + (match.endedAt() == null ? START : RESULT));
        DataFolder.writeDurably(file, Json.write(match).getBytes(StandardCharsets.UTF_8));
    }

    Optional<MatchRecord> result(String matchId) {
        return read(folder.resolve(matchId + RESULT));
    }

    Optional<MatchRecord> start(String matchId) {
        return read(folder.resolve(matchId + START));
    }

    List<Path> files() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Empty if the file has just been cleared. One that is damaged is set aside, so that the others still get through.
     */
    Optional<MatchRecord> read(Path file) {
        try {
            try {
                return Optional.of(Json.MAPPER.readValue(Files.readAllBytes(file), MatchRecord.class));
            } catch (JsonProcessingException e) {
                Path aside = Files.move(file, Path.of(file + ".damaged"), StandardCopyOption.REPLACE_EXISTING);
                LOG.error("{} is not a match's record: {}", aside, e.getOriginalMessage());
                return Optional.empty();
            }
        } catch (NoSuchFileException cleared) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
