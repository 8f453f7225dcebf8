package cabinet.server.lobby;

import cabinet.engine.Phase;
import cabinet.server.match.GameCatalog;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This node's public matches that have not started, have room, and are of their game type's current version. */
public record WaitingMatches(GameCatalog catalog, Matches matches) {
    public Set<String> gameTypes() {
        return all().map(match -> match.gameVersion().gameType()).collect(Collectors.toSet());
    }

    Stream<LiveMatch> of(String gameType) {
        return all().filter(match -> match.gameVersion().gameType().equals(gameType));
    }

    private Stream<LiveMatch> all() {
        return matches.all().stream()
                .filter(match -> match.isPublic() && match.status().phase() == Phase.WAITING)
                .filter(match ->
                        match.seats().players() < match.gameVersion().info().maxPlayers())
                .filter(this::isCurrent);
    }

    private boolean isCurrent(LiveMatch match) {
        return catalog.gameVersion(match.gameVersion().gameType())
                .filter(current -> current.hash().equals(match.gameVersion().hash()))
                .isPresent();
    }
}
