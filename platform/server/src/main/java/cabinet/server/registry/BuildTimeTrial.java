package cabinet.server.registry;

import cabinet.server.json.Json;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.plugin.PluginTrial;
import cabinet.server.plugin.PluginTrial.Findings;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.server.storage.JarResources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/**
 * Puts the bundled games through their trial while Cabinet is built, and packs the findings with it. A faulty game
 * then fails the build, and a first start need not run any game's code, nor start the script engine.
 */
public final class BuildTimeTrial {
    private static final String FOLDER = "findings";

    private BuildTimeTrial() {}

    /** Takes the folder of the classes and resources that are being built. */
    public static void main(String[] arguments) throws IOException {
        Path classes = Path.of(arguments[0]);
        PathUtils.cleanDirectory(Files.createDirectories(classes.resolve(FOLDER)));
        try (PluginVersionLoader loader = new PluginVersionLoader(PathUtils.getTempDirectory())) {
            for (String name : new JarResources().list(BundledGames.FOLDER)) {
                Path game = classes.resolve(BundledGames.FOLDER).resolve(name);
                try {
                    Findings findings = PluginTrial.play(loader, game);
                    Files.writeString(classes.resolve(pathOf(PluginFiles.hashOf(game))), Json.write(findings));
                } catch (PluginRefusal refusal) {
                    throw new IOException("the bundled " + name + " is refused: " + refusal.getMessage(), refusal);
                }
            }
        }
    }

    /** Empty for a file that the build did not see. */
    static Optional<Findings> findingsFor(String hash, JarResources own) throws IOException {
        Optional<byte[]> json = own.read(pathOf(hash));
        return json.isEmpty() ? Optional.empty() : Optional.of(Json.MAPPER.readValue(json.get(), Findings.class));
    }

    private static String pathOf(String hash) {
        return FOLDER + "/" + hash + ".json";
    }
}
