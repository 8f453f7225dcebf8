package cabinet.server.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/** A store in a database that several hosts share. Files are cut into rows, so that none is ever whole in memory. */
final class DatabaseStore implements BlobStore {
    static final int PART_BYTES = 1 << 20;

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
            // The last part is the first that is not full, even if that leaves it empty.
            for (int part = 0, length = PART_BYTES; length == PART_BYTES; part++) {
                byte[] bytes = content.readNBytes(PART_BYTES);
                sql.execute("INSERT INTO stored_part VALUES (?, ?, ?)", key, part, bytes);
                length = bytes.length;
            }
            return key;
        });
    }

    @Override
    public Optional<InputStream> open(String key) throws IOException {
        return part(key, 0).map(first -> new Parts(key, first));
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

    private Optional<byte[]> part(String key, int part) throws IOException {
        return inTransaction(
                sql -> sql.select("SELECT content FROM stored_part WHERE store_key = ? AND part = ?", key, part)
                        .mapTo(byte[].class)
                        .findOne());
    }

    private <T> T inTransaction(HandleCallback<T, IOException> work) throws IOException {
        try {
            return jdbi.inTransaction(work);
        } catch (JdbiException e) {
            throw new IOException("the database cannot be reached", e);
        }
    }

    /** Fetches each part when the one before is used up, and holds no connection in between. */
    private final class Parts extends InputStream {
        private final String key;
        private ByteBuffer current;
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
            if (!current.hasRemaining() && current.capacity() == PART_BYTES) {
                current = ByteBuffer.wrap(
                        part(key, ++part).orElseThrow(() -> new IOException(key + " was deleted while being read")));
            }
            return current.hasRemaining();
        }
    }
}
