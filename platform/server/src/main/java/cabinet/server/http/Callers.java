package cabinet.server.http;

import cabinet.server.identity.Subnet;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.util.HostPort;
import org.jspecify.annotations.Nullable;

/** Who a request is from and what address they used. Forwarded headers count only from a configured proxy. */
public final class Callers {
    private final List<Subnet> proxies;
    private final @Nullable URI publicUrl;
    private final boolean balanced;

    /** Behind a load balancer the public URL is this node's own, and not the lobby's. */
    public Callers(List<Subnet> proxies, @Nullable URI publicUrl, boolean balanced) {
        this.balanced = balanced;
        this.proxies = proxies;
        this.publicUrl = publicUrl;
    }

    /** The nearest address that is not one of our proxies; whatever lies beyond it, the caller could have made up. */
    public InetAddress address(Context request) {
        Optional<ForwardedCaller> vouched = ForwardedCaller.of(request);
        if (vouched.isPresent()) return vouched.get().address();
        return address(peer(request), Collections.list(request.req().getHeaders("X-Forwarded-For")));
    }

    /** The network that a connection counts against. Empty for a proxy that speaks for nobody else. */
    Optional<String> network(InetAddress peer, List<String> forwardedFor) {
        return Optional.of(address(peer, forwardedFor))
                .filter(address -> !isProxy(address))
                .map(Subnet::networkOf);
    }

    /** The lobby's URL as this caller reaches it, with no slash at the end. */
    public URI base(Context request) {
        Optional<ForwardedCaller> vouched = ForwardedCaller.of(request);
        if (vouched.isPresent()) return vouched.get().base();
        Optional<String> forwardedHost = forwarded(request, "X-Forwarded-Host");
        if (forwardedHost.isEmpty()
                && publicUrl != null
                && (!balanced || publicUrl.getRawAuthority().equalsIgnoreCase(request.host()))) {
            return publicUrl;
        }
        String scheme = forwarded(request, "X-Forwarded-Proto")
                .filter("https"::equals)
                .orElse(balanced && publicUrl != null ? publicUrl.getScheme() : "http");
        String host = forwardedHost.orElse(request.host());
        String prefix = forwarded(request, "X-Forwarded-Prefix").orElse("").replaceFirst("/+$", "");
        try {
            URI base = new URI(scheme + "://" + host + prefix);
            if (base.getRawAuthority() != null && base.getRawQuery() == null && base.getRawFragment() == null)
                return base;
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw Problem.badRequest("the Host header is not a host name");
    }

    /** Whether an {@code Origin} names this host as the caller reaches it. */
    public boolean isOwnOrigin(String origin, Context request) {
        return names(origin, String.valueOf(request.host()))
                || names(origin, base(request).getRawAuthority());
    }

    public static boolean names(String origin, String authority) {
        return origin.equalsIgnoreCase("http://" + authority) || origin.equalsIgnoreCase("https://" + authority);
    }

    /** The URL of this very host, which differs from the base only behind a load balancer. */
    public URI direct(Context request) {
        if (publicUrl != null) return publicUrl;
        if (!balanced) return base(request);
        // A node on loopback needs no public URL. The Host header may name the balancer, so the socket says where it
        // is.
        return URI.create("http://"
                + new HostPort(request.req().getLocalAddr(), request.req().getLocalPort()));
    }

    /** Whether the caller's URL is known from a proxy or the settings, rather than from the socket it came in on. */
    public boolean isFronted(Context request) {
        return publicUrl != null || isProxy(peer(request));
    }

    private InetAddress address(InetAddress peer, List<String> forwardedFor) {
        InetAddress address = peer;
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        for (int i = hops.length - 1; i >= 0 && isProxy(address); i--) {
            Optional<InetAddress> hop = Subnet.literal(hops[i]);
            if (hop.isEmpty()) break;
            address = hop.get();
        }
        return address;
    }

    private Optional<String> forwarded(Context request, String header) {
        if (!isProxy(peer(request))) return Optional.empty();
        return Optional.ofNullable(request.header(header))
                .map(value -> value.substring(value.lastIndexOf(',') + 1).strip());
    }

    private boolean isProxy(InetAddress address) {
        return proxies.stream().anyMatch(proxy -> proxy.contains(address));
    }

    private static InetAddress peer(Context request) {
        return Subnet.literal(request.req().getRemoteAddr()).orElseThrow();
    }
}
