package cabinet.server.cli;

import cabinet.server.host.SiteSettings;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.signin.SignInSettings;
import cabinet.server.webhook.WebhookTarget;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} for a site that is built around the host. */
final class SiteOptions {
    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            split = ",",
            description =
                    "Another site whose pages may play here and frame the player, such as https://example.org. Repeatable.")
    List<String> origins = List.of();

    @Option(
            names = "--sign-in-jwks",
            paramLabel = "URL",
            description = "The keys that check the site's tokens. For HS256, set CABINET_SIGN_IN_SECRET instead.")
    @Nullable
    URI jwks;

    @Option(names = "--sign-in-issuer", paramLabel = "ISS", description = "The issuer that a token must name.")
    @Nullable
    String issuer;

    @Option(names = "--sign-in-audience", paramLabel = "AUD", description = "An audience that a token must name.")
    @Nullable
    String audience;

    @Option(
            names = "--sign-in-claim",
            paramLabel = "NAME",
            split = ",",
            description = "A claim of the token that games may read. Repeatable.")
    List<String> claims = List.of();

    @Option(names = "--require-sign-in", description = "Turns away whoever has no token from the site.")
    boolean requireSignIn;

    @Option(
            names = "--webhook-url",
            paramLabel = "URL",
            description = "Where to post each result, signed with CABINET_WEBHOOK_SECRET.")
    @Nullable
    URI webhookUrl;

    @Option(names = "--allow-plain-udp", description = "Lets unencrypted UDP in although --public-url is https.")
    boolean allowPlainUdp;

    SiteSettings settings() {
        var signIn = new SignInSettings(
                ServeCommand.Environment.get("SIGN_IN_SECRET"),
                jwks == null ? null : Urls.web(jwks, "--sign-in-jwks"),
                issuer,
                audience,
                requireSignIn,
                claims.stream().map(String::strip).collect(Collectors.toUnmodifiableSet()));
        return new SiteSettings(
                allowPlainUdp, webhookUrl == null ? null : webhook(webhookUrl), signIn, AllowedOrigins.parse(origins));
    }

    private static WebhookTarget webhook(URI url) {
        return new WebhookTarget(
                Urls.web(url, "--webhook-url"),
                Objects.requireNonNullElse(ServeCommand.Environment.get("WEBHOOK_SECRET"), ""));
    }
}
