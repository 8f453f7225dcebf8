package cabinet.server.players;

import cabinet.server.identity.LookalikeNames;
import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerNames;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementException;
import org.jspecify.annotations.Nullable;

/** A guest's claim to a name, and the ways back to it. The player stays the same, so nothing of theirs has to move. */
public final class Accounts {
    /** What a client keeps, and what its person must write down. Either is null if it has not changed. */
    public record Keys(
            String name, @Nullable String secret, @Nullable String recoveryCode) {}

    private final Database database;
    private final InstantSource clock;
    private final PlayerRows players;
    private final Sessions sessions;
    private final GuessLimit guesses;
    private final LookalikeNames lookalikes;
    private final Passwords passwords = new Passwords();

    public Accounts(Database database, LookalikeNames lookalikes, InstantSource clock) {
        this.database = database;
        this.clock = clock;
        this.lookalikes = lookalikes;
        this.players = new PlayerRows(database);
        this.sessions = new Sessions(database, clock);
        this.guesses = new GuessLimit(database, clock);
    }

    /** The guest's own secret becomes the first session. */
    public Keys claim(String player, @Nullable String typedName, @Nullable String password, Caller caller) {
        String name = checkedName(typedName);
        if (isClaimed(player)) throw RequestRefusal.conflict("you have an account already");
        database.jdbi().useHandle(sql -> requireFree(sql, name, player));
        String hash = passwords.hashNew(password, name);
        String code = RecoveryCodes.draw();
        takeName(player, name, sql -> {
            PlayerRows.noteSeen(sql, player, name, clock.instant());
            sql.execute(
                    "INSERT INTO account VALUES (?, ?, ?, ?, ?)",
                    player,
                    PlayerSearchTerms.ofName(name),
                    lookalikes.keyOf(name),
                    hash,
                    RecoveryCodes.digestOf(code));
            sessions.add(sql, player, player, caller.device());
        });
        return new Keys(name, null, code);
    }

    public Keys signIn(@Nullable String name, @Nullable String password, Caller caller) {
        PlayerRows.PlayerRow account = named(name);
        String hash = checkPassword(account.id(), password, caller);
        return new Keys(
                account.name(),
                database.jdbi().inTransaction(sql -> {
                    // A change of password ends every session, and so must not be overtaken by one that the old
                    // password began.
                    if (sql.execute(
                                    "UPDATE account SET password_hash = ? WHERE player = ? AND password_hash = ?",
                                    hash,
                                    account.id(),
                                    hash)
                            == 0) throw wrongPassword();
                    return sessions.begin(sql, account.id(), caller.device());
                }),
                null);
    }

    /** Sets a new password and ends every other session. A code works once, so there is a new one. */
    public Keys recover(@Nullable String name, @Nullable String code, @Nullable String newPassword, Caller caller) {
        PlayerRows.PlayerRow account = named(name);
        if (code == null) throw RequestRefusal.invalid("\"recoveryCode\" is missing");
        String digest = RecoveryCodes.digestOf(code);
        if (column("recovery_digest", account.id()).filter(digest::equals).isEmpty()) throw wrongCode();
        String hash = passwords.hashNew(newPassword, account.name());
        String next = RecoveryCodes.draw();
        return new Keys(
                account.name(),
                database.jdbi().inTransaction(sql -> {
                    if (sql.execute(
                                    "UPDATE account SET password_hash = ?, recovery_digest = ? WHERE player = ? AND recovery_digest = ?",
                                    hash,
                                    RecoveryCodes.digestOf(next),
                                    account.id(),
                                    digest)
                            == 0) throw wrongCode();
                    Sessions.endAllBut(sql, account.id(), null);
                    return sessions.begin(sql, account.id(), caller.device());
                }),
                next);
    }

    /** Ends every other session and replaces the recovery code, which whoever knew the old password may have had too. */
    public Keys changePassword(String player, @Nullable String old, @Nullable String newPassword, Caller caller) {
        String name = account(player).name();
        var unused = checkPassword(player, old, caller);
        return new Keys(name, null, replaceKeys(player, passwords.hashNew(newPassword, name), caller.digest()));
    }

    /** For an admin. The password stops working, every session ends, and the new code is the only way in. */
    public Keys reset(String player) {
        return new Keys(account(player).name(), null, replaceKeys(player, null, null));
    }

