package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Option;
import cabinet.engine.Standing;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The bundled drawing game, played through clients alone. */
class SketchyTest extends OnBothEngines {
    private static final Path SKETCHY = Path.of("../../plugins/sketchy");
    private static final Option<String> WORDS = Option.of("words", "", Codec.text(4000), "");
    private static final int SECOND = 20;

    private TestMatch match;
    private TestClient screen;
    private TestClient ada;
    private TestClient bob;
    private TestClient cy;

    @AfterEach
    void close() {
        if (match != null) match.close();
    }

    @Test
    void thoseStillGuessingAndTheScreenGetTheSameBytesWhateverTheWord() {
        List<List<String>> seen = new ArrayList<>();
        List<List<String>> seenByTheGuesser = new ArrayList<>();
        for (String word : List.of("lemon", "tiger")) {
            beginDrawing(word);
            TestClient watcher = match.watch();
            match.step(3);
            watcher.follow(ada.player());
            ada.say("it is a " + word);
            bob.say("is it a " + word + "?")
                    .say(word + "s")
                    .say(word.toUpperCase(Locale.ROOT))
                    .say(word + " was easy");
            cy.say("house");
            match.step(10 * SECOND);
            assertThat(cy.chat()).containsExactly("Ada is drawing.", "Bob got it!", "Cy: house");
            seen.add(bytesOf(cy, screen, watcher));
            seenByTheGuesser.add(bytesOf(bob));
            match.close();
        }
        assertThat(seen.get(0)).hasSizeGreaterThan(30 * SECOND).isEqualTo(seen.get(1));
        assertThat(seenByTheGuesser.get(0)).isNotEqualTo(seenByTheGuesser.get(1));
    }

    @Test
    void guessesMatchAcrossCaseAccentsAndSpacing() {
        Map<String, String> guesses = Map.of(
                "Crème Brûlée",
                "cremebrulee",
                "Straße",
                " STRASSE! ",
                "ice-cream",
                "Ice\u00a0 Cream",
                "ISPARTA",
                "ısparta",
                "smørrebrød",
                "SMORREBROD",
                "ΚΑΦΈΣ",
                "καφες",
                "ネコ",
                "ﾈｺ");
        guesses.forEach((word, guess) -> {
            beginDrawing(word);
            bob.say(guess);
            match.step(3);
            assertThat(cy.chat()).as(word).endsWith("Bob got it!");
            match.close();
        });
    }

    @Test
    void aPastedListOfWordsIsOfferedEachOnce() {
        beginChoosing("\ufeff hot  dog ,\r\nHOTDOG;;\tcafe\u0301，猫\n");
        assertThat(ada.replica().me().orElseThrow().get("choices"))
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .containsExactlyInAnyOrder("hot dog", "café", "猫");
    }

    @Test
    void onlyTheArtistDrawsAndALongPictureIsNotSentAgain() {
        beginDrawing("lemon");
        draw(bob, 9999);
        for (int key = 0; key < 150; key++) draw(ada, key);
        int before = bytesSentTo(cy);
        draw(ada, 150);
        match.step(3);
        assertThat(pictureOf(screen)).hasSize(151);
        assertThat(before).isGreaterThan(15_000);
        assertThat(bytesSentTo(cy) - before).isLessThan(1_500);

        ada.session().controls().send("undo", Map.of());
        match.step(5);
        assertThat(pictureOf(cy)).hasSize(150);
    }

    @Test
    void everybodyDrawsInEachRoundAndTheQuickestGuesserWins() {
        beginChoosing("");
        List<Object> artists = new ArrayList<>();
        while (!match.hasEnded()) {
            TestClient artist = Stream.of(ada, bob, cy)
                    .filter(each -> each.replica().me().orElseThrow().has("choices"))
                    .findFirst()
                    .orElseThrow();
            artists.add(artist.player().name());
            artist.session().controls().send("choose", 1);
            match.step(3);
            for (TestClient guesser : List.of(cy, bob, ada)) {
                guesser.say((String) artist.replica().me().orElseThrow().get("known"));
                match.step(SECOND);
            }
            match.step(6 * SECOND);
        }
        assertThat(artists).containsExactly("Ada", "Bob", "Cy", "Ada", "Bob", "Cy");
        assertThat(match.standings()).extracting(Standing::name).containsExactly("Cy", "Bob", "Ada");
    }

    @Test
    void playGoesOnWhenTheArtistLeavesOrTheScreenSkipsAndEndsWithOnePlayer() {
        beginDrawing("lemon");
        ada.leave();
        match.step(6 * SECOND);
        assertThat(cy.chat()).endsWith("It was “lemon”.");
        bob.session().controls().send("choose", 0);
        match.step(3);
        screen.session().controls().send("skip", Map.of());
        match.step(6 * SECOND);
        assertThat(cy.replica().me().orElseThrow().has("choices")).isTrue();
        cy.leave();
        match.step(5);
        assertThat(match.hasEnded()).isTrue();
    }

    private void beginChoosing(String words) {
        match = open(SKETCHY, 1).inPrivateRoom().option(WORDS, words);
        screen = match.screen();
        ada = match.join("Ada");
        bob = match.join("Bob");
        cy = match.join("Cy");
        Stream.of(ada, bob, cy).forEach(each -> each.session().controls().send("ready", true));
        match.stepUntil(() -> !match.world().isWaiting(), 4 * SECOND).step(3);
    }

    private void beginDrawing(String word) {
        beginChoosing(word);
        ada.session().controls().send("choose", 0);
        match.step(3);
    }

    private void draw(TestClient artist, int key) {
        var points = Collections.nCopies(24, Map.of("x", key % 1000, "y", 5));
        artist.session()
                .controls()
                .send("draw", Map.of("key", key, "first", true, "colour", 0, "size", 0, "points", points));
        match.step();
    }

    private static List<?> pictureOf(TestClient client) {
        return (List<?>) client.replica().entity(0).orElseThrow().get("picture");
    }

    private static int bytesSentTo(TestClient client) {
        return client.packets().stream().mapToInt(packet -> packet.length).sum();
    }

    private static List<String> bytesOf(TestClient... clients) {
        return Stream.of(clients)
                .flatMap(client -> client.packets().stream())
                .map(HexFormat.of()::formatHex)
                .toList();
    }
}
