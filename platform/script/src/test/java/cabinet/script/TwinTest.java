package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cabinet.api.Player;
import cabinet.script.frame.FrameJson;
import cabinet.testkit.Network;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import cabinet.testseed.TestSeed;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;

/** The engine's world and a script's must not drift apart. */
class TwinTest extends OnBothEngines {
    private static final int TICKS = 150;

    @Test
    void theSameGameInJavaAndInJavaScriptSendsTheSamePackets() {
        long seed = TestSeed.VALUE;
        try (TestMatch java = TestMatch.of(new Twin(), seed);
                TestMatch script = open(Path.of("src/test/resources/twin"), seed)) {
            List<String> expected = play(java, seed);

            assertThat(play(script, seed)).containsExactlyElementsOf(expected).hasSizeGreaterThan(TICKS);
            assertThat(script.standings()).isEqualTo(java.standings());
        }
    }

    @Test
    void theTestKitInJavaScriptHasWaitingRulesScreensChatAndRewinds() throws Exception {
        assumeTrue(engine == ScriptSettings.RunsOn.NODE);
        Process node = runWithTheKit("party-by-hand.js", "");
        String output = new String(node.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(node.waitFor()).as(output).isZero();
    }

    @Test
    void theTestKitInJavaScriptPlaysAsTheOneInJavaDoes() throws Exception {
        assumeTrue(engine == ScriptSettings.RunsOn.NODE);
        int seed = (int) TestSeed.VALUE;
        Process node = runWithTheKit("by-hand.js", Integer.toString(seed));

        try (TestMatch match = TestMatch.of(new Twin(), seed)) {
            List<TestClient> people = Stream.of("Ada", "Bob", "Cy")
                    .map(name -> match.join(name, Map.of("handicap", name.length())))
                    .toList();
            TestClient ada = people.get(0);
            match.option(Twin.PLENTY, 90).startWithBots();
            ada.hold(Twin.GOAL, new Twin.Point(7, 190.1)).send(Twin.DROP, 0.3);
            match.step(20);
            people.get(1).drop();
            people.get(2).leave();
            match.step(20).join("Cy");
            match.joinTeam("Di", 2);
            match.step(20);

            Map<String, Object> expected = Map.of(
                    "standings", match.standings(), "heard", ada.heard(Twin.ATE), "rotted", ada.heard(Twin.ROTTED));
            String printed = new String(node.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(node.waitFor()).as(printed).isZero();
            assertThat((Object) FrameJson.MAPPER.readTree(printed)).isEqualTo(FrameJson.MAPPER.valueToTree(expected));
        }
    }

    /** People come, go and act at random, over a bad network. Returns every packet that they and a spectator were sent. */
    private static List<String> play(TestMatch match, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<TestClient> all = new ArrayList<>(List.of(match.watch(), match.join("Gone")));
        all.get(1).leave();
        List<TestClient> seated = new ArrayList<>();
        for (String name : List.of("Ada", "Bob", "Cy")) seated.add(match.join(name, Map.of("handicap", name.length())));
        all.addAll(seated);
        match.option(Twin.PLENTY, 90).network(new Network(0.1, 0.05, 1, 2)).startWithBots();
        for (int tick = 0; tick < TICKS; tick++) {
            int seat = random.nextInt(seated.size());
            TestClient client = seated.get(seat);
            List<Player> players = match.world().players();
            switch (random.nextInt(16)) {
                case 0 -> client.drop();
                case 1, 2, 3 -> client.rejoin();
                case 4 -> {
                    client.leave();
                    seated.set(seat, match.join(client.player().name()));
                    all.add(seated.get(seat));
                }
                case 5, 6 -> client.send(Twin.AIM, players.get(random.nextInt(players.size())));
                case 7, 8 -> client.send(Twin.DROP, random.nextDouble());
                default -> client.hold(Twin.GOAL, new Twin.Point(random.nextInt(201), random.nextDouble(200)));
            }
            match.step();
        }
        return all.stream()
                .flatMap(client -> client.packets().stream())
                .map(HexFormat.of()::formatHex)
                .toList();
    }

    private Process runWithTheKit(String script, String argument) throws IOException {
        PathUtils.copyDirectory(Path.of("src/test/resources/twin"), folder);
        PathUtils.copyDirectory(
                Path.of("src/main/resources/cabinet/script/runtime"),
                Files.createDirectories(folder.resolve("node_modules/cabinet")));
        write(folder.resolve("package.json"), "{\"type\": \"module\"}");
        return new ProcessBuilder("node", script, argument)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }
}
