package cabinet.server.registry;

import cabinet.server.json.Json;
import cabinet.server.match.Fault;
import cabinet.server.plugin.Descriptor;
import cabinet.server.plugin.PluginTrial.Findings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The registry's tables, through one connection at one moment. It has the SQL and none of the rules. */
record RegistryRows(Handle sql, Instant now) {
    /** One way in which a version ended a match. */
    record Failure(long id, String sha256, Instant happenedAt, String summary) {}

    private static final int FAILURES_KEPT = 5;
    private static final String VERSIONS =
            "SELECT v.*, p.current_sha256, p.enabled FROM plugin_version v JOIN plugin p ON p.id = v.plugin ";
    private static final String REVISION = "(SELECT revision FROM registry_revision)";

    /** Waits for the transaction's turn to change the registry, which lasts until it ends. */
    void takeTurn() {
        sql.execute("UPDATE registry_revision SET revision = revision + 1");
    }

    /** The installed versions and those removed since the given time, by plugin and then newest first. */
    List<PluginVersion> versions(Instant removedSince) {
        return select("WHERE removed_at IS NULL OR removed_at > ? ORDER BY plugin, revision DESC", removedSince);
    }

    /** Newest first. */
    List<PluginVersion> installed(String plugin) {
        return select("WHERE plugin = ? AND removed_at IS NULL ORDER BY revision DESC", plugin);
    }

    List<PluginVersion> currentOfOthers(String plugin) {
        return select("WHERE plugin <> ? AND sha256 = current_sha256", plugin);
    }

    Optional<PluginVersion> version(String hash) {
        return select("WHERE sha256 = ?", hash).stream().findFirst();
    }

    Set<String> hashes() {
        return texts("SELECT sha256 FROM plugin_version");
    }

    Set<String> removedBefore(Instant time) {
        return texts("SELECT sha256 FROM plugin_version WHERE removed_at < ?", time);
    }

    Set<String> bundledHashes() {
        return texts("SELECT bundled_sha256 FROM plugin WHERE bundled_sha256 IS NOT NULL");
    }

    /** The file of this plugin that Cabinet last came with. */
    Optional<String> bundledHash(String plugin) {
        return texts("SELECT bundled_sha256 FROM plugin WHERE id = ? AND bundled_sha256 IS NOT NULL", plugin).stream()
                .findFirst();
    }

    /** Newest first. */
    List<Failure> failures() {
        return sql.select("SELECT id, sha256, happened_at, summary FROM plugin_fault ORDER BY id DESC")
                .map(ConstructorMapper.of(Failure.class))
                .list();
    }

    Optional<String> stackTrace(long failure) {
        return texts("SELECT stack_trace FROM plugin_fault WHERE id = ?", failure).stream()
                .findFirst();
    }

    /** Adds the version as its plugin's newest, afresh if it was here before. */
    void add(String hash, Findings findings, PluginVersion.Source source) {
        Descriptor descriptor = findings.descriptor();
        if (texts("SELECT id FROM plugin WHERE id = ?", descriptor.id()).isEmpty()) {
            sql.execute("INSERT INTO plugin (id, enabled) VALUES (?, TRUE)", descriptor.id());
        }
        sql.execute("DELETE FROM plugin_version WHERE sha256 = ?", hash);
        sql.execute(
                "INSERT INTO plugin_version (sha256, plugin, version, description, game_types, source, installed_at,"
                        + " revision) VALUES (?, ?, ?, ?, ?, ?, ?, " + REVISION + ")",
                hash,
                descriptor.id(),
                descriptor.version(),
                descriptor.description(),
                Json.write(findings.gameTypes()),
                source.name(),
                now);
    }

    void setCurrent(String plugin, String hash) {
        sql.execute("UPDATE plugin SET current_sha256 = ? WHERE id = ?", hash, plugin);
    }

    void setEnabled(String plugin, boolean enabled) {
        sql.execute("UPDATE plugin SET enabled = ? WHERE id = ?", enabled, plugin);
    }

    void setBundled(String plugin, String hash) {
        sql.execute("UPDATE plugin SET bundled_sha256 = ? WHERE id = ?", hash, plugin);
    }

    void setDisabledBecause(String hash, @Nullable String reason) {
        sql.createUpdate("UPDATE plugin_version SET disabled_because = ? WHERE sha256 = ?")
                .bind(0, reason)
                .bind(1, hash)
                .execute();
    }

    void remove(String hash) {
        sql.execute("UPDATE plugin SET current_sha256 = NULL WHERE current_sha256 = ?", hash);
        sql.execute(
                "UPDATE plugin_version SET removed_at = ?, removed_revision = " + REVISION + " WHERE sha256 = ?",
                now,
                hash);
    }

    void forgetIfRemovedBefore(String hash, Instant time) {
        sql.execute("DELETE FROM plugin_version WHERE sha256 = ? AND removed_at < ?", hash, time);
    }

    void addFailure(String hash, Fault fault) {
        // PostgreSQL takes no NUL in a text.
        sql.execute(
                "INSERT INTO plugin_fault (sha256, happened_at, summary, stack_trace) VALUES (?, ?, ?, ?)",
                hash,
                now,
                fault.summary(),
                fault.stackTrace().replace('\0', ' '));
        sql.execute(
                "DELETE FROM plugin_fault WHERE sha256 = ? AND id NOT IN"
                        + " (SELECT id FROM plugin_fault WHERE sha256 = ? ORDER BY id DESC LIMIT ?)",
                hash,
                hash,
                FAILURES_KEPT);
    }

    private Set<String> texts(String query, Object... arguments) {
        return sql.select(query, arguments).mapTo(String.class).set();
    }

    private List<PluginVersion> select(String condition, Object argument) {
        return sql.select(VERSIONS + condition, argument)
                .map(RegistryRows::versionOf)
                .list();
    }

    private static PluginVersion versionOf(ResultSet row, StatementContext unused) throws SQLException {
        DeclaredGameTypes declared = DeclaredGameTypes.parse(row.getString("game_types"));
        String source = row.getString("source");
        return new PluginVersion(
                row.getString("plugin"),
                row.getString("version"),
                row.getString("sha256"),
                row.getString("description"),
                declared,
                Arrays.stream(PluginVersion.Source.values())
                        .filter(known -> known.name().equals(source))
                        .findFirst()
                        .orElse(PluginVersion.Source.UPLOAD),
                row.getObject("installed_at", OffsetDateTime.class).toInstant(),
                row.getString("sha256").equals(row.getString("current_sha256")),
                row.getBoolean("enabled"),
                declared.gameTypes().isEmpty()
                        ? "its record in the database cannot be read; remove it and install it again"
                        : row.getString("disabled_because"),
                row.getObject("removed_at") != null);
    }
}
