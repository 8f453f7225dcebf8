package cabinet.server.identity;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.Optional;

/** An IP address or a CIDR range of them. */
public record Subnet(InetAddress base, int prefixBits) {
    /** Reads {@code 10.0.0.1} or {@code 10.0.0.0/8}. Host names are refused, never looked up. */
    public static Subnet parse(String text) {
        String[] parts = text.strip().split("/", 2);
        InetAddress base = literal(parts[0])
                .orElseThrow(() -> new IllegalArgumentException("\"" + text + "\" is not an IP address or CIDR range"));
        int all = Byte.SIZE * base.getAddress().length;
        if (parts.length == 1) return new Subnet(base, all);
        if (!parts[1].matches("\\d{1,3}") || Integer.parseInt(parts[1]) > all) {
            throw new IllegalArgumentException("\"" + text + "\" must end in /0 to /" + all);
        }
        return new Subnet(base, Integer.parseInt(parts[1]));
    }

    /** The address that the text spells out, if it does. */
    public static Optional<InetAddress> literal(String text) {
        return Optional.ofNullable(NetUtil.createInetAddressFromIpAddressString(text.strip()));
    }

    /** What limits count an address as: itself, or for IPv6 its /64, which one customer usually holds whole. */
    public static String networkOf(InetAddress address) {
        if (address instanceof Inet6Address) return HexFormat.of().formatHex(address.getAddress(), 0, Long.BYTES);
        return address.getHostAddress();
    }

    public boolean contains(InetAddress address) {
        byte[] own = base.getAddress();
        byte[] other = address.getAddress();
        BigInteger difference = new BigInteger(1, own).xor(new BigInteger(1, other));
        return own.length == other.length && difference.bitLength() <= Byte.SIZE * own.length - prefixBits;
    }
}
