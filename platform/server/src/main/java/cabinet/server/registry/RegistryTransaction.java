package cabinet.server.registry;

import cabinet.server.match.Fault;
import cabinet.server.plugin.Descriptor;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.plugin.PluginTrial.Findings;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.registry.PluginVersion.Source;
import cabinet.server.registry.PluginVersion.State;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules of changing the registry, within one transaction that has its turn. Whatever is thrown undoes it. */
record RegistryTransaction(RegistryRows rows) {
    /** Adds a version and offers it. Only {@link Source#DEV} may reuse a version number. */
    RegistryChange install(String hash, Findings findings, Source source) {
        Descriptor descriptor = findings.descriptor();
        Optional<PluginVersion> namesake = namesake(descriptor);
        if (namesake.isPresent() && source != Source.DEV) {
            if (namesake.get().hash().equals(hash)) return alreadyInstalled(namesake.get());
            throw conflict(
                    descriptor + " is already installed, with other content; give this one a new version number");
        }
        PluginVersion added = replace(namesake, hash, findings, source);
        makeCurrent(added);
        rows.setEnabled(added.plugin(), true);
        return RegistryChange.made(added, "Installed " + added);
    }

    /**
     * Takes in a file that Cabinet came with. It is offered if the one that Cabinet came with before still is; if the
     * operator has chosen another version it waits on standby, and if they removed the plugin it stays away.
     */
    Optional<RegistryChange> installBundled(String hash, Findings findings) {
        String plugin = findings.descriptor().id();
        Optional<String> before = rows.bundledHash(plugin);
        List<PluginVersion> installed = rows.installed(plugin);
        boolean follows = installed.isEmpty()
                ? before.isEmpty()
                : installed.stream()
                        .anyMatch(version -> version.current() && before.equals(Optional.of(version.hash())));
        Optional<PluginVersion> namesake = namesake(findings.descriptor());
        boolean numberIsFree = namesake.map(other -> other.source() == Source.BUNDLED && (follows || !other.current()))
                .orElse(true);
        Optional<RegistryChange> change = Optional.empty();
        boolean isNew = !before.equals(Optional.of(hash));
        if (isNew && numberIsFree && (follows || !installed.isEmpty())) {
            PluginVersion added = replace(namesake, hash, findings, Source.BUNDLED);
            if (follows) makeCurrent(added);
            change = Optional.of(RegistryChange.made(added, "Installed " + added + (follows ? "" : ", on standby")));
        }
        rows.setBundled(plugin, hash);
        return change;
    }

    /** Offers the given version, or the current one, whoever disabled it. */
    RegistryChange enable(String plugin, @Nullable String number) {
        PluginVersion version = number == null ? current(plugin) : numbered(plugin, number);
        if (version.state() == State.CURRENT) return RegistryChange.none(version, version + " is already enabled");
        if (version.declared().gameTypes().isEmpty()) throw conflict(version + ": " + version.disabledBecause());
        makeCurrent(version);
        rows.setEnabled(plugin, true);
        rows.setDisabledBecause(version.hash(), null);
        return RegistryChange.made(version, "Enabled " + version);
    }

    RegistryChange disable(String plugin) {
        PluginVersion version = current(plugin);
        if (!version.enabled()) return RegistryChange.none(version, version + " is already disabled");
        rows.setEnabled(plugin, false);
        return RegistryChange.made(version, "Disabled " + version);
    }

    /** Offers the newest version that was installed before the current one and has not been disabled for failing. */
    RegistryChange rollBack(String plugin) {
        PluginVersion from = current(plugin);
        PluginVersion to = rollbackTarget(installed(plugin))
                .orElseThrow(() -> conflict("there is no working version from before " + from + " to roll back to"));
        makeCurrent(to);
        rows.setEnabled(plugin, true);
        return RegistryChange.made(to, "Rolled back " + from + " to " + to.version());
    }

    /** Removes the given version, or all. */
    RegistryChange remove(String plugin, @Nullable String number) {
        List<PluginVersion> installed = installed(plugin);
        if (number == null) {
            PluginVersion last = current(plugin);
            installed.forEach(version -> rows.remove(version.hash()));
            return RegistryChange.made(last, "Removed " + plugin);
        }
        PluginVersion version = numbered(plugin, number);
        if (version.current() && installed.size() > 1) {
            throw conflict(version + " is the current version; roll back or enable another first, or remove them all");
        }
        rows.remove(version.hash());
        return RegistryChange.made(version, "Removed " + version);
    }

    /** Records how a version ended a match, and disables it if there is a reason. Returns whether that is news. */
    boolean recordFault(String hash, Fault fault, @Nullable String reason) {
        rows.addFailure(hash, fault);
        if (reason == null || rows.version(hash).orElseThrow().disabledBecause() != null) return false;
        rows.setDisabledBecause(hash, reason);
        return true;
    }

    /** Of one plugin's versions, newest first. */
    static Optional<PluginVersion> rollbackTarget(List<PluginVersion> versions) {
        return versions.stream()
                .dropWhile(version -> !version.current())
                .filter(version -> version.state() == State.STANDBY)
                .findFirst();
    }

    static RegistryChange alreadyInstalled(PluginVersion version) {
        String hint = version.state() == State.CURRENT ? "" : ", but not offered; enable that version to offer it";
        return RegistryChange.none(version, version + " is already installed" + hint);
    }

    private PluginVersion replace(Optional<PluginVersion> namesake, String hash, Findings findings, Source source) {
        namesake.ifPresent(other -> rows.remove(other.hash()));
        rows.add(hash, findings, source);
        return rows.version(hash).orElseThrow();
    }

    /** A disabled plugin keeps its IDs, so that enabling it cannot fail. */
    private void makeCurrent(PluginVersion version) {
        for (PluginVersion other : rows.currentOfOthers(version.plugin())) {
            for (String id : version.declared().ids()) {
                if (!other.declared().ids().contains(id)) continue;
                throw conflict("the game type ID %s belongs to the plugin %s; choose another ID, or remove that plugin"
                        .formatted(id, other.plugin()));
            }
        }
        rows.setCurrent(version.plugin(), version.hash());
    }

    private Optional<PluginVersion> namesake(Descriptor descriptor) {
        return rows.installed(descriptor.id()).stream()
                .filter(version -> version.version().equals(descriptor.version()))
                .findFirst();
    }

    private List<PluginVersion> installed(String plugin) {
        List<PluginVersion> versions = rows.installed(plugin);
        if (versions.isEmpty())
            throw RequestRefusal.notFound("no plugin " + plugin + " is installed; see cabinet plugin list");
        return versions;
    }

    private PluginVersion current(String plugin) {
        List<PluginVersion> versions = installed(plugin);
        return versions.stream().filter(PluginVersion::current).findFirst().orElse(versions.get(0));
    }

    private PluginVersion numbered(String plugin, String number) {
        List<PluginVersion> versions = installed(plugin);
        return versions.stream()
                .filter(version -> version.version().equals(number))
                .findFirst()
                .orElseThrow(() -> RequestRefusal.notFound("%s has no version %s; it has %s"
                        .formatted(
                                plugin,
                                number,
                                String.join(
                                        ", ",
                                        versions.stream()
                                                .map(PluginVersion::version)
                                                .toList()))));
    }

    private static PluginRefusal conflict(String reason) {
        return new PluginRefusal(PluginRefusal.Kind.CONFLICT, reason);
    }
}
