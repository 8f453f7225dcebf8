package cabinet.server.replay;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;

/**
 * Temporary files from which replays are sent, so that a slow reader holds no thread and nothing of the store. Each
 * request gets the replay as it is then, without the names erased meanwhile, and readers of the same bytes share a
 * file.
 */
public final class ReplayCopies {
    private static final int THREADS = 2;
    private static final int MAX_REPLAYS_WAITING = 1024;

    /** Past this, the readers of the file that was asked for longest ago are cut off. */
    private static final long MAX_BYTES = 512L << 20;

    /** Writes a match's replay. */
    public interface Source {
        void copy(String matchId, OutputStream out) throws IOException;
    }

    private final Source source;
    private final long maxBytes;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_REPLAYS_WAITING),
            task -> new Thread(task, "replay-copies"));
    private final Map<String, List<CompletableFuture<Copy>>> waiting = new HashMap<>();
    private final Map<String, Copy> byDigest = new LinkedHashMap<>(16, 0.75f, true);

    public ReplayCopies(Source source) {
        this(source, MAX_BYTES);
    }

    ReplayCopies(Source source, long maxBytes) {
        this.source = source;
        this.maxBytes = maxBytes;
        threads.allowCoreThreadTimeOut(true);
    }

    /**
     * A copy, which the caller closes once.
     *
     * @throws RejectedExecutionException if too many other replays wait to be copied
     */
    public synchronized CompletableFuture<Copy> of(String matchId) {
        if (!waiting.containsKey(matchId)) threads.execute(() -> copyForWaiting(matchId));
        CompletableFuture<Copy> copy = new CompletableFuture<>();
        waiting.computeIfAbsent(matchId, first -> new ArrayList<>()).add(copy);
        return copy;
    }

    private void copyForWaiting(String matchId) {
        List<CompletableFuture<Copy>> readers;
        synchronized (this) {
            readers = Objects.requireNonNull(waiting.remove(matchId));
        }
        try {
            Copy copy = share(write(matchId), readers.size());
            readers.forEach(reader -> reader.complete(copy));
        } catch (IOException | RuntimeException | Error e) {
            readers.forEach(reader -> reader.completeExceptionally(e));
        }
    }

    private Copy write(String matchId) throws IOException {
        FileChannel file = FileChannel.open(
                Files.createTempFile("cabinet-", ".replay"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            MessageDigest digest = DigestUtils.getSha256Digest();
            OutputStream out = new BufferedOutputStream(new DigestOutputStream(Channels.newOutputStream(file), digest));
            source.copy(matchId, out);
            out.flush();
            return new Copy(HexFormat.of().formatHex(digest.digest()), file, file.size());
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    private synchronized Copy share(Copy fresh, int readers) {
        Copy copy = byDigest.computeIfAbsent(fresh.digest, first -> fresh);
        if (copy != fresh) fresh.delete();
        copy.readers += readers;
        while (byDigest.size() > 1
                && byDigest.values().stream().mapToLong(each -> each.length).sum() > maxBytes) {
            byDigest.values().iterator().next().delete();
        }
        return copy;
    }

    public final class Copy implements Closeable {
        private final String digest;
        private final FileChannel file;
        private final long length;
        private int readers;

        private Copy(String digest, FileChannel file, long length) {
            this.digest = digest;
            this.file = file;
            this.length = length;
        }

        public long length() {
            return length;
        }

        /** Reads from the first byte, apart from other readers. */
        public InputStream open() {
            return new InputStream() {
                private long position;

                @Override
                public int read() throws IOException {
                    byte[] one = new byte[1];
                    return read(one) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
                }

                @Override
                public int read(byte[] into, int offset, int most) throws IOException {
                    int count = file.read(ByteBuffer.wrap(into, offset, most), position);
                    position += Math.max(0, count);
                    return count;
                }
            };
        }

        @Override
        public void close() {
            synchronized (ReplayCopies.this) {
                if (--readers == 0) delete();
            }
        }

        private void delete() {
            byDigest.remove(digest, this);
            IOUtils.closeQuietly(file);
        }
    }
}
