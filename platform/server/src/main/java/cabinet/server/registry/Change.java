package cabinet.server.registry;

import java.util.List;

/**
 * What came of asking the registry for a change.
 *
 * @param gameTypes the IDs of that version's
 * @param message what happened, for a person
 */
public record Change(
        String plugin, String version, String hash, List<String> gameTypes, boolean changed, String message) {
    static Change made(Version version, String message) {
        return of(version, true, message);
    }

    static Change none(Version version, String message) {
        return of(version, false, message);
    }

    private static Change of(Version version, boolean changed, String message) {
        return new Change(
                version.plugin(),
                version.version(),
                version.hash(),
                version.declared().ids(),
                changed,
                message);
    }
}
