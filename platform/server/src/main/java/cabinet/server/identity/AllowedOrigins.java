package cabinet.server.identity;

import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The other sites whose pages may play here, each as a browser names it in {@code Origin}, or {@code *} for all. */
public record AllowedOrigins(List<String> all) {
    public static final AllowedOrigins NONE = new AllowedOrigins(List.of());

    private static final String ANY = "*";
    private static final Pattern ORIGIN =
            Pattern.compile("[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\\[[0-9a-f:]+])(:\\d{1,5})?");

    /** Takes them as people type or copy them. Throws {@link IllegalArgumentException} for one that is no origin. */
    public static AllowedOrigins parse(List<String> typed) {
        return new AllowedOrigins(
                typed.stream().map(AllowedOrigins::asBrowsersSendIt).distinct().toList());
    }

    public boolean has(String origin) {
        return all.contains(ANY) || all.contains(origin);
    }

    /** What the page of any other origin is told. */
    public static RequestRefusal refusalOf(String origin) {
        String fix = ORIGIN.matcher(origin).matches()
                ? "start the host with --allow-origin " + origin
                : "serve the page over HTTP, and give the host its origin with --allow-origin";
        return RequestRefusal.of(JoinError.NOT_ALLOWED, "pages of " + origin + " may not use this host; " + fix)
                .with("reason", "origin");
    }

    private static String asBrowsersSendIt(String typed) {
        String origin = typed.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("/$", "")
                .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
        if (origin.equals(ANY) || ORIGIN.matcher(origin).matches()) return origin;
        throw new IllegalArgumentException(
                "--allow-origin takes a scheme, a host in ASCII and perhaps a port, such as https://example.org, or * for all; not \""
                        + typed + "\"");
    }
}
