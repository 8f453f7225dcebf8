package cabinet.server.history;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.engine.Standing;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchVerdictTest {
    /** A line is a place, a name, and maybe a team and "quit". */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 Ada                                         | false | Ada     |
            1 Ada; 2 Bob                                  | false | Ada     |
            1 Ada; 1 Bob                                  | true  |         |
            1 Ada; 1 Bob; 3 Cy                            | false | Ada Bob |
            1 Ada - quit; 1 Bob; 3 Cy                     | false | Bob     |
            1 Ada - quit; 2 Bob                           | false | Ada     |
            1 Bot Blue; 1 Ada Blue; 2 Cy Red              | false | Ada Bot | 1 Blue 2 Red
            1 Ada Red; 1 Bob Blue                         | true  |         | 1 Red 1 Blue
            1 Ada Red; 1 Bob Blue; 3 Cy Green             | true  |         | 1 Red 1 Blue 3 Green
            1 Ada Red; 2 Bob Red; 3 Cy Blue; 4 Di Red quit | false | Ada     | 1 Red 2 Blue
            1 Ada Red; 2 Bob Blue; 3 Cy Red               | false | Ada     |
            """)
    void isReadOffTheStandings(String lines, boolean draw, String winners, String teams) {
        List<Standing> standings = Arrays.stream(lines.split("; ", -1))
                .map(MatchVerdictTest::standing)
                .toList();
        MatchVerdict verdict = MatchVerdict.of(standings);

        assertThat(verdict.draw()).isEqualTo(draw);
        assertThat(String.join(" ", verdict.winners(standings))).isEqualTo(Objects.toString(winners, ""));
        assertThat(verdict.teams().stream()
                        .map(team -> team.place() + " " + team.name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(Objects.toString(teams, ""));
    }

    private static Standing standing(String line) {
        String[] words = line.split(" ", -1);
        String team = words.length > 2 && !words[2].equals("-") ? words[2] : null;
        return new Standing(
                Integer.valueOf(words[0]), words[1], 0, words[1].equals("Bot"), team, null, words.length > 3, Map.of());
    }
}
