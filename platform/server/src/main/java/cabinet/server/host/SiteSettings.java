package cabinet.server.host;

/** What a host allows for a site that is built around it. */
public record SiteSettings(boolean allowsPlainUdp) {
    public static final SiteSettings NONE = new SiteSettings(false);
}
