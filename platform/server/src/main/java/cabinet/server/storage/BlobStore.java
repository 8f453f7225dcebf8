package cabinet.server.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/**
 * Large files that never change, such as plugins and replays, by keys such as {@code replays/ID}. Any thread may call.
 */
public interface BlobStore {
    /** A stored file. */
    record Item(String key, long bytes) {}

    /** Stores all of the content or none, and returns once it would survive a crash. */
    void put(String key, InputStream content) throws IOException;

    Optional<InputStream> open(String key) throws IOException;

    void delete(String key) throws IOException;

    /** The prefixes that have been used. */
    List<String> prefixes() throws IOException;

    /** The items of one prefix, which is the part of a key before its slash. */
    List<Item> list(String prefix) throws IOException;
}
