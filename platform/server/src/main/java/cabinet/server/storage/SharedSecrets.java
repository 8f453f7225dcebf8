package cabinet.server.storage;

import cabinet.wire.Ticket;
import java.security.SecureRandom;
import java.util.Optional;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;

/** Secrets that all hosts on a database have in common. Whichever host first asks for one makes it. */
public record SharedSecrets(Database database) {
    public String get(String name) {
        return find(name).orElseGet(() -> {
            String made = Ticket.draw(new SecureRandom()).toHex();
            try {
                database.jdbi().useHandle(sql -> sql.execute("INSERT INTO shared_secret VALUES (?, ?)", name, made));
                return made;
            } catch (UnableToExecuteStatementException anotherHostWasFirst) {
                // The exception is not passed on, since it quotes the secret.
                return find(name).orElseThrow(() -> new IllegalStateException("the database refuses writes"));
            }
        });
    }

    private Optional<String> find(String name) {
        return database.jdbi()
                .withHandle(sql -> sql.select("SELECT secret FROM shared_secret WHERE name = ?", name)
                        .mapTo(String.class)
                        .findOne());
    }
}
