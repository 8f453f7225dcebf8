package cabinet.server.routes;

import cabinet.server.identity.AllowedOrigins;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Content security policies: no page loads anything from another host. */
final class ContentPolicies {
    private static final Pattern IMPORT_MAP =
            Pattern.compile("<script type=\"importmap\">(.*?)</script>", Pattern.DOTALL);
    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9.-]+(:\\d+)?");

    private ContentPolicies() {}

    static String forPage(String html, AllowedOrigins embedders) {
        return ownOnly(html) + framedBy(embedders);
    }

    /** No page may frame these. */
    static String forAdminPage(String html) {
        return ownOnly(html) + "; frame-ancestors 'none'";
    }

    /** The only inline script allowed is the page's import map. A match's socket may be on another host. */
    private static String ownOnly(String html) {
        String importMaps = IMPORT_MAP
                .matcher(html.replace("\r\n", "\n"))
                .results()
                .map(map -> " 'sha256-" + digest(map.group(1).getBytes(StandardCharsets.UTF_8)) + "'")
                .collect(Collectors.joining());
        return "default-src 'self'; script-src 'self'" + importMaps + "; connect-src 'self' ws: wss:; "
                + "object-src 'none'; base-uri 'none'; form-action 'self'";
    }

    /**
     * For wherever a view's code runs. That code is a stranger's already, so eval, which libraries use to build
     * shaders, gives it nothing more. The host is also given by name, for browsers in which 'self' matches nothing in a
     * sandbox.
     */
    static String forView(@Nullable String host) {
        String named = host != null && HOST.matcher(host).matches() ? " http://" + host + " https://" + host : "";
        return "sandbox allow-scripts allow-forms allow-pointer-lock allow-orientation-lock; default-src 'self'" + named
                + " data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'none'";
    }

    static String forFrame(@Nullable String host, AllowedOrigins embedders) {
        return forView(host) + framedBy(embedders);
    }

    private static String framedBy(AllowedOrigins embedders) {
        return "; frame-ancestors 'self'"
                + embedders.all().stream().map(origin -> " " + origin).collect(Collectors.joining());
    }

    private static String digest(byte[] bytes) {
        return Base64.getEncoder().encodeToString(DigestUtils.sha256(bytes));
    }
}
