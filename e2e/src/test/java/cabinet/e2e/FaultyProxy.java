package cabinet.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;

/** Stands before a host on loopback, and fails or holds up requests by the name of the file that they ask for. */
final class FaultyProxy implements AutoCloseable {
    /** A browser sends a request's first line in one piece. */
    private static final Pattern FILE = Pattern.compile("(?:GET|HEAD) \\S*/([^/ ]+) HTTP/1");

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Map<String, String> nextAnswer = new ConcurrentHashMap<>();
    private final Map<String, String> everyAnswer = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Void>> held = new ConcurrentHashMap<>();

    FaultyProxy(int hostPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket browser = server.accept();
                Socket host = new Socket(InetAddress.getLoopbackAddress(), hostPort);
                sockets.addAll(List.of(browser, host));
                inBackground(() -> passRequests(browser, host));
                inBackground(() -> {
                    try (browser) {
                        host.getInputStream().transferTo(browser.getOutputStream());
                    }
                });
            }
        });
    }

    /** An origin of its own, so that a browser has nothing of it in its cache. */
    String url() {
        return "http://127.0.0.1:" + server.getLocalPort() + "/";
    }

    void failOnce(String file) {
        nextAnswer.put(file, reply(502, ""));
    }

    boolean hasFailedAll() {
        return nextAnswer.isEmpty();
    }

    void answer(String file, int status, String script) {
        everyAnswer.put(file, reply(status, script));
    }

    void hold(String file) {
        held.put(file, new CompletableFuture<>());
    }

    /** Lets everything through from now on. */
    void mend() {
        everyAnswer.clear();
        held.values().forEach(request -> request.complete(null));
    }

    @Override
    public void close() throws IOException {
        mend();
        server.close();
        sockets.forEach(IOUtils::closeQuietly);
        threads.shutdown();
    }

    private void passRequests(Socket browser, Socket host) throws IOException {
        try (browser;
                host) {
            byte[] buffer = new byte[16 * 1024];
            for (int count; (count = browser.getInputStream().read(buffer)) > 0; ) {
                Matcher request = FILE.matcher(new String(buffer, 0, count, ISO_8859_1));
                String file = request.lookingAt() ? request.group(1) : "";
                if (held.containsKey(file)) held.get(file).join();
                String answer = everyAnswer.getOrDefault(file, nextAnswer.remove(file));
                if (answer != null) {
                    browser.getOutputStream().write(answer.getBytes(ISO_8859_1));
                    return;
                }
                host.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private static String reply(int status, String script) {
        return String.join(
                "\r\n",
                "HTTP/1.1 " + status + " Proxied",
                "Content-Type: " + (status == 200 ? "text/javascript" : "text/html"),
                "Content-Length: " + script.length(),
                "Access-Control-Allow-Origin: *",
                "Cache-Control: no-store",
                "Connection: close",
                "",
                script);
    }

    private void inBackground(IORunnable task) {
        threads.execute(() -> {
            try {
                task.run();
            } catch (IOException closed) {
                // That is how each of them ends.
            }
        });
    }
}
