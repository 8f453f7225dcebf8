package cabinet.server.registry;

import cabinet.server.identity.NameRedactor;
import cabinet.server.storage.TextColumn;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Jdbi;

/**
 * The places outside the history that quote a game's fault. A match's own players are redacted from it before it gets
 * there, but a game may name others, and version 1.0.0 stored it whole.
 */
final class FaultRedaction {
    /** In a reason for disabling a version, the host's own words end here. No player's name may blot those out. */
    private static final String QUOTE_BEGINS = "the latest with ";

    private FaultRedaction() {}

    static void redact(NameRedactor names, Jdbi jdbi) {
        new TextColumn("plugin_fault", "id", "summary").rewrite(jdbi, names::redact);
        new TextColumn("plugin_fault", "id", "stack_trace").rewrite(jdbi, names::redactTrace);
        new TextColumn("plugin_version", "sha256", "disabled_because").rewrite(jdbi, text -> redactQuote(text, names));
        new TextColumn("audit_entry", "id", "action", "actor = 'host' AND action LIKE 'Disabled %'")
                .rewrite(jdbi, text -> redactQuote(text, names));
    }

    private static String redactQuote(String reason, NameRedactor names) {
        String quote = StringUtils.substringAfter(reason, QUOTE_BEGINS);
        return reason.substring(0, reason.length() - quote.length()) + names.redact(quote);
    }
}
