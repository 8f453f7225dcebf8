package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Audience;
import cabinet.api.GameType;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChatTest {
    private static final GameType TALK = rules -> rules.named("talk", "Talk")
            .players(1, 8)
            .teams("Red", "Blue")
            .ticksPerSecond(10)
            .chat(Audience.EVERYONE, Audience.TEAM)
            .onChat((world, speaker, text) -> text.equals("psst") ? Optional.of(List.of()) : Optional.empty());

    private final TestMatch match = TestMatch.of(TALK, 1);
    private final TestClient ada = match.joinTeam("Ada", 0);
    private final TestClient bob = match.joinTeam("Bob", 1);
    private final TestClient cy = match.joinTeam("Cy", 0);
    private final TestClient watcher = match.watch();

    @AfterEach
    void close() {
        match.close();
    }

    @Test
    void aLineReachesItsAudienceAloneAlsoBeforeTheStart() {
        match.step(3);
        ada.say("hello");
        match.step(3).start();
        ada.sayToTeam("left flank").say("psst");
        watcher.follow(ada.player());
        match.step(3);
        assertThat(ada.chat()).containsExactly("Ada: hello", "Ada: left flank", "Ada: psst");
        assertThat(cy.chat()).containsExactly("Ada: hello", "Ada: left flank");
        assertThat(bob.chat()).containsExactly("Ada: hello");
        assertThat(watcher.chat()).containsExactly("Ada: hello");
    }

    @Test
    void whoeverComesBackIsSentTheRecentLinesThatWereForThem() {
        match.start();
        bob.drop();
        for (int line = 1; line <= 40; line++) {
            ada.say("line " + line);
            cy.sayToTeam("secret");
            match.step(10);
        }
        bob.rejoin();
        match.step(10);
        assertThat(bob.chat()).hasSize(30).startsWith("Ada: line 11").endsWith("Ada: line 40");
    }

    @Test
    void aLongLineIsCutAndArrivesOnceThoughANewConnectionIsSentItAgain() {
        ada.say("😀".repeat(700));
        match.step(5);
        bob.rejoin();
        match.step(5);
        assertThat(bob.chat()).containsExactly("Ada: " + "😀".repeat(160));
        assertThat(bob.events()).hasSize(1);
    }

    @Test
    void aGreetingReachesANewcomerOnceAndAReplyFollowsItsLine() {
        GameType polite = rules -> rules.named("polite", "Polite")
                .players(1, 2)
                .chat(Audience.EVERYONE)
                .onArrive((world, player) -> player.tell("Welcome"))
                .onChat((world, speaker, text) -> {
                    world.say("Quite so");
                    return Optional.empty();
                });
        try (TestMatch other = TestMatch.of(polite, 1)) {
            TestClient di = other.join("Di").say("hello");
            other.step(5);
            assertThat(di.chat()).containsExactly("Welcome", "Di: hello", "Quite so");
            assertThat(di.events()).hasSize(3);
        }
    }

    @Test
    void aFloodIsCutAndItsSenderTold() {
        match.start();
        for (int line = 1; line <= 8; line++) ada.say("line " + line);
        match.step(5);
        assertThat(bob.chat()).hasSize(5);
        assertThat(ada.chat()).anyMatch(line -> line.contains("too fast"));
        match.step(10);
        ada.say("sorry");
        match.step(3);
        assertThat(bob.chat()).endsWith("Ada: sorry");
    }

    @Test
    void aLineIsOneLineOfBoundedLength() {
        match.start();
        ada.say("a\nb\u202Ec").say(" \t ").say("x".repeat(600));
        match.step(3);
        assertThat(bob.chat()).containsExactly("Ada: a b c", "Ada: " + "x".repeat(160));
    }
}
