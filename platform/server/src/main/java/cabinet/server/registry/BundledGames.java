package cabinet.server.registry;

import cabinet.server.admin.AuditLog;
import cabinet.server.plugin.PluginTrial;
import cabinet.server.plugin.PluginTrial.Findings;
import cabinet.server.storage.JarResources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Installs the games that Cabinet comes with, at the first start and whenever their bytes change. */
public record BundledGames(Registry registry, AuditLog audit, JarResources own) {
    private static final Logger LOG = LoggerFactory.getLogger(BundledGames.class);
    static final String FOLDER = "bundled";

    public void installAll() throws IOException {
        for (String name : own.list(FOLDER))
            install(name, own.read(FOLDER + "/" + name).orElseThrow());
    }

    /** Never fails: the host starts without the game. */
    void install(String name, byte[] bytes) {
        try {
            registry.pluginFiles
                    .withCopy(new ByteArrayInputStream(bytes), this::install)
                    .ifPresent(change -> audit.record("host", change.message() + ", which Cabinet comes with"));
        } catch (IOException | RuntimeException e) {
            LOG.warn("The bundled {} is not installed: {}", name, e.getMessage());
        }
    }

    private Optional<RegistryChange> install(Path file) throws IOException {
        String hash = PluginFiles.hashOf(file);
        if (registry.read(RegistryRows::bundledHashes).contains(hash)) {
            if (registry.version(hash).isPresent()) registry.pluginFiles.keep(hash, file);
            return Optional.empty();
        }
        Optional<Findings> prebuilt = BuildTimeTrial.findingsFor(hash, own);
        Findings findings =
                prebuilt.isPresent() ? prebuilt.get() : PluginTrial.play(registry.pluginFiles.loader(), file);
        return registry.change(transaction -> {
            Optional<RegistryChange> change = transaction.installBundled(hash, findings);
            if (change.isPresent()) registry.pluginFiles.keep(hash, file);
            return change;
        });
    }
}
