package cabinet.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.modding.Project;
import cabinet.server.plugin.PluginPacker;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Manages the plugins of a running host. */
@Command(name = "plugin", description = "Manages the plugins of a running host.", synopsisSubcommandLabel = "COMMAND")
final class PluginCommand {
    private static final String PLUGINS = "/api/admin/plugins";
    private static final int HASH_CHARS = 12;

    @Spec
    CommandSpec spec;

    @Command(description = "Checks and installs a jar, a zip or a game's folder. New matches use it at once.")
    void install(@Mixin AdminClient host, @Parameters(paramLabel = "FILE_OR_DIR") Path source) throws IOException {
        report(install(source, host));
    }

    @Command(description = "Lists every version, with its state and the matches that run on it.")
    void list(@Mixin AdminClient host) throws IOException, InterruptedException {
        JsonNode listing = host.get(PLUGINS);
        List<List<String>> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        rows.add(List.of("PLUGIN", "VERSION", "STATE", "MATCHES", "SHA-256", "GAME TYPES"));
        for (JsonNode plugin : listing.path("plugins")) {
            for (JsonNode version : plugin.path("versions")) {
                List<String> row = row(plugin.path("id").asText(), version);
                rows.add(row);
                if (!version.hasNonNull("disabledBecause")) continue;
                notes.add("%s %s is disabled: %s"
                        .formatted(
                                row.get(0),
                                row.get(1),
                                version.path("disabledBecause").asText()));
            }
        }
        for (JsonNode file : listing.path("refused")) {
            notes.add("Refused %s in the drop folder: %s"
                    .formatted(file.path("file").asText(), file.path("reason").asText()));
        }
        print(rows.size() == 1 ? List.of("No plugin is installed.") : aligned(rows));
        print(notes);
    }

    @Command(description = "Offers a plugin again, or makes another of its versions the current one.")
    void enable(
            @Mixin AdminClient host,
            @Parameters(paramLabel = "PLUGIN") String plugin,
            @Parameters(paramLabel = "VERSION", arity = "0..1") @Nullable String version)
            throws IOException, InterruptedException {
        report(host.send("POST", pathOf(plugin, version) + "/enable", null));
    }

    @Command(description = "Takes a plugin's games out of the lobby. Running matches finish.")
    void disable(@Mixin AdminClient host, @Parameters(paramLabel = "PLUGIN") String plugin)
            throws IOException, InterruptedException {
        report(host.send("POST", pathOf(plugin, null) + "/disable", null));
    }

    @Command(description = "Goes back to the version installed before the current one. Running matches finish.")
    void rollback(@Mixin AdminClient host, @Parameters(paramLabel = "PLUGIN") String plugin)
            throws IOException, InterruptedException {
        report(host.send("POST", pathOf(plugin, null) + "/rollback", null));
    }

    @Command(description = "Removes a plugin, or one version of it. Running matches finish, and replays still play.")
    void remove(
            @Mixin AdminClient host,
            @Parameters(paramLabel = "PLUGIN") String plugin,
            @Parameters(paramLabel = "VERSION", arity = "0..1") @Nullable String version)
            throws IOException, InterruptedException {
        report(host.send("DELETE", pathOf(plugin, version), null));
    }

    /** Builds it first if need be, and returns the host's answer. */
    static JsonNode install(Path source, AdminClient host) throws IOException {
        return Project.at(source).withBuild(built -> upload(host, built));
    }

    private static JsonNode upload(AdminClient host, Path built) throws IOException {
        String name = String.valueOf(built.getFileName());
        Path packed = Files.createTempFile("plugin", ".zip");
        try {
            // A file goes as it is, so that its hash on the host is its own.
            boolean isFile = Files.isRegularFile(built);
            if (isFile) PluginPacker.checkPackedSize(Files.size(built));
            else PluginPacker.pack(built, packed);
            return host.upload(PLUGINS, isFile ? built : packed, name);
        } catch (IOException e) {
            throw new IOException(built + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the upload was interrupted");
        } finally {
            Files.deleteIfExists(packed);
        }
    }

    private static String pathOf(String plugin, @Nullable String version) {
        return PLUGINS + "/" + segment(plugin) + (version == null ? "" : "/versions/" + segment(version));
    }

    /** An empty or dotted version, as from a script's unset variable, would otherwise name the whole plugin. */
    private static String segment(String name) {
        if (name.matches("[A-Za-z0-9][\\w.+-]*")) return URLEncoder.encode(name, UTF_8);
        throw new IllegalArgumentException("\"" + name + "\" is no plugin ID or version; see cabinet plugin list");
    }

    private static List<String> row(String plugin, JsonNode version) {
        return List.of(
                plugin,
                version.path("version").asText(),
                version.path("state").asText(),
                version.path("matches").asText(),
                version.path("hash").asText().substring(0, HASH_CHARS),
                version.path("gameTypes")
                        .valueStream()
                        .map(type -> type.path("id").asText())
                        .collect(Collectors.joining(", ")));
    }

    private static List<String> aligned(List<List<String>> rows) {
        StringBuilder format = new StringBuilder();
        for (int i = 0; i < rows.get(0).size(); i++) {
            int column = i;
            int width = rows.stream()
                    .mapToInt(row -> row.get(column).length())
                    .max()
                    .orElseThrow();
            format.append("%-").append(width + 2).append('s');
        }
        return rows.stream()
                .map(row -> format.toString().formatted(row.toArray()).stripTrailing())
                .toList();
    }

    private void report(JsonNode change) {
        print(List.of(change.path("message").asText() + "."));
    }

    /** What a plugin's author wrote must not steer the terminal. */
    private void print(List<String> lines) {
        PrintWriter out = spec.commandLine().getOut();
        lines.forEach(line -> out.println(line.replaceAll("\\p{Cc}", " ")));
        out.flush();
    }
}
