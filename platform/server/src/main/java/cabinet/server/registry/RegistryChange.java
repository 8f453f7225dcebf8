package cabinet.server.registry;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What came of asking the registry for a change.
 *
 * @param gameTypes the IDs of that version's
 * @param message what happened, for a person
 */
public record RegistryChange(
        String plugin, String version, String hash, List<String> gameTypes, boolean changed, String message) {
    static RegistryChange made(PluginVersion version, String message) {
        return of(version, true, message);
    }

    static RegistryChange none(PluginVersion version, String message) {
        return of(version, false, message);
    }

    RegistryChange noting(List<String> findings) {
        String all = Stream.concat(Stream.of(message), findings.stream()).collect(Collectors.joining(". "));
        return new RegistryChange(plugin, version, hash, gameTypes, changed, all);
    }

    private static RegistryChange of(PluginVersion version, boolean changed, String message) {
        return new RegistryChange(
                version.plugin(),
                version.version(),
                version.hash(),
                version.declared().ids(),
                changed,
                message);
    }
}
