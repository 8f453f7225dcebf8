package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.engine.PackageFiles;
import cabinet.testkit.TestMatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Snowfort's map, as people edit and save it. */
class SnowfortMapTest extends OnBothEngines {
    private static final Path SNOWFORT = Path.of("../../plugins/snowfort");

    private final String map;

    SnowfortMapTest() throws IOException {
        map = Files.readString(SNOWFORT.resolve("map.txt"));
    }

    @Test
    void theMapIsTheSameHoweverItWasSaved() {
        String untidy = "\uFEFF\r\n" + map.replace("\n", " \t\r\n") + "\r\n\r\n";
        assertThat(play(untidy.getBytes(UTF_8))).isEqualTo(play(map.getBytes(UTF_8)));
    }

    @Test
    void aWrongMapIsRefusedWithItsLineCauseAndFix() {
        refused("map.txt:15: \"f\" in column 5 is no tile; use . F ~ T O #", "\n" + map.replace('F', 'f'));
        refused("map.txt:14: the row has 25 tiles; give it 24", map.replace("F", "F."));
        refused("map.txt:29: the map has 29 rows; give it 28", map + "T".repeat(24));
        refused("map.txt:27: the map has 27 rows; give it 28", map.substring(25));
        refused("map.txt:1: the map has 0 rows", "");
        refused("map.txt:14: the field's edge is open in column 1", map.replace("T...F", "#...F"));
        refused("map.txt has no flag; mark its place with F", map.replace('F', '.'));
        refused("map.txt:14: there is a second flag in column 6", map.replace("F.", "FF"));
        refused("map.txt:14: the team has no room to start", map.replace("T...F", "T.O.F"));
        refused("map.txt has no way from one flag to the other", map.replaceAll("(?m).$", "O"));
        assertThatThrownBy(() -> play(map.getBytes(UTF_16))).hasMessageContaining("map.txt is not UTF-8");
    }

    private void refused(String message, String drawing) {
        assertThatThrownBy(() -> play(drawing.getBytes(UTF_8))).hasMessageContaining(message);
    }

    private String play(byte[] drawing) {
        PackageFiles files = path -> path.equals("map.txt")
                ? Optional.of(drawing)
                : PackageFiles.in(SNOWFORT).read(path);
        try (TestMatch match = new TestMatch(games.load(SNOWFORT).get(0), files, 1, 0)) {
            return match.startWithBots().step(5).stateHash();
        }
    }
}
