package cabinet.server.matchmaking;

import cabinet.server.match.GameCatalog;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.saves.Saves;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a guest's saved data before they are given a seat. It may wait, so the caller must hold no lock. */
public record SavedDataReader(Saves saves, GameCatalog catalog, Matches matches) {
    /** For quick play. */
    public JoinRequest forPublicPlay(String gameType, JoinRequest request) {
        return read(
                gameType, request, match -> match.isPublic() && match.seats().hasFreeSeat());
    }

    public JoinRequest forRoom(String gameType, String code, JoinRequest request) {
        return read(
                gameType,
                request,
                match ->
                        code.equals(match.description().room()) && match.seats().hasFreeSeat());
    }

    /** For somebody who is being moved from another seat, which has the data until they leave it. */
    JoinRequest forMoving(String gameType, JoinRequest request) {
        String identity = request.guest().identity();
        if (identity == null || !isSavedBy(gameType)) return request;
        return request.with(saves.read(identity, gameType, any -> true).asIfFree());
    }

    /** Refuses a guest who could not be given a seat in a new match. */
    public void check(GameVersion version, JoinRequest request) {
        var unused = read(version.gameType(), request, match -> false).checkedFor(version, null);
    }

    private JoinRequest read(String gameType, JoinRequest request, Predicate<LiveMatch> mayBeTheirs) {
        String identity = request.guest().identity();
        if (identity == null || !isSavedBy(gameType)) return request;
        return request.with(saves.read(
                identity, gameType, id -> matches.find(id).filter(mayBeTheirs).isPresent()));
    }

    /** By any version that could give the seat. */
    private boolean isSavedBy(String gameType) {
        Optional<GameVersion> current = catalog.gameVersion(gameType);
        return Stream.concat(
                        current.stream(),
                        matches.all().stream()
                                .filter(match -> match.seats().isAdmitting())
                                .map(LiveMatch::gameVersion))
                .anyMatch(version -> version.gameType().equals(gameType)
                        && !version.info().saves().isEmpty());
    }
}
