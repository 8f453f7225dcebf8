package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.server.outside.Programs;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A real nginx on loopback, running a file of deploy/ with only its names, ports and certificate changed. */
final class Nginx implements AutoCloseable {
    private final Process process;

    Nginx(Path folder, int port, int hostPort) throws IOException, InterruptedException {
        this(folder, port, shippedSite(folder, port, hostPort));
    }

    private static String shippedSite(Path folder, int port, int hostPort) throws IOException, InterruptedException {
        makeCertificate(folder);
        return Files.readString(Path.of("../deploy/nginx.conf"))
                .replace("/etc/letsencrypt/live/games.example.org", folder.toString())
                .replace("games.example.org", Browser.LAN_NAME)
                .replace("listen 443", "listen 127.0.0.1:" + port)
                .replace("127.0.0.1:8080", "127.0.0.1:" + hostPort);
    }

    /** The shipped balancer, followed by a default site like Debian's. */
    static String balancer(int port, int firstNode, int secondNode) throws IOException {
        return Files.readString(Path.of("../deploy/nginx-balancer.conf"))
                        .replace("listen 80", "listen 127.0.0.1:" + port)
                        .replace("listen [::]:80;", "")
                        .replace("node1.internal:8080", "127.0.0.1:" + firstNode)
                        .replace("node2.internal:8080", "127.0.0.1:" + secondNode)
                + "server { listen 127.0.0.1:%d default_server; server_name _; return 404; }".formatted(port);
    }

    /** The site is the content of nginx's {@code http} block. */
    Nginx(Path folder, int port, String site) throws IOException {
        String nginx = Programs.find("nginx").toString();
        Files.writeString(folder.resolve("nginx.conf"), """
                daemon off;
                master_process off;
                pid nginx.pid;
                events {}
                http {
                    access_log off;
                    client_body_temp_path body;
                    proxy_temp_path proxy;
                    fastcgi_temp_path fastcgi;
                    uwsgi_temp_path uwsgi;
                    scgi_temp_path scgi;
                    %s
                }
                """.formatted(site));
        process = new ProcessBuilder(nginx, "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("nginx.log").toFile())
                .start();
        await().atMost(Duration.ofSeconds(30))
                .failFast(() -> assertThat(process.isAlive())
                        .as(Files.readString(folder.resolve("nginx.log")))
                        .isTrue())
                .ignoreException(ConnectException.class)
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    private static void makeCertificate(Path folder) throws IOException, InterruptedException {
        var command = new ProcessBuilder(Programs.find("openssl").toString(), "req", "-x509", "-nodes");
        command.command().addAll(List.of("-newkey", "rsa:2048", "-subj", "/CN=" + Browser.LAN_NAME));
        command.command().addAll(List.of("-keyout", "privkey.pem", "-out", "fullchain.pem"));
        command.directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD);
        assertThat(command.start().waitFor()).as("openssl's exit status").isZero();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
