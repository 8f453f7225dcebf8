package cabinet.server.modding;

import cabinet.script.ScriptSettings;
import cabinet.server.host.Host;
import cabinet.server.host.HostSettings;
import cabinet.server.host.SiteSettings;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.plugin.ScriptOptions;
import cabinet.server.registry.GameFiles;
import cabinet.server.routes.DevRoutes;
import cabinet.server.signin.SignInSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cabinet dev}. It listens on loopback alone, because its inspector shows everything to whoever asks. */
@Command(name = "dev", description = "Serves a game for its author: it reloads on save, and has an inspector.")
public final class DevCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            description = "A folder with plugin.properties, an npm or Maven project, or a built jar.")
    Path folder;

    @Option(names = "--port", paramLabel = "PORT", description = "8080 by default, 0 for any free one.")
    int port = 8080;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            split = ",",
            description = "Another site whose pages may play here, such as http://localhost:5173. Repeatable.")
    List<String> origins = List.of();

    @Mixin
    DebuggerOptions debugger = new DebuggerOptions();

    @Mixin
    ScriptOptions scripts = new ScriptOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Project project = Project.at(folder);
        if (port < 0 || port > 0xFFFF) throw new IllegalArgumentException("--port takes 0 to 65535, not " + port);
        var site = new SiteSettings(false, null, SignInSettings.NONE, AllowedOrigins.parse(origins));
        PrintWriter out = spec.commandLine().getOut();
        Reloader reloader = new Reloader(project, debugger.inspect, out);
        ScriptSettings running = scripts.settings(debugger.of(project, false));
        try (TemporaryFolder data = new TemporaryFolder();
                MatchLogs logs = new MatchLogs();
                Host host = Host.start(
                        HostSettings.onLoopback(port, data.folder(), running, site), System::nanoTime, started -> {
                            reloader.load(started.registry());
                            return List.of(new DevRoutes(
                                    reloader::build,
                                    logs::of,
                                    started.matches(),
                                    new GameFiles(started.registry()),
                                    started.profiles()));
                        })) {
            String url = "http://127.0.0.1:" + host.httpPort();
            out.println("Cabinet is ready on " + url + " and UDP port " + host.udpPort());
            out.println("  Play and inspect   " + url + "/dev/");
            out.println("  As players see it  " + url + "/");
            out.println("  Scripts run on     " + host.scriptEngine());
            if (debugger.inspect) out.println("  To debug           " + debugger.howToAttach());
            out.flush();
            reloader.watch(host.registry());
        }
        return 0;
    }
}
