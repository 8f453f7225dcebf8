package cabinet.server.modding;

import cabinet.server.host.Host;
import cabinet.server.host.HostSettings;
import cabinet.server.routes.DevRoutes;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cabinet dev}. It listens on loopback alone, because its inspector shows everything to whoever asks. */
@Command(name = "dev", description = "Serves a game for its author: it reloads on save, and has an inspector.")
public final class DevCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A folder with plugin.properties, a Maven project, or a built jar.")
    Path folder;

    @Option(names = "--port", paramLabel = "PORT", description = "8080 by default, 0 for any free one.")
    int port = 8080;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Project project = Project.at(folder);
        if (port < 0 || port > 0xFFFF) throw new IllegalArgumentException("--port takes 0 to 65535, not " + port);
        PrintWriter out = spec.commandLine().getOut();
        Reloader reloader = new Reloader(project, out);
        try (TemporaryFolder data = new TemporaryFolder();
                Host host = Host.start(HostSettings.onLoopback(port, data.folder()), System::nanoTime, started -> {
                    reloader.load(started.registry());
                    return List.of(new DevRoutes(reloader::build, started.matches()));
                })) {
            String url = "http://127.0.0.1:" + host.httpPort();
            out.println("Cabinet is ready on " + url + " and UDP port " + host.udpPort());
            out.println("  Play and inspect   " + url + "/dev/");
            out.println("  As players see it  " + url + "/");
            out.flush();
            reloader.watch(host.registry());
        }
        return 0;
    }
}
