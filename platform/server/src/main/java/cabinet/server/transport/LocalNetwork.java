package cabinet.server.transport;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Comparator;
import java.util.Optional;

/** Where other devices nearby can reach this machine. */
public final class LocalNetwork {
    private LocalNetwork() {}

    /** This machine's address on the local network, preferring a real adapter's to a container bridge's. */
    public static Optional<InetAddress> ownAddress() {
        try {
            return NetworkInterface.networkInterfaces()
                    .filter(LocalNetwork::isUp)
                    .sorted(Comparator.comparing(
                            adapter -> adapter.getName().matches("(docker|br-|veth|virbr|vmnet).*")))
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> address instanceof Inet4Address && !address.isLinkLocalAddress())
                    .findFirst();
        } catch (SocketException e) {
            return Optional.empty();
        }
    }

    private static boolean isUp(NetworkInterface adapter) {
        try {
            return adapter.isUp() && !adapter.isLoopback() && !adapter.isPointToPoint();
        } catch (SocketException e) {
            return false;
        }
    }
}
