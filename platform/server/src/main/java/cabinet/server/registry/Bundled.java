package cabinet.server.registry;

import cabinet.server.admin.AuditLog;
import cabinet.server.plugin.Trial;
import cabinet.server.plugin.Trial.Findings;
import cabinet.server.web.OwnFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Installs the games that Cabinet comes with, at the first start and whenever their bytes change. */
public record Bundled(Registry registry, AuditLog audit, OwnFiles own) {
    private static final Logger LOG = LoggerFactory.getLogger(Bundled.class);
    static final String FOLDER = "bundled";

    public void installAll() throws IOException {
        for (String name : own.list(FOLDER))
            install(name, own.read(FOLDER + "/" + name).orElseThrow());
    }

    /** Never fails: the host starts without the game. */
    void install(String name, byte[] bytes) {
        try {
            registry.artifacts
                    .withCopy(new ByteArrayInputStream(bytes), this::install)
                    .ifPresent(change -> audit.record("host", change.message() + ", which Cabinet comes with"));
        } catch (IOException | RuntimeException e) {
            LOG.warn("The bundled {} is not installed: {}", name, e.getMessage());
        }
    }

    private Optional<Change> install(Path file) throws IOException {
        String hash = Artifacts.hashOf(file);
        if (registry.read(Ledger::bundledHashes).contains(hash)) {
            if (registry.version(hash).isPresent()) registry.artifacts.keep(hash, file);
            return Optional.empty();
        }
        Optional<Findings> vetted = Vetting.findingsFor(hash, own);
        Findings findings = vetted.isPresent() ? vetted.get() : Trial.play(registry.artifacts.loader(), file);
        return registry.change(changes -> {
            Optional<Change> change = changes.installBundled(hash, findings);
            if (change.isPresent()) registry.artifacts.keep(hash, file);
            return change;
        });
    }
}
