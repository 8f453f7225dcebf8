package cabinet.server.routes;

import cabinet.server.http.Callers;
import cabinet.server.identity.Subnet;
import cabinet.server.match.GameVersion;
import cabinet.server.match.ReservedSeat;
import cabinet.server.seat.Seat;
import cabinet.server.transport.LocalNetwork;
import cabinet.wire.Admission;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.URIUtil;

/** Puts addresses that the caller, or the caller's friends, can really reach into replies and links. */
public final class PublicAddresses {
    private final Callers callers;
    private final InetAddress httpHost;
    private final InetSocketAddress udp;
    private final GameSocket socket;

    public PublicAddresses(Callers callers, InetAddress httpHost, InetSocketAddress udp, GameSocket socket) {
        this.socket = socket;
        this.callers = callers;
        this.httpHost = httpHost;
        this.udp = udp;
    }

    Admission admission(ReservedSeat seated, Context request) {
        Seat seat = seated.reservation().seat();
        GameVersion gameVersion = seated.match().gameVersion();
        URI direct = callers.direct(request);
        HostPort web = new HostPort(direct.getRawAuthority());
        boolean overUdp = seat.isOverUdp();
        String files = callers.base(request) + "/games/" + gameVersion.hash() + "/";
        String view = gameVersion.info().view();
        return new Admission(
                seat.userId(),
                seated.reservation().ticket().toHex(),
                overUdp ? udpHost(web, request) : unbracketed(web),
                overUdp ? udp.getPort() : web.getPort(URIUtil.getDefaultPortForScheme(direct.getScheme())),
                direct.toString().replaceFirst("^http", "ws") + socket.pathFor(seat.userId(), request),
                files + "schema/" + gameVersion.gameType() + ".json",
                view == null ? null : files + URIUtil.encodePath(view),
                seat.matchId(),
                gameVersion.gameType(),
                gameVersion.version(),
                seat.name(),
                seated.reservation().key(),
                gameVersion.info().isEndless() && !seat.isSpectator() ? seat.stayId() : null,
                seat.isScreen() ? true : null);
    }

    /** The lobby's URL for other devices: "localhost" is no use to them. */
    String shareable(Context request) {
        URI base = callers.base(request);
        String host = unbracketed(new HostPort(base.getRawAuthority()));
        boolean local = host.equalsIgnoreCase("localhost")
                || Subnet.literal(host)
                        .filter(ip -> ip.isLoopbackAddress() || ip.isAnyLocalAddress())
                        .isPresent();
        if (!local || callers.isFronted(request) || !httpHost.isAnyLocalAddress()) return base.toString();
        return LocalNetwork.ownAddress()
                .map(lan ->
                        "http://" + lan.getHostAddress() + ":" + request.req().getLocalPort())
                .orElse(base.toString());
    }

    /** A socket bound to one address is named by it, since the caller's name for us may resolve to another. */
    private String udpHost(HostPort web, Context request) {
        InetAddress bound = udp.getAddress();
        return bound.isAnyLocalAddress() || callers.isFronted(request) ? unbracketed(web) : bound.getHostAddress();
    }

    private static String unbracketed(HostPort address) {
        return address.getHost().replaceAll("[\\[\\]]", "");
    }
}
