package cabinet.e2e;

import cabinet.server.plugin.MediaTypes;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** Somebody's own site: the files of a folder, on an origin that is of another site than the host's. */
final class Site implements AutoCloseable {
    final Path folder;
    private final HttpServer server;

    Site(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            Path file = folder.resolve(exchange.getRequestURI().getPath().substring(1));
            exchange.getResponseHeaders().set("Content-Type", MediaTypes.of(file.toString()));
            exchange.sendResponseHeaders(Files.isRegularFile(file) ? 200 : 404, 0);
            if (Files.isRegularFile(file)) Files.copy(file, exchange.getResponseBody());
            exchange.close();
        });
        server.start();
    }

    static String tokenFor(String subject, String name, int level) throws JOSEException {
        var claims = new JWTClaimsSet.Builder()
                .subject(subject)
                .claim("name", name)
                .claim("level", level)
                .claim("exp", Instant.now().getEpochSecond() + 600);
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims.build());
        token.sign(new MACSigner(Jar.SIGN_IN_SECRET));
        return token.serialize();
    }

    String origin() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    /** Publishes a page with this body, and returns its URL. */
    String page(String name, String body) throws IOException {
        Files.writeString(
                folder.resolve(name + ".html"),
                "<!doctype html><meta name=viewport content=width=device-width><link rel=icon href=data:,><body style=margin:0>"
                        + body);
        return origin() + "/" + name + ".html";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
