package cabinet.server.cli;

import cabinet.client.CabinetClient;
import cabinet.client.RandomPlayer;
import cabinet.server.host.Host;
import cabinet.server.host.HostSettings;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchStart;
import cabinet.server.modding.TemporaryFolder;
import cabinet.wire.Protocol;
import java.io.IOException;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "rehearse",
        description = "Plays and restarts a throwaway host, for Java to archive the classes that a start needs.",
        footer = "%nRun: java -XX:ArchiveClassesAtExit=cabinet.jsa -jar cabinet.jar rehearse")
final class RehearseCommand implements Callable<Integer> {
    private static final Duration PLAY = Duration.ofSeconds(1);

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (TemporaryFolder data = new TemporaryFolder()) {
            HostSettings settings = HostSettings.onLoopback(0, data.folder());

            try (Host host = Host.start(settings);
                    CabinetClient client = new CabinetClient(host.localUrl())) {
                for (GameVersion game : host.registry().gameVersions()) {
                    for (Protocol protocol : Protocol.values())
                        client.connect(
                                client.join(game.gameType(), "Rehearsal", protocol),
                                new RandomPlayer(new SplittableRandom()));
                }
                for (LiveMatch match : host.matches().all())
                    match.start(MatchStart.byDefault(match.gameVersion().info()));
                Thread.sleep(PLAY.toMillis());
            }
            try (Host host = Host.start(settings)) {
                Thread.sleep(PLAY.toMillis());
                for (LiveMatch match : host.matches().all()) match.caughtUp().join();
            }
        }
        return 0;
    }
}
