package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Saved;
import cabinet.client.Happening;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The bundled arena shooter, played through clients alone. */
class SparkfieldTest extends OnBothEngines {
    private static final Path SPARKFIELD = Path.of("../../plugins/sparkfield");
    private static final int HEADINGS = 1024;

    @Test
    void coinsAndTheBestAreSavedAndBuyOnlyWhatTheyCover() {
        try (TestMatch match = open(SPARKFIELD, 1)) {
            Saved<Object> coins = match.savedField("coins");
            TestClient ada = match.withSaved("Ada", coins, 30).join("Ada");
            match.join("Bob");
            match.start();
            ada.session().controls().send("wear", 3);
            ada.session().controls().send("wear", 2);
            ada.session().controls().send("wear", 0);
            ada.session().controls().send("wear", 2);
            match.step(5);
            assertThat(own(ada, "skin")).isEqualTo(2);
            assertThat(ada.player().saved(coins)).isEqualTo(5);

            for (int tick = 0;
                    tick < 600 && field(own(ada, "purse"), "coins") + field(own(ada, "purse"), "unbanked") == 5;
                    tick++) {
                steer(ada, nearestCoin(ada));
                match.step();
            }
            int score = (Integer) own(ada, "score");
            ada.leave();
            match.step(3);
            assertThat(match.takeStays())
                    .singleElement()
                    .satisfies(stay -> assertThat(stay.statistics().get("Score"))
                            .isBetween(score, score + 2)
                            .isPositive());

            TestClient again = match.join("Ada");
            match.step(5);
            assertThat(field(own(again, "purse"), "coins")).isEqualTo(6);
            assertThat(field(own(again, "purse"), "best")).isGreaterThanOrEqualTo(score);
            assertThat(own(again, "skin")).isEqualTo(2);
        }
    }

    @Test
    void aHunterWrecksAShipWhichComesBack() {
        try (TestMatch match = open(SPARKFIELD, 2)) {
            TestClient ada = match.join("Ada");
            TestClient bob = match.join("Bob");
            match.start().step(5);
            ada.session().controls().hold("fire", Map.of("laser", true, "rocket", true));
            for (int tick = 0; tick < 1500 && !own(bob, "hull").equals(0); tick++) {
                steer(ada, own(bob, "at"));
                match.step();
            }
            assertThat(bob.events()).extracting(Happening::name).contains("beam", "wrecked");
            assertThat(ada.events()).extracting(Happening::name).contains("blast");
            match.step(80);
            assertThat(own(bob, "hull")).isEqualTo(100);
            assertThat(((List<?>) bob.replica().entity(0).orElseThrow().get("top")))
                    .first()
                    .satisfies(leader -> assertThat(field(leader, "id"))
                            .isEqualTo(ada.player().id()));
        }
    }

    private static Object nearestCoin(TestClient client) {
        Object at = own(client, "at");
        return client.replica().with("spark").stream()
                .map(entity -> entity.get("spark"))
                .filter(spark -> ((Map<?, ?>) spark).get("kind").equals("coin"))
                .min(Comparator.comparingDouble(
                        coin -> Math.hypot(field(coin, "x") - field(at, "x"), field(coin, "y") - field(at, "y"))))
                .orElse(at);
    }

    private static void steer(TestClient client, Object goal) {
        Object at = own(client, "at");
        double turns = Math.atan2(field(goal, "y") - field(at, "y"), field(goal, "x") - field(at, "x")) / (2 * Math.PI);
        int heading = Math.floorMod(Math.round(turns * HEADINGS), HEADINGS);
        client.session().controls().hold("move", Optional.of(heading));
        client.session().controls().hold("aim", heading);
    }

    private static Object own(TestClient client, String component) {
        return client.replica().me().orElseThrow().get(component);
    }

    private static int field(Object record, String name) {
        return (Integer) ((Map<?, ?>) record).get(name);
    }
}
