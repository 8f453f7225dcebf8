package cabinet.server.modding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apache.commons.io.function.IORunnable;

/**
 * Stands between a debugger and Node, for as long as this process lives. Node marks a realm's scripts as not of the default
 * context, which Chrome takes for an extension's and hides, source maps and all. The relay takes that mark off. Every other
 * byte passes as it is, so Node's own checks of who may attach still hold.
 */
final class DebuggerRelay {
    private static final String MARK = "\"executionContextAuxData\":{\"isDefault\":false";
    /** Of the same length, since a WebSocket frame says how long it is. */
    private static final String UNMARKED = MARK.replace("false", " true");

    private DebuggerRelay() {}

    /** Listens on loopback. Returns the port on which Node is to listen. */
    static int open(int port) throws IOException {
        ServerSocket door = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            int nodePort = free.getLocalPort();
            inBackground(() -> {
                while (true) {
                    Socket debugger = door.accept();
                    inBackground(() -> relay(debugger, nodePort));
                }
            });
            return nodePort;
        }
    }

    static void unmark(InputStream from, OutputStream to) throws IOException {
        byte[] chunk = new byte[1 << 16];
        String held = "";
        for (int count = from.read(chunk); count >= 0; count = from.read(chunk)) {
            String text = (held + new String(chunk, 0, count, ISO_8859_1)).replace(MARK, UNMARKED);
            int whole = Math.max(0, text.length() - MARK.length());
            while (!MARK.startsWith(text.substring(whole))) whole++;
            to.write(text.substring(0, whole).getBytes(ISO_8859_1));
            held = text.substring(whole);
        }
        to.write(held.getBytes(ISO_8859_1));
    }

    private static void relay(Socket debugger, int nodePort) throws IOException {
        try (debugger;
                Socket node = new Socket(InetAddress.getLoopbackAddress(), nodePort)) {
            debugger.setTcpNoDelay(true);
            node.setTcpNoDelay(true);
            inBackground(() -> {
                try (node) {
                    debugger.getInputStream().transferTo(node.getOutputStream());
                }
            });
            unmark(node.getInputStream(), debugger.getOutputStream());
        }
    }

    private static void inBackground(IORunnable work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException ignored) {
                        // One end has gone, or Node is not there yet. The other end sees its socket close.
                    }
                },
                "debugger");
        thread.setDaemon(true);
        thread.start();
    }
}
