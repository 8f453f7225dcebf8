package cabinet.server.identity;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Whoever asks for a seat.
 *
 * @param identity a hash of the secret that the client keeps, if it sent one
 * @param network what per-address limits count by; null when the admin token lifts them
 * @param claims a JSON object: what the operator's site says of them, for the rules to read
 */
public record Guest(
        String name,
        @Nullable String identity,
        @JsonSerialize(converter = Literal.class) InetAddress address,
        @Nullable String network,
        @Nullable String claims) {
    /** Somebody of whom no site has said anything. */
    public Guest(String name, @Nullable String identity, InetAddress address, @Nullable String network) {
        this(name, identity, address, network, null);
    }

    /** Jackson would write an address that has a name by that name, and could not read it back. */
    static final class Literal extends StdConverter<InetAddress, String> {
        @Override
        public String convert(InetAddress address) {
            return NetUtil.toAddressString(address);
        }
    }
}
