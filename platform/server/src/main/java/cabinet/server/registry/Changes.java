package cabinet.server.registry;

import cabinet.server.http.Problem;
import cabinet.server.match.Fault;
import cabinet.server.plugin.Descriptor;
import cabinet.server.plugin.Refusal;
import cabinet.server.plugin.Trial.Findings;
import cabinet.server.registry.Version.Source;
import cabinet.server.registry.Version.State;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules of changing the registry, within one transaction that has its turn. Whatever is thrown undoes it. */
record Changes(Ledger ledger) {
    /** Adds a version and offers it. Only {@link Source#DEV} may reuse a version number. */
    Change install(String hash, Findings findings, Source source) {
        Descriptor descriptor = findings.descriptor();
        Optional<Version> namesake = namesake(descriptor);
        if (namesake.isPresent() && source != Source.DEV) {
            if (namesake.get().hash().equals(hash)) return alreadyInstalled(namesake.get());
            throw conflict(
                    descriptor + " is already installed, with other content; give this one a new version number");
        }
        Version added = replace(namesake, hash, findings, source);
        makeCurrent(added);
        ledger.setEnabled(added.plugin(), true);
        return Change.made(added, "Installed " + added);
    }

    /**
     * Takes in a file that Cabinet came with. It is offered if the one that Cabinet came with before still is; if the
     * operator has chosen another version it waits on standby, and if they removed the plugin it stays away.
     */
    Optional<Change> installBundled(String hash, Findings findings) {
        String plugin = findings.descriptor().id();
        Optional<String> before = ledger.bundledHash(plugin);
        List<Version> installed = ledger.installed(plugin);
        boolean follows = installed.isEmpty()
                ? before.isEmpty()
                : installed.stream()
                        .anyMatch(version -> version.current() && before.equals(Optional.of(version.hash())));
        Optional<Version> namesake = namesake(findings.descriptor());
        boolean numberIsFree = namesake.map(other -> other.source() == Source.BUNDLED && (follows || !other.current()))
                .orElse(true);
        Optional<Change> change = Optional.empty();
        boolean isNew = !before.equals(Optional.of(hash));
        if (isNew && numberIsFree && (follows || !installed.isEmpty())) {
            Version added = replace(namesake, hash, findings, Source.BUNDLED);
            if (follows) makeCurrent(added);
            change = Optional.of(Change.made(added, "Installed " + added + (follows ? "" : ", on standby")));
        }
        ledger.setBundled(plugin, hash);
        return change;
    }

    /** Offers the given version, or the current one, whoever disabled it. */
    Change enable(String plugin, @Nullable String number) {
        Version version = number == null ? current(plugin) : numbered(plugin, number);
        if (version.state() == State.CURRENT) return Change.none(version, version + " is already enabled");
        if (version.declared().gameTypes().isEmpty()) throw conflict(version + ": " + version.disabledBecause());
        makeCurrent(version);
        ledger.setEnabled(plugin, true);
        ledger.setDisabledBecause(version.hash(), null);
        return Change.made(version, "Enabled " + version);
    }

    Change disable(String plugin) {
        Version version = current(plugin);
        if (!version.enabled()) return Change.none(version, version + " is already disabled");
        ledger.setEnabled(plugin, false);
        return Change.made(version, "Disabled " + version);
    }

    /** Offers the newest version that was installed before the current one and has not been disabled for failing. */
    Change rollBack(String plugin) {
        Version from = current(plugin);
        Version to = rollbackTarget(installed(plugin))
                .orElseThrow(() -> conflict("there is no working version from before " + from + " to roll back to"));
        makeCurrent(to);
        ledger.setEnabled(plugin, true);
        return Change.made(to, "Rolled back " + from + " to " + to.version());
    }

    /** Removes the given version, or all. */
    Change remove(String plugin, @Nullable String number) {
        List<Version> installed = installed(plugin);
        if (number == null) {
            Version last = current(plugin);
            installed.forEach(version -> ledger.remove(version.hash()));
            return Change.made(last, "Removed " + plugin);
        }
        Version version = numbered(plugin, number);
        if (version.current() && installed.size() > 1) {
            throw conflict(version + " is the current version; roll back or enable another first, or remove them all");
        }
        ledger.remove(version.hash());
        return Change.made(version, "Removed " + version);
    }

    /** Records how a version ended a match, and disables it if there is a reason. Returns whether that is news. */
    boolean recordFault(String hash, Fault fault, @Nullable String reason) {
        ledger.addFailure(hash, fault);
        if (reason == null || ledger.version(hash).orElseThrow().disabledBecause() != null) return false;
        ledger.setDisabledBecause(hash, reason);
        return true;
    }

    /** Of one plugin's versions, newest first. */
    static Optional<Version> rollbackTarget(List<Version> versions) {
        return versions.stream()
                .dropWhile(version -> !version.current())
                .filter(version -> version.state() == State.STANDBY)
                .findFirst();
    }

    static Change alreadyInstalled(Version version) {
        String hint = version.state() == State.CURRENT ? "" : ", but not offered; enable that version to offer it";
        return Change.none(version, version + " is already installed" + hint);
    }

    private Version replace(Optional<Version> namesake, String hash, Findings findings, Source source) {
        namesake.ifPresent(other -> ledger.remove(other.hash()));
        ledger.add(hash, findings, source);
        return ledger.version(hash).orElseThrow();
    }

    /** A disabled plugin keeps its IDs, so that enabling it cannot fail. */
    private void makeCurrent(Version version) {
        for (Version other : ledger.currentOfOthers(version.plugin())) {
            for (String id : version.declared().ids()) {
                if (!other.declared().ids().contains(id)) continue;
                throw conflict("the game type ID %s belongs to the plugin %s; choose another ID, or remove that plugin"
                        .formatted(id, other.plugin()));
            }
        }
        ledger.setCurrent(version.plugin(), version.hash());
    }

    private Optional<Version> namesake(Descriptor descriptor) {
        return ledger.installed(descriptor.id()).stream()
                .filter(version -> version.version().equals(descriptor.version()))
                .findFirst();
    }

    private List<Version> installed(String plugin) {
        List<Version> versions = ledger.installed(plugin);
        if (versions.isEmpty())
            throw Problem.notFound("no plugin " + plugin + " is installed; see cabinet plugin list");
        return versions;
    }

    private Version current(String plugin) {
        List<Version> versions = installed(plugin);
        return versions.stream().filter(Version::current).findFirst().orElse(versions.get(0));
    }

    private Version numbered(String plugin, String number) {
        List<Version> versions = installed(plugin);
        return versions.stream()
                .filter(version -> version.version().equals(number))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("%s has no version %s; it has %s"
                        .formatted(
                                plugin,
                                number,
                                String.join(
                                        ", ",
                                        versions.stream().map(Version::version).toList()))));
    }

    private static Refusal conflict(String reason) {
        return new Refusal(Refusal.Kind.CONFLICT, reason);
    }
}
