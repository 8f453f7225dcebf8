package cabinet.server.modding;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Builds a script with its project's own bundler. */
record NpmBuild(Path path) {
    static final String OUTPUT = "dist";

    /** Returns the plugin's folder. */
    Path run() throws IOException {
        if (!Files.isDirectory(path.resolve("node_modules")))
            throw new IOException("run npm install in " + path + " first");
        new BuildTool(
                        "npm",
                        "npm",
                        Map.of("npm_config_update_notifier", "false"),
                        output -> output.replaceAll("(?m)^> .*$", ""))
                .run(path, "run", "build");
        Path plugin = path.resolve(OUTPUT);
        if (Files.isRegularFile(plugin.resolve("plugin.properties"))) return plugin;
        throw new IOException("npm run build must leave the plugin in " + plugin + ", with its plugin.properties");
    }
}
