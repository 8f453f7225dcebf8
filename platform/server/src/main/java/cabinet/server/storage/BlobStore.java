package cabinet.server.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/**
 * Large files, such as plugins, replays and journals, by keys such as {@code replays/ID}. Any thread may call.
 */
public interface BlobStore {
    /** A stored file. */
    record Item(String key, long bytes) {}

    /** Stores all of the content or none, and returns once it would survive a crash. */
    void put(String key, InputStream content) throws IOException;

    /**
     * Adds to a file, which is made if need be. One thread at a time may add to each. The bytes then survive a kill of
     * the host, and after {@link #sync} also a crash of its machine.
     */
    void append(String key, byte[] bytes) throws IOException;

    void sync(String key) throws IOException;

    Optional<InputStream> open(String key) throws IOException;

    void delete(String key) throws IOException;

    /** The prefixes that have been used. */
    List<String> prefixes() throws IOException;

    /** The items of one prefix, which is the part of a key before its slash. */
    List<Item> list(String prefix) throws IOException;
}
