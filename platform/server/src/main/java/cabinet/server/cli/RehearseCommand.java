package cabinet.server.cli;

import cabinet.client.CabinetClient;
import cabinet.client.RandomPlayer;
import cabinet.script.ScriptSettings;
import cabinet.script.interpreter.InterpreterRunner;
import cabinet.server.admin.AdminToken;
import cabinet.server.host.Host;
import cabinet.server.host.HostSettings;
import cabinet.server.host.SiteSettings;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.modding.TemporaryFolder;
import cabinet.wire.Admission;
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
            HostSettings settings =
                    HostSettings.onLoopback(0, data.folder(), ScriptSettings.DEFAULT, SiteSettings.NONE);
            try (Host host = Host.start(settings);
                    CabinetClient client = new CabinetClient(
                            host.localUrl(), AdminToken.read(data.folder().resolve(AdminToken.FILE)))) {
                for (GameVersion game : host.registry().gameVersions()) fill(game, client);
                Thread.sleep(PLAY.toMillis());
            }
            try (Host host = Host.start(settings)) {
                Thread.sleep(PLAY.toMillis());
                for (LiveMatch match : host.matches().all()) match.caughtUp().join();
            }
        }
        InterpreterRunner.rehearse();
        return 0;
    }

    /** A full match starts at once. */
    private static void fill(GameVersion game, CabinetClient client) throws IOException {
        for (int seat = 0; seat < game.info().maxPlayers(); seat++) {
            Admission admission = client.join(
                    game.gameType(), "Player " + seat, seat == 0 ? Protocol.WEBSOCKET : Protocol.SEALED_UDP);
            client.connect(admission, new RandomPlayer(new SplittableRandom(seat)));
        }
    }
}
