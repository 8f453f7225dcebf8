package cabinet.server.storage;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/** A store in a database that several hosts share. Files are cut into rows, so that none is ever whole in memory. */
final class DatabaseStore implements BlobStore {
    static final int PART_BYTES = 1 << 20;

    /** A file that was added to has many small parts. */
    private static final int SMALL_PARTS_AT_ONCE = 1000;

    private final Jdbi jdbi;

    DatabaseStore(Jdbi jdbi) {
        this.jdbi = jdbi;
    }

    @Override
    public void put(String key, InputStream content) throws IOException {
        inTransaction(sql -> {
            // Two hosts may store the same plugin at once.
            sql.execute("SELECT pg_advisory_xact_lock(?)", key.hashCode());
            sql.execute("DELETE FROM stored_part WHERE store_key = ?", key);
            return add(sql, key, content);
        });
    }

    @Override
    public void append(String key, byte[] bytes) throws IOException {
        inTransaction(sql -> add(sql, key, new ByteArrayInputStream(bytes)));
    }

    /** A commit is on disk already. */
    @Override
    public void sync(String key) {}

    @Override
    public Optional<InputStream> open(String key) throws IOException {
        return parts(key, 0, 1).stream().findFirst().map(first -> new Parts(key, first));
    }

    @Override
    public void delete(String key) throws IOException {
        inTransaction(sql -> sql.execute("DELETE FROM stored_part WHERE store_key = ?", key));
    }

    @Override
    public List<String> prefixes() throws IOException {
        return inTransaction(
                sql -> sql.select("SELECT DISTINCT SPLIT_PART(store_key, '/', 1) FROM stored_part ORDER BY 1")
                        .mapTo(String.class)
                        .list());
    }

    @Override
    public List<Item> list(String prefix) throws IOException {
        return inTransaction(sql -> sql.select(
                        "SELECT store_key, SUM(OCTET_LENGTH(content)) FROM stored_part WHERE store_key LIKE ? GROUP BY store_key",
                        prefix + "/%")
                .map((row, context) -> new Item(row.getString(1), row.getLong(2)))
                .list());
    }

    /** A full part is never the last, even if that leaves the last empty. */
    private static String add(Handle sql, String key, InputStream content) throws IOException {
        for (int length = PART_BYTES; length == PART_BYTES; ) {
            byte[] bytes = content.readNBytes(PART_BYTES);
            sql.execute(
                    "INSERT INTO stored_part SELECT ?, COALESCE(MAX(part) + 1, 0), ? FROM stored_part WHERE store_key = ?",
                    key,
                    bytes,
                    key);
            length = bytes.length;
        }
        return key;
    }

    private List<byte[]> parts(String key, int from, int most) throws IOException {
        return inTransaction(sql -> sql.select(
                        "SELECT content FROM stored_part WHERE store_key = ? AND part >= ? AND part < ? ORDER BY part",
                        key,
                        from,
                        from + most)
                .mapTo(byte[].class)
                .list());
    }

    private <T> T inTransaction(HandleCallback<T, IOException> work) throws IOException {
        try {
            return jdbi.inTransaction(work);
        } catch (JdbiException e) {
            throw new IOException("the database cannot be reached", e);
        }
    }

    /** Fetches more parts when those before are used up, and holds no connection in between. */
    private final class Parts extends InputStream {
        private final String key;
        private ByteBuffer current;
        private final Deque<byte[]> fetched = new ArrayDeque<>();
        private int part;

        Parts(String key, byte[] first) {
            this.key = key;
            this.current = ByteBuffer.wrap(first);
        }

        @Override
        public int read() throws IOException {
            return hasMore() ? Byte.toUnsignedInt(current.get()) : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length > 0 && !hasMore()) return -1;
            int count = Math.min(length, current.remaining());
            current.get(into, offset, count);
            return count;
        }

        private boolean hasMore() throws IOException {
            while (!current.hasRemaining()) {
                boolean full = current.capacity() == PART_BYTES;
                if (fetched.isEmpty()) fetched.addAll(parts(key, part + 1, full ? 1 : SMALL_PARTS_AT_ONCE));
                if (fetched.isEmpty() && full) throw new IOException(key + " was deleted while being read");
                if (fetched.isEmpty()) return false;
                current = ByteBuffer.wrap(fetched.remove());
                part++;
            }
            return true;
        }
    }
}
