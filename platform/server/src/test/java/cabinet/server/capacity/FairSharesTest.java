package cabinet.server.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.capacity.FairShares.Claim;
import cabinet.server.capacity.FairShares.Shortage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class FairSharesTest {
    private final List<Claim> claims = new ArrayList<>();

    @Test
    void aHostIsFullWhenTheNextMatchWouldNotFit() {
        assertThat(fill(new Claim("race", null, 0.03))).isEqualTo(Shortage.CPU);
        assertThat(claims).hasSize(33);
    }

    @Test
    void eachGameTypeIsJudgedByItsOwnCost() {
        fill(new Claim("dear", null, 0.07));

        assertThat(new FairShares(claims).toOpen(new Claim("cheap", null, 0.01)))
                .isEmpty();
    }

    @Test
    void aSlowGameFillsTheHostForItselfAlone() {
        claims.addAll(Collections.nCopies(2, new Claim("slow", "school", 0.83)));

        assertThat(new FairShares(claims).toOpen(new Claim("slow", "home", 0.83)))
                .contains(Shortage.CPU);
        assertThat(new FairShares(claims).toOpen(new Claim("race", "school", 0.03)))
                .isEmpty();
    }

    @Test
    void twoGameTypesCannotEachFillTheHost() {
        fill(new Claim("race", null, 0.01));
        fill(new Claim("maze", null, 0.01));

        assertThat(claims.size()).isLessThanOrEqualTo(120);
    }

    @Property(tries = 50)
    void twoAddressesThatTakeAllTheyCanLeaveRoomForAThird(@ForAll @DoubleRange(max = 0.04) double load) {
        claims.clear();
        assertThat(fill(new Claim("race", "first", load))).isEqualTo(Shortage.SHARE);
        assertThat(fill(new Claim("race", "second", load))).isEqualTo(Shortage.SHARE);

        assertThat(new FairShares(claims).toOpen(new Claim("race", "third", load)))
                .isEmpty();
    }

    @Test
    void anAddressThatHasMostGetsNoMoreWhileOthersFillTheRest() {
        claims.addAll(Collections.nCopies(51, new Claim("race", "school", 0.01)));
        for (int home = 0; home < 25; home++) claims.add(new Claim("race", "home " + home, 0.01));

        assertThat(new FairShares(claims).toStart(new Claim("race", "school", 0.01)))
                .contains(Shortage.SHARE);
        assertThat(new FairShares(claims).toStart(new Claim("race", "home 1", 0.01)))
                .isEmpty();
    }

    /** Opens such matches until one is refused. */
    private Shortage fill(Claim claim) {
        while (new FairShares(claims).toOpen(claim).isEmpty()) claims.add(claim);
        return new FairShares(claims).toOpen(claim).orElseThrow();
    }
}
