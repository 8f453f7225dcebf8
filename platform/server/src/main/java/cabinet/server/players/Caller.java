package cabinet.server.players;

import org.jspecify.annotations.Nullable;

/**
 * Who is asking for something to be done to an account.
 *
 * @param digest of the secret that their client sent, if it sent one
 * @param network what limits count by; null when the admin token lifts them
 * @param device such as "Firefox on Android"
 */
public record Caller(@Nullable String digest, @Nullable String network, String device) {}
