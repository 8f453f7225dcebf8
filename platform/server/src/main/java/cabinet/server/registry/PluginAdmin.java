package cabinet.server.registry;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an admin can see of the registry and do to it. A change that the plugins do not allow is a {@link PluginRefusal}.
 *
 * @param matches how many matches run on the version with a hash; it must not block
 */
public record PluginAdmin(Registry registry, DroppedFiles dropped, ToLongFunction<String> matches) {
    /** Never blocks. */
    public PluginListing listing() {
        return PluginListing.of(registry, dropped, matches);
    }

    public Optional<String> stackTrace(long fault) {
        return registry.read(rows -> rows.stackTrace(fault));
    }

    /** Where a file may be kept on its way to {@link #install}. */
    public Path uploadFolder() {
        return registry.pluginFiles.scratch();
    }

    public RegistryChange install(InputStream upload) throws IOException {
        return registry.pluginFiles.withCopy(upload, file -> registry.install(file, PluginVersion.Source.UPLOAD));
    }

    /** With no version, the current one. */
    public RegistryChange enable(String plugin, @Nullable String version) throws IOException {
        return registry.surveyed(registry.change(transaction -> transaction.enable(plugin, version)));
    }

    public RegistryChange disable(String plugin) throws IOException {
        return registry.change(transaction -> transaction.disable(plugin));
    }

    public RegistryChange rollBack(String plugin) throws IOException {
        return registry.surveyed(registry.change(transaction -> transaction.rollBack(plugin)));
    }

    /** With no version, all of them. */
    public RegistryChange remove(String plugin, @Nullable String version) throws IOException {
        return registry.change(transaction -> transaction.remove(plugin, version));
    }
}
