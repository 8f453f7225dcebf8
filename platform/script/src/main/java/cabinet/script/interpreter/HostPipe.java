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

    Frame receive() throws IOException {
        return Frame.read(in, Integer.MAX_VALUE);
    }

    void send(Frame frame) throws IOException {
        frame.write(out);
    }

    String ask(String question) {
        try {
            send(Frame.of(FrameKind.ASK, 0, question));
            return receive().text();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void log(String level, String line) {
        try {
            send(Frame.of(FrameKind.LOG, 0, level + " " + line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
