package cabinet.script.interpreter;

import cabinet.script.frame.Frame;
import cabinet.script.frame.FrameKind;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** The runner's end of its pipes. */
final class HostPipe {
    private final InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));

    /** A script with a full stack can break off a question, whose answer would then be taken for another match's request. */
    private int unfinished;

    Frame receive() throws IOException {
        return Frame.read(in, Integer.MAX_VALUE);
    }

    /** Ends the work on a request. */
    void reply(Frame frame) throws IOException {
        if (unfinished > 0) throw new IllegalStateException("the script's stack overflowed while it spoke to the host");
        frame.write(out);
    }

    String ask(String question) {
        try {
            Frame asking = Frame.of(FrameKind.ASK, 0, question);
            unfinished++;
            asking.write(out);
            Frame answer = receive();
            unfinished--;
            return answer.text();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void log(String level, String line) {
        try {
            Frame entry = Frame.of(FrameKind.LOG, 0, level + " " + line);
            unfinished++;
            entry.write(out);
            unfinished--;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
