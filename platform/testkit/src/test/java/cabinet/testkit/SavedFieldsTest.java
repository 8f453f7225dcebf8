package cabinet.testkit;

import static cabinet.api.Codec.list;
import static cabinet.api.Codec.optional;
import static cabinet.api.Codec.range;
import static cabinet.api.Codec.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import cabinet.api.GameType;
import cabinet.api.Player;
import cabinet.api.Saved;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.PackageFiles;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.rules.Game;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SavedFieldsTest {
    record Purse(int coins, int gems) {}

    private static final Saved<Integer> COINS = Saved.of("coins", range(0, 999), 5);
    private static final Saved<Purse> PURSE =
            Saved.of("purse", Codec.of(Purse.class, range(0, 99), range(0, 99)), new Purse(0, 7));
    private static final Saved<List<String>> SKINS = Saved.of("skins", list(3, text(9)), List.of());

    private static final GameType GAME = rules -> {
        rules.named("saving", "Saving").players(1, 4).saves(COINS).saves(PURSE).saves(SKINS);
        rules.onJoin((world, player) -> player.setSaved(COINS, player.saved(COINS) + (world.isPrivate() ? 0 : 1)));
        rules.bots(random -> (world, me, controls) -> {}).life().botsFillTo(3).joinsMidMatch();
    };

    @Test
    void aPersonHasTheirOwnValuesBeforeTheJoinAndABotTheInitialOnes() {
        TestMatch match = TestMatch.of(GAME, 1).withSaved("Ada", COINS, 40);
        TestClient ada = match.join("Ada");
        match.startWithBots();

        assertThat(match.world().players())
                .extracting(player -> player.saved(COINS))
                .containsExactly(41, 6, 6);
        assertThat(match.world().players())
                .extracting(Player::identity)
                .containsExactly(Optional.of("Ada"), Optional.empty(), Optional.empty());
        ada.leave();
        assertThat(match.join("Ada").player().saved(match.savedField("coins"))).isEqualTo(42);
    }

    @Test
    void theRulesCanTellAPrivateRoom() {
        TestMatch match = TestMatch.of(GAME, 1).inPrivateRoom();
        TestClient ada = match.join("Ada");
        match.start();

        assertThat(ada.player().saved(COINS)).isEqualTo(5);
    }

    @Test
    void aValueIsCheckedAndCopiedAsItIsSet() {
        TestMatch match = TestMatch.of(GAME, 1);
        Player ada = match.join("Ada").player();
        List<String> skins = new ArrayList<>(List.of("red"));

        ada.setSaved(SKINS, skins);
        skins.add("blue");

        assertThat(ada.saved(SKINS)).containsExactly("red");
        assertThatThrownBy(() -> ada.setSaved(COINS, 1000)).hasMessage("coins: 1000 is outside 0 to 999");
        assertThatThrownBy(() -> ada.saved(Saved.of("gold", range(0, 9), 0)))
                .hasMessageContaining("\"gold\" is not declared by rules.saves");
    }

    @Test
    void aRecordGainsAMemberAndKeepsOneThatThisVersionLacks() throws IOException {
        Match match = new Match(Game.define(GAME, PackageFiles.beside(getClass()), new Resources()), 1, () -> 0, 0);
        match.load("ada", new ObjectMapper().readTree("{\"purse\": {\"coins\": 3, \"pearls\": 2}, \"hats\": [1]}"));
        match.admit(new Entrant("Ada", Map.of(), "ada", null, false, null));
        match.start(Map.of(), false, Occasion.PRIVATE);
        Player ada = match.world().players().get(0);
        assertThat(ada.saved(PURSE)).isEqualTo(new Purse(3, 7));

        ada.setSaved(PURSE, new Purse(4, 7));

        List<String> stored = new ArrayList<>();
        match.takeSavedChanges((identity, changes) -> stored.add(identity + changes));
        assertThat(stored).containsExactly("ada{\"purse\":{\"coins\":4,\"pearls\":2,\"gems\":7}}");
    }

    @Test
    void whatCannotOutliveAMatchOrIsTooLargeIsRefused() {
        Stream.of(Saved.of("friend", optional(Codec.player()), Optional.empty()), Saved.of("diary", text(20_000), ""))
                .forEach(field -> assertThatThrownBy(() -> TestMatch.of(rules -> rules.saves(field), 1))
                        .hasMessageMatching(".*(cannot hold a grid, an entity, a player|the most is 16384).*"));
    }

    @Test
    void aPartyStaysOnItsTeamAndBotsEvenTheSides() {
        GameType teams = rules -> rules.named("teams", "Teams")
                .players(2, 8)
                .teams("Red", "Blue")
                .bots(random -> (world, me, controls) -> {})
                .life()
                .botsFillTo(2);
        Match match = new Match(Game.define(teams, PackageFiles.beside(getClass()), new Resources()), 1, () -> 0, 0);
        match.admit(new Entrant("Alone", Map.of()));
        for (int i = 0; i < 3; i++) match.admit(new Entrant("Friend", Map.of(), null, 0, true, null));

        match.start(Map.of(), true, Occasion.PUBLIC);

        assertThat(match.world().players())
                .extracting(player -> player.name() + player.team())
                .containsExactly("Alone1", "Friend0", "Friend0", "Friend0", "Bot 11", "Bot 21");
    }
}
