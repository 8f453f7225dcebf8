package cabinet.server.http;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.eclipse.jetty.http.ByteRange;

/** Answers with a file: all of it, the range that was asked for, or word that the client's copy is good. */
public final class FileReply {
    /** Anything else gets the whole file, as the standard allows. */
    private static final Pattern ONE_RANGE = Pattern.compile("bytes=(\\d{1,18}-\\d{0,18}|-\\d{1,18})");

    private FileReply() {}

    public static void send(Context request, byte[] file) {
        send(request, DigestUtils.sha256Hex(file), ReplyBody.of(file));
    }

    /** For a file that is not in memory. The digest must differ between any two files whose bytes differ. */
    public static void send(Context request, String digest, ReplyBody file) {
        String tag = "\"" + digest + "\"";
        request.header(Header.ETAG, tag).header(Header.ACCEPT_RANGES, "bytes");
        String range = Objects.toString(request.header(Header.RANGE), "");
        if (Objects.toString(request.header(Header.IF_NONE_MATCH), "").contains(tag)) {
            request.status(HttpStatus.NOT_MODIFIED);
            ReplyBody.omitted(ReplyBody.UNKNOWN).attachTo(request);
        } else if (ONE_RANGE.matcher(range).matches()
                && Objects.toString(request.header(Header.IF_RANGE), tag).equals(tag)) {
            sendRange(request, range, file);
        } else {
            file.attachTo(request);
        }
    }

    private static void sendRange(Context request, String asked, ReplyBody file) {
        List<ByteRange> ranges = ByteRange.parse(List.of(asked), file.length());
        if (ranges.isEmpty()) {
            request.header(Header.CONTENT_RANGE, ByteRange.toNonSatisfiableHeaderValue(file.length()))
                    .header(Header.CACHE_CONTROL, "no-store");
            throw new Problem(
                    HttpStatus.RANGE_NOT_SATISFIABLE, "the range is outside the file's " + file.length() + " bytes");
        }
        ByteRange range = ranges.get(0);
        request.status(HttpStatus.PARTIAL_CONTENT).header(Header.CONTENT_RANGE, range.toHeaderValue(file.length()));
        new ReplyBody(range.getLength(), () -> {
                    InputStream whole = file.content().get();
                    whole.skipNBytes(range.first());
                    return BoundedInputStream.builder()
                            .setInputStream(whole)
                            .setMaxCount(range.getLength())
                            .get();
                })
                .attachTo(request);
    }
}