    /** For an admin. */
    public void rename(String player, @Nullable String typedName) {
        if (!isClaimed(player)) {
            database.jdbi().useTransaction(sql -> PlayerRows.rename(sql, player, PlayerNames.check(typedName)));
            return;
        }
        String name = checkedName(typedName);
        takeName(
                player,
                name,
                sql -> sql.execute(
                        "UPDATE account SET name_key = ?, look_key = ? WHERE player = ?",
                        PlayerSearchTerms.ofName(name),
                        lookalikes.keyOf(name),
                        player));
    }

    /** Refuses unless this is the player's password, or they are a guest and have none. */
    public void confirm(String player, @Nullable String password, Caller caller) {
        if (isClaimed(player)) checkPassword(player, password, caller);
    }

    private String checkPassword(String player, @Nullable String password, Caller caller) {
        if (password == null) throw RequestRefusal.invalid("\"password\" is missing");
        String hash = column("password_hash", player)
                .orElseThrow(() -> new RequestRefusal(
                        RequestRefusal.Kind.NOT_ALLOWED,
                        "an admin has reset this account; use the recovery code that they gave you"));
        if (!guesses.tryGuess(player, caller, () -> passwords.matches(password, hash))) throw wrongPassword();
        return hash;
    }

    private String replaceKeys(String player, @Nullable String hash, @Nullable String keptSession) {
        String code = RecoveryCodes.draw();
        database.jdbi().useTransaction(sql -> {
            sql.createUpdate("UPDATE account SET password_hash = ?, recovery_digest = ? WHERE player = ?")
                    .bind(0, hash)
                    .bind(1, RecoveryCodes.digestOf(code))
                    .bind(2, player)
                    .execute();
            Sessions.endAllBut(sql, player, keptSession);
        });
        return code;
    }

    /** Guests who have gone by the name are marked as guests from now on. */
    private void takeName(String player, String name, Consumer<Handle> write) {
        String key = PlayerSearchTerms.ofName(name);
        try {
            database.jdbi().useTransaction(sql -> {
                requireFree(sql, name, player);
                write.accept(sql);
                String marked = Recognizer.asGuest(name);
                for (String table : List.of("player", "leaderboard"))
                    sql.execute(
                            "UPDATE " + table + " SET name = ?, name_key = ? WHERE name_key = ?",
                            marked,
                            PlayerSearchTerms.ofName(marked),
                            key);
                PlayerRows.rename(sql, player, name);
            });
        } catch (StatementException raced) {
            database.jdbi().useHandle(sql -> requireFree(sql, name, ""));
            throw raced;
        }
    }

    private void requireFree(Handle sql, String name, String player) {
        Map.of("name_key", PlayerSearchTerms.ofName(name), "look_key", lookalikes.keyOf(name))
                .forEach((column, key) -> {
                    if (sql.select("SELECT player FROM account WHERE " + column + " = ? AND player <> ?", key, player)
                            .mapTo(String.class)
                            .findOne()
                            .isPresent())
                        throw RequestRefusal.conflict("that name, or one that looks like it, is taken; choose another");
                });
    }

    private String checkedName(@Nullable String typed) {
        String name = PlayerNames.check(typed);
        String key = PlayerSearchTerms.ofName(name);
        if (key.matches(".*\\((guest|\\d+)\\)|name:bot \\d+")
                || key.equals(PlayerSearchTerms.ofName(NameRedactor.ERASED)))
            throw RequestRefusal.invalid("the host gives out names like that itself; choose another");
        return name;
    }

    private boolean isClaimed(String player) {
        return column("player", player).isPresent();
    }

    private PlayerRows.PlayerRow account(String player) {
        return players.find(player)
                .filter(PlayerRows.PlayerRow::claimed)
                .orElseThrow(() -> RequestRefusal.conflict("this player is a guest, and has no account"));
    }

    /** Names are public, so there is nothing to hide by not saying which exist. */
    private PlayerRows.PlayerRow named(@Nullable String name) {
        if (name == null) throw RequestRefusal.invalid("\"name\" is missing");
        return players.accountNamed(name).orElseThrow(() -> RequestRefusal.notFound("no account has this name"));
    }

    private Optional<String> column(String name, String player) {
        return database.jdbi()
                .withHandle(sql -> sql.select("SELECT " + name + " FROM account WHERE player = ?", player)
                        .mapTo(String.class)
                        .findOne());
    }

    private static RequestRefusal wrongPassword() {
        return new RequestRefusal(RequestRefusal.Kind.NOT_ALLOWED, "the password is wrong");
    }

    private static RequestRefusal wrongCode() {
        return new RequestRefusal(RequestRefusal.Kind.NOT_ALLOWED, "the recovery code is wrong, or has been used");
    }
}
