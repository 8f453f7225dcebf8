package cabinet.server.moderation;

import cabinet.server.identity.Guest;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.identity.Subnet;
import cabinet.server.refusal.RequestRefusal;
import java.net.Inet6Address;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Whom a ban keeps out: a guest identity, a range of addresses, or whoever matches either. */
public record BanTarget(
        @Nullable String identity,
        @Nullable String address,
        @Nullable Subnet range) {
    BanTarget(@Nullable String identity, @Nullable String address) {
        this(identity, address, address == null ? null : Subnet.parse(address));
    }

    /** From what an admin typed, in which blanks do not count. */
    public static BanTarget parse(@Nullable String identity, @Nullable String address) {
        if (StringUtils.isAllBlank(identity, address)) {
            throw RequestRefusal.invalid("give an \"identity\", an \"address\" or both");
        }
        return new BanTarget(
                identity == null || identity.isBlank() ? null : checkedIdentity(identity.strip()),
                address == null || address.isBlank() ? null : checkedRange(address.strip()));
    }

    boolean covers(Guest guest) {
        return (identity != null && identity.equals(guest.identity()))
                || (range != null && range.contains(guest.address()));
    }

    private static String checkedIdentity(String text) {
        if (!PlayerSearchTerms.isIdentity(text)) throw RequestRefusal.invalid("an identity is 32 hex digits");
        return PlayerSearchTerms.ofIdentity(text);
    }

    /** One IPv6 address stands for its /64, within which its holder can move at will. */
    private static String checkedRange(String text) {
        try {
            return Subnet.parse(text).base() instanceof Inet6Address && !text.contains("/") ? text + "/64" : text;
        } catch (IllegalArgumentException e) {
            throw RequestRefusal.invalid(Objects.requireNonNull(e.getMessage()));
        }
    }
}
