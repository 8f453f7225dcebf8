package cabinet.server.host;

import cabinet.server.identity.AllowedOrigins;
import cabinet.server.signin.SignInSettings;
import cabinet.server.webhook.WebhookTarget;
import org.jspecify.annotations.Nullable;

/** What a host does for a site that is built around it. */
public record SiteSettings(
        boolean allowsPlainUdp, @Nullable WebhookTarget webhook, SignInSettings signIn, AllowedOrigins origins) {
    public static final SiteSettings NONE = new SiteSettings(false, null, SignInSettings.NONE, AllowedOrigins.NONE);
}
