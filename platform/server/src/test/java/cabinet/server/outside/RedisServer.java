package cabinet.server.outside;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Redis with a password and no persistence: stopping it empties it. */
public final class RedisServer extends Daemon {
    private final String program = Programs.find("redis-server").toString();
    private final List<String> options;

    public RedisServer(String... options) throws IOException {
        this.options = List.of(options);
        // A Sentinel does not start without a file to write to.
        Files.createFile(folder.resolve("redis.conf"));
        start();
    }

    public int port() {
        return port;
    }

    public String url() {
        return urlAt(port);
    }

    /** For a proxy in front of such a server. */
    public static String urlAt(int port) {
        return "redis://:" + ENCODED_PASSWORD + "@127.0.0.1:" + port;
    }

    /** Runs one inline command that answers OK. */
    public void run(String command) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write(("AUTH " + PASSWORD + "\r\n" + command + "\r\n").getBytes(StandardCharsets.UTF_8));
            var replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
            String reply = replies.readLine() + " " + replies.readLine();
            if (!reply.equals("+OK +OK")) throw new IOException(reply);
        }
    }

    @Override
    List<String> command() {
        List<String> command = new ArrayList<>(List.of(program, "redis.conf", "--bind", "127.0.0.1"));
        command.addAll(List.of("--port", "" + port, "--save", "", "--requirepass", PASSWORD));
        command.addAll(options);
        return command;
    }

    @Override
    void greet() throws IOException {
        run("CLIENT SETNAME test");
    }
}
