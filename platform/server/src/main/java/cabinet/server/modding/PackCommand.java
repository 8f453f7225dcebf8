package cabinet.server.modding;

import cabinet.server.plugin.Descriptor;
import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.PluginTrial;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.server.plugin.ScriptOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cabinet pack}. */
@Command(name = "pack", description = "Builds the file that a host installs, and checks it as a host would.")
public final class PackCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A folder with plugin.properties, or an npm or Maven project.")
    Path folder;

    @Option(names = "--out", paramLabel = "FILE", description = "By default ID-VERSION.zip or .jar, in this folder.")
    @Nullable
    Path out;

    @Mixin
    ScriptOptions scripts = new ScriptOptions();

    @Override
    public Integer call() throws IOException {
        Project project = Project.at(folder);
        if (!Files.isDirectory(folder)) throw new IOException(folder + " is a file; name the game's folder");
        Path file =
                project.withBuild(built -> pack(built, project.builder() == Project.Builder.MAVEN ? ".jar" : ".zip"));
        spec.commandLine()
                .getOut()
                .printf("Wrote %s (%,d bytes)%n", file, Files.size(file))
                .flush();
        return 0;
    }

    private Path pack(Path built, String extension) throws IOException {
        Descriptor plugin;
        try (TemporaryFolder scratch = new TemporaryFolder();
                PluginVersionLoader loader = new PluginVersionLoader(scratch.folder(), scripts.settings())) {
            plugin = PluginTrial.play(loader, built).descriptor();
        }
        String name = plugin.id() + "-" + plugin.version() + extension;
        Path file = out == null ? Path.of(name) : Files.isDirectory(out) ? out.resolve(name) : out;
        if (!PluginPacker.isArchiveName(file.toString())) throw new IOException("--out must end in .zip or .jar");
        Path parent = file.toAbsolutePath().resolveSibling(".").normalize();
        if (!Files.isDirectory(parent)) throw new IOException("there is no folder " + parent + " to write to");
        if (!Files.isWritable(parent)) throw new IOException("this user may not write to " + parent + "; use --out");
        PluginPacker.pack(built, file);
        return file;
    }
}
