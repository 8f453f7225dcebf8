package cabinet.server.moderation;

import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.storage.Database;
import cabinet.server.storage.TextColumn;
import java.util.List;
import java.util.stream.Stream;

/** The names by which bans and the audit log say whom they were about. */
record RecordedNames(Database database) {
    /** The player is a name or an identity, as an admin typed it. */
    void erase(String player) {
        String key = PlayerSearchTerms.parse(player);
        for (String table : List.of("ban", "audit_entry")) {
            if (PlayerSearchTerms.isIdentity(player)) {
                String update = "UPDATE " + table + " SET player_name = ? WHERE guest_identity = ?";
                database.jdbi().useHandle(sql -> sql.execute(update, NameRedactor.ERASED, key));
            } else {
                new TextColumn(table, "id", "player_name")
                        .rewrite(database.jdbi(), name -> isOf(key, name) ? NameRedactor.ERASED : name);
            }
        }
    }

    /** With or without the number that sets namesakes apart. */
    private static boolean isOf(String key, String name) {
        return Stream.of(name, name.replaceFirst(" \\(\\d+\\)$", ""))
                .map(PlayerSearchTerms::ofName)
                .anyMatch(key::equals);
    }
}
