package cabinet.server.plugin;

import java.util.List;
import java.util.Optional;

/** Knows the files that lie beside a plugin's in a build or a download, and are easily given in its place. */
final class WrongFileHints {
    private WrongFileHints() {}

    /** Takes the names in an archive that has already failed to be a plugin. */
    static void refuseIfKnown(List<String> names) {
        if (first(names, "pom\\.xml|build\\.(gradle|gradle\\.kts|sbt)").isPresent()) {
            throw new PluginRefusal(
                    "it is no plugin but a project's sources; build it, and give the jar that comes out");
        }
        if (first(names, ".*\\.class").isPresent()) return;
        if (first(names, "element-list|package-list").isPresent()) {
            throw new PluginRefusal("it holds documentation and no classes; give the jar without -javadoc in its name");
        }
        if (first(names, ".*\\.(java|kt|scala|groovy)").isPresent()) {
            throw new PluginRefusal(
                    "it holds sources and no classes; give the built jar, without -sources in its name");
        }
        first(names, "(?i).*\\.(jar|zip)").ifPresent(inner -> {
            throw new PluginRefusal(
                    "it is no plugin but holds " + inner + "; unpack it, and give the plugin's own file");
        });
        first(names, ".+/plugin\\.properties").ifPresent(inner -> {
            throw new PluginRefusal("it has " + inner + ", which must be at its top; pack that folder alone");
        });
    }

    private static Optional<String> first(List<String> names, String pattern) {
        return names.stream().filter(name -> name.matches(pattern)).findFirst();
    }
}
