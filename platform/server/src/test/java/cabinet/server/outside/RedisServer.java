package cabinet.server.outside;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Redis with a password and no persistence: stopping it empties it. */
public final class RedisServer extends Daemon {
    private final String program = Programs.find("redis-server").toString();

    public RedisServer() throws IOException {
        start();
    }

    public String url() {
        return "redis://:" + ENCODED_PASSWORD + "@127.0.0.1:" + port;
    }

    /** Runs one inline command that answers OK. */
    public void run(String command) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write(("AUTH " + PASSWORD + "\r\n" + command + "\r\nQUIT\r\n").getBytes(StandardCharsets.UTF_8));
            String reply = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (!reply.equals("+OK\r\n".repeat(3))) throw new IOException(reply);
        }
    }

    @Override
    List<String> command() {
        return List.of(program, "--bind", "127.0.0.1", "--port", "" + port, "--save", "", "--requirepass", PASSWORD);
    }

    @Override
    void greet() throws IOException {
        run("SELECT 0");
    }
}
