package cabinet.server.players;

import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.storage.Database;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** The table of players. Any thread that is never interrupted may call. */
public record PlayerRows(Database database) {
    private static final int MAX_FOUND = 50;
    private static final String ALL =
            "SELECT p.*, a.player AS claimer FROM player p LEFT JOIN account a ON a.player = p.id";

    /**
     * A guest or an account.
     *
     * @param name an account's own, and otherwise that of their latest match
     */
    public record PlayerRow(String id, String name, boolean claimed, Instant firstSeen, Instant lastSeen) {}

    /** Within the caller's transaction. An account keeps its name. */
    public static void noteSeen(Handle sql, String id, String name, Instant at) {
        long millis = at.toEpochMilli();
        String key = PlayerSearchTerms.ofName(name);
        if (sql.execute(
                        "UPDATE player SET last_millis = GREATEST(last_millis, CAST(? AS BIGINT)) WHERE id = ?",
                        millis,
                        id)
                == 0) {
            sql.execute("INSERT INTO player VALUES (?, ?, ?, ?, ?)", id, name, key, millis, millis);
        } else {
            sql.execute(
                    "UPDATE player SET name = ?, name_key = ? WHERE id = ? AND name IS DISTINCT FROM ? AND (last_millis = ? OR name IS NULL)"
                            + " AND NOT EXISTS (SELECT 1 FROM account WHERE player = ?)",
                    name,
                    key,
                    id,
                    name,
                    millis,
                    id);
        }
    }

    /** Also on the leaderboard of wins, which keeps names itself. */
    static void rename(Handle sql, String id, String name) {
        sql.execute("UPDATE player SET name = ?, name_key = ? WHERE id = ?", name, PlayerSearchTerms.ofName(name), id);
        sql.execute(
                "UPDATE leaderboard SET name = ?, name_key = ? WHERE player_key = ?",
                name,
                PlayerSearchTerms.ofName(name),
                id);
    }

    public Optional<PlayerRow> find(String id) {
        return database.jdbi().withHandle(sql -> rowsOf(sql.select(ALL + " WHERE p.id = ?", id))).stream()
                .findFirst();
    }

    public Optional<PlayerRow> accountNamed(String name) {
        return database
                .jdbi()
                .withHandle(sql -> rowsOf(sql.select(
                        "SELECT p.*, a.player AS claimer FROM account a JOIN player p ON p.id = a.player WHERE a.name_key = ?",
                        PlayerSearchTerms.ofName(name))))
                .stream()
                .findFirst();
    }

    /** By an ID, or by part of a name in any case. Whole names come first, and then those seen most recently. */
    public List<PlayerRow> search(String typed) {
        if (PlayerSearchTerms.isIdentity(typed))
            return find(PlayerSearchTerms.parse(typed)).stream().toList();
        String whole = PlayerSearchTerms.ofName(typed);
        String prefix = PlayerSearchTerms.ofName("");
        String pattern = prefix + "%" + whole.substring(prefix.length()).replaceAll("[!%_]", "!$0") + "%";
        return database.jdbi()
                .withHandle(sql -> rowsOf(sql.select(
                        ALL + " WHERE p.name_key LIKE ? ESCAPE '!'"
                                + " ORDER BY CASE WHEN p.name_key = ? THEN 0 ELSE 1 END, p.last_millis DESC FETCH FIRST "
                                + MAX_FOUND + " ROWS ONLY",
                        pattern,
                        whole)));
    }

    /** Some of those who played before there was a row for each. */
    public List<String> someWithoutName() {
        return database.jdbi()
                .withHandle(sql -> sql.select("SELECT id FROM player WHERE name_key IS NULL FETCH FIRST 500 ROWS ONLY")
                        .mapTo(String.class)
                        .list());
    }

    /** By ID. */
    public void nameIfUnnamed(Map<String, String> names) {
        database.jdbi()
                .useTransaction(sql -> new TreeMap<>(names)
                        .forEach((id, name) -> sql.execute(
                                "UPDATE player SET name = ?, name_key = ? WHERE id = ? AND name IS NULL",
                                name,
                                PlayerSearchTerms.ofName(name),
                                id)));
    }

    /** Guests who go by this name lose it, and keep the rest: there may be many, and not all have asked to be erased. */
    public void eraseName(String name) {
        database.jdbi()
                .useHandle(sql -> sql.execute(
                        "UPDATE player SET name = ?, name_key = ? WHERE name_key = ?",
                        NameRedactor.ERASED,
                        PlayerSearchTerms.ofName(NameRedactor.ERASED),
                        PlayerSearchTerms.ofName(name)));
    }

    /** With their account and its sessions. */
    public void erase(String id) {
        database.jdbi().useTransaction(sql -> {
            sql.execute("DELETE FROM password_guess WHERE player = ?", id);
            sql.execute("DELETE FROM player WHERE id = ?", id);
        });
    }

    private static List<PlayerRow> rowsOf(Query query) {
        return query.map((row, context) -> new PlayerRow(
                        row.getString("id"),
                        Objects.toString(row.getString("name"), ""),
                        row.getString("claimer") != null,
                        Instant.ofEpochMilli(row.getLong("first_millis")),
                        Instant.ofEpochMilli(row.getLong("last_millis"))))
                .list();
    }
}
