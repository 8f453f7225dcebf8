package cabinet.server.registry;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import cabinet.server.plugin.PluginPacker;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The registry as an admin is shown it. A removed version is listed for as long as a match runs on it. */
public record PluginListing(List<Plugin> plugins, List<Refused> refused, int maxBytes) {
    /** One plugin, with its versions newest first. */
    record Plugin(String id, @Nullable String rollsBackTo, List<Row> versions) {}

    record Row(
            String version,
            PluginVersion.State state,
            boolean current,
            @Nullable String disabledBecause,
            String hash,
            String description,
            List<GameTypeName> gameTypes,
            PluginVersion.Source source,
            Instant installedAt,
            long matches,
            List<RegistryRows.Failure> faults,
            List<ViewErrors.ViewError> viewErrors) {}

    record GameTypeName(String id, String name) {}

    /** A file in the drop folder. */
    record Refused(String file, @Nullable String reason) {}

    static PluginListing of(Registry registry, DroppedFiles dropped, ToLongFunction<String> matches) {
        Registry.Snapshot snapshot = registry.snapshot();
        List<Plugin> plugins = snapshot.versions().stream()
                .filter(version -> !version.removed() || matches.applyAsLong(version.hash()) > 0)
                .collect(groupingBy(PluginVersion::plugin, TreeMap::new, toList()))
                .values()
                .stream()
                .map(versions -> new Plugin(
                        versions.get(0).plugin(),
                        RegistryTransaction.rollbackTarget(versions)
                                .map(PluginVersion::version)
                                .orElse(null),
                        versions.stream()
                                .map(version -> row(
                                        version, matches.applyAsLong(version.hash()), snapshot, registry.viewErrors))
                                .toList()))
                .toList();
        List<Refused> refused = dropped.refused().stream()
                .map(file -> new Refused(file.name(), file.refusal()))
                .toList();
        return new PluginListing(plugins, refused, PluginPacker.MAX_PACKED_BYTES);
    }

    private static Row row(PluginVersion version, long matches, Registry.Snapshot snapshot, ViewErrors viewErrors) {
        return new Row(
                version.version(),
                version.state(),
                version.current(),
                version.disabledBecause(),
                version.hash(),
                version.description(),
                version.declared().gameTypes().stream()
                        .map(info -> new GameTypeName(info.id(), info.schema().name()))
                        .toList(),
                version.source(),
                version.installedAt(),
                matches,
                snapshot.failures().stream()
                        .filter(failure -> failure.sha256().equals(version.hash()))
                        .toList(),
                viewErrors.of(version.hash()));
    }
}
