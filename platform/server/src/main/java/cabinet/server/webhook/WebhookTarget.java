package cabinet.server.webhook;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.Base64;

/** Where results go, and the secret that signs them as Standard Webhooks says. */
public final class WebhookTarget {
    private static final String PREFIX = "whsec_";
    private static final int LEAST_SECRET_BYTES = 24;

    private final URI url;
    private final Webhook signer;

    public WebhookTarget(URI url, String secret) {
        this.url = url;
        try {
            if (!secret.startsWith(PREFIX)
                    || Base64.getDecoder().decode(secret.substring(PREFIX.length())).length < LEAST_SECRET_BYTES)
                throw new IllegalArgumentException();
            signer = new Webhook(secret);
        } catch (IllegalArgumentException | EmptyWebhookSecretException e) {
            throw new IllegalArgumentException(
                    "CABINET_WEBHOOK_SECRET must be whsec_ and then 24 or more random bytes in base64, as from: echo whsec_$(openssl rand -base64 32)");
        }
    }

    /** Without the path and query, which may hold a secret of the site's. */
    public String receiver() {
        return url.getScheme() + "://" + url.getRawAuthority();
    }

    HttpRequest.Builder post(String id, Instant now, String json) {
        try {
            return HttpRequest.newBuilder(url)
                    .header("Content-Type", "application/json")
                    .header("webhook-id", id)
                    .header("webhook-timestamp", Long.toString(now.getEpochSecond()))
                    .header("webhook-signature", signer.sign(id, now.getEpochSecond(), json))
                    .POST(HttpRequest.BodyPublishers.ofString(json));
        } catch (WebhookSigningException e) {
            throw new IllegalStateException(e);
        }
    }
}
