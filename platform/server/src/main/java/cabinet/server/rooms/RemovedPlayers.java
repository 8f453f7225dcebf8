package cabinet.server.rooms;

import cabinet.server.identity.Guest;
import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The people whom a room's creator has put out. Guarded by the room's lock. */
final class RemovedPlayers {
    private static final int MAX_KEPT = 255;

    /** The ID names the removal to the room's creator, who never sees an identity. */
    record Removal(String id, String name, String identity) {
        Removal without(String playerKey) {
            boolean erased = playerKey.equals(PlayerSearchTerms.ofIdentity(identity))
                    || playerKey.equals(PlayerSearchTerms.ofName(name));
            return erased ? new Removal(id, NameRedactor.ERASED, identity) : this;
        }
    }

    record View(String id, String name) {}

    private final List<Removal> removedPlayers;

    RemovedPlayers(List<Removal> saved) {
        removedPlayers = new ArrayList<>(saved);
    }

    void add(String name, String identity) {
        if (removedPlayers.size() < MAX_KEPT)
            removedPlayers.add(new Removal(UUID.randomUUID().toString(), name, identity));
    }

    void undo(String id) {
        if (!removedPlayers.removeIf(removal -> removal.id.equals(id)))
            throw RequestRefusal.notFound("there is no such removal");
    }

    void erase(String playerKey) {
        removedPlayers.replaceAll(removal -> removal.without(playerKey));
    }

    void checkWelcome(Guest guest) {
        if (removedPlayers.stream().anyMatch(removal -> removal.identity.equals(guest.identity()))) {
            throw RequestRefusal.of(JoinError.NOT_ALLOWED, "the room's creator removed you");
        }
    }

    List<View> view() {
        return removedPlayers.stream()
                .map(removal -> new View(removal.id, removal.name))
                .toList();
    }

    List<Removal> saved() {
        return List.copyOf(removedPlayers);
    }
}
