package cabinet.server.history;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.engine.Standing;
import cabinet.server.identity.Guest;
import cabinet.server.match.MatchReport;
import cabinet.wire.Outcome;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LeaderboardCreditTest {
    @Test
    void nobodyBeatsTheirOwnSeats() {
        assertThat(credits(600, "1 ada", "2 ada quit", "2 ada quit", "4 ada")).containsOnly(credit("ada", 0, 0));
    }

    @Test
    void ownSeatsTakeNothingFromARealWin() {
        assertThat(credits(600, "1 ada", "2 ada quit", "3 bot")).containsOnly(credit("ada", 1, 1));
    }

    @Test
    void whoQuitEarnsNothingWhereverTheyWereRanked() {
        assertThat(credits(600, "1 ada quit", "1 cy", "2 bot", "2 bot"))
                .containsOnly(credit("ada", 0, 0), credit("cy", 1, 2));
    }

    @Test
    void whoQuitAndCameBackCountsByTheSeatTheyKept() {
        assertThat(credits(600, "1 ada quit", "1 ada", "2 bot")).containsOnly(credit("ada", 1, 1));
    }

    @Test
    void aMatchThatEveryoneElseLeftAtOnceIsNoWin() {
        assertThat(credits(3, "1 ada", "2 bo quit", "2 cy quit")).contains(credit("ada", 0, 0));
    }

    @Test
    void quittingALostMatchDeniesNobodyTheWin() {
        assertThat(credits(30, "1 ada", "2 bo quit")).contains(credit("ada", 1, 1));
    }

    @Test
    void aRankedForfeitIsAWinHoweverEarly() {
        assertThat(credits(true, 3, "1 ada", "2 bo quit")).contains(credit("ada", 1, 1));
    }

    private static Map.Entry<String, LeaderboardCredit> credit(String name, int wins, long beaten) {
        return Map.entry(name, new LeaderboardCredit(name, wins, beaten));
    }

    private static Map<String, LeaderboardCredit> credits(int seconds, String... lines) {
        return credits(false, seconds, lines);
    }

    /** A line is a place, an identity or "bot", and "quit" for one who was gone at the end. */
    private static Map<String, LeaderboardCredit> credits(boolean ranked, int seconds, String... lines) {
        List<Standing> standings = new ArrayList<>();
        Map<Integer, Guest> people = new HashMap<>();
        for (int player = 0; player < lines.length; player++) {
            String[] words = lines[player].split(" ", -1);
            boolean bot = words[1].equals("bot");
            standings.add(new Standing(
                    Integer.valueOf(words[0]), words[1], player, bot, null, null, words.length > 2, Map.of()));
            if (!bot) people.put(player, new Guest(words[1], words[1], InetAddress.getLoopbackAddress(), null));
        }
        var ending = new MatchReport.Ending(Reports.NOON.plusSeconds(seconds), Outcome.FINISHED, null);
        var report = new MatchReport(
                "m",
                Reports.gameVersion("race", "1.0.0"),
                null,
                ranked,
                0,
                Map.of(),
                Reports.NOON,
                standings,
                people,
                ending,
                null);
        return LeaderboardCredit.allOf(MatchRecord.of(report, "node"));
    }
}
