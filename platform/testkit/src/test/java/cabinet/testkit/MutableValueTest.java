package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Input;
import cabinet.api.Priority;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What a game changes in place reaches clients. */
class MutableValueTest {
    private static final Codec<Integer> DIGIT = Codec.range(0, 9);
    private static final Codec<List<Integer>> DIGITS = Codec.list(3, DIGIT);
    private static final Codec<int[]> ARRAY = DIGITS.map(
            list -> list.stream().mapToInt(Integer::intValue).toArray(),
            array -> Arrays.stream(array).boxed().toList());
    private static final Component<List<Integer>> CARDS = Component.of("cards", DIGITS);

    record Hand(int bet, List<Integer> cards) {}

    @Test
    void aListThatIsChangedAndSetAgainIsSent() {
        TestMatch match = sending(CARDS);
        TestClient ada = match.join("Ada");
        match.start().world().set(CARDS, new ArrayList<>(List.of(1)));
        match.step(3);
        List<Integer> cards = match.world().get(CARDS);
        cards.add(2);
        match.world().set(CARDS, cards);
        match.step(3);
        assertThat(ada.sees(CARDS)).contains(List.of(1, 2));
    }

    @Test
    void aListThatTheGameKeepsIsFollowedWhereverItLies() {
        follows(DIGITS, list -> list);
        follows(DIGITS, Collections::unmodifiableList);
        follows(Codec.optional(DIGITS), Optional::of);
        follows(Codec.list(1, DIGITS), List::of);
        follows(Codec.of(Hand.class, DIGIT, DIGITS), list -> new Hand(0, list));
        follows(DIGITS.map(list -> new Hand(0, list), Hand::cards), list -> new Hand(0, list));
    }

    @Test
    void aListIsFollowedEvenIfItEqualledTheValueThatItReplaced() {
        TestMatch match = sending(CARDS);
        TestClient ada = match.join("Ada");
        match.start().world().set(CARDS, List.of());
        List<Integer> kept = new ArrayList<>();
        match.step(3).world().set(CARDS, kept);
        kept.add(4);
        match.step(3);
        assertThat(ada.sees(CARDS)).contains(List.of(4));
    }

    @Test
    void aMappedArrayOrObjectIsFollowed() {
        Component<int[]> row = Component.of("row", ARRAY);
        Component<AtomicInteger> count = Component.of("count", DIGIT.map(AtomicInteger::new, AtomicInteger::get));
        TestMatch match = sending(row, count);
        TestClient ada = match.join("Ada");
        match.start().world().set(row, new int[2]).set(count, new AtomicInteger());
        match.step(3);
        match.world().get(row)[1] = 7;
        match.world().get(count).set(8);
        match.step(3);
        assertThat(ada.sees(row).orElseThrow()).containsExactly(0, 7);
        assertThat(ada.sees(count).orElseThrow()).hasValue(8);
    }

    @Test
    void aListThatOutgrowsItsCodecInPlaceIsNamed() {
        TestMatch match = sending(CARDS);
        match.start().world().set(CARDS, new ArrayList<>(List.of(1, 2, 3)));
        match.step().world().get(CARDS).add(4);
        assertThatThrownBy(match::step).hasMessage("cards: 4 elements are more than 3");
    }

    @Test
    void onlyAMutableValueThatIsStillThereIsEncodedAgain() {
        AtomicInteger encodings = new AtomicInteger();
        Component<Hand> hand = Component.of("hand", DIGITS.map(list -> new Hand(0, list), value -> {
            encodings.incrementAndGet();
            return value.cards();
        }));
        TestMatch match = sending(hand).start();
        match.world().set(hand, new Hand(0, List.of(1, 2, 3).stream().toList()));
        match.step(5);
        assertThat(encodings).hasValue(1);

        Entity holder = match.world().spawn().set(hand, new Hand(0, new ArrayList<>()));
        match.step(5);
        holder.despawn();
        match.step(5);
        assertThat(encodings).hasValue(1 + 5);
    }

    @Test
    void playersDoNotShareAnInputsMutableInitialValue() {
        Input<int[]> keys = Input.of("keys", ARRAY, new int[1]);
        TestMatch match = Games.match(rules -> rules.accepts(keys));
        TestClient ada = match.join("Ada");
        TestClient bo = match.join("Bo");
        ada.player().input(keys)[0] = 5;
        assertThat(bo.player().input(keys)).containsExactly(0);
        assertThat(keys.initial()).containsExactly(0);
    }

    private static <T> void follows(Codec<T> codec, Function<List<Integer>, T> around) {
        Component<T> component = Component.of("value", codec);
        TestMatch match = sending(component);
        TestClient ada = match.join("Ada");
        List<Integer> kept = new ArrayList<>(List.of(1));
        match.start().world().set(component, around.apply(kept));
        match.step(3);
        kept.add(2);
        match.step(3);
        assertThat(ada.sees(component)).contains(around.apply(List.of(1, 2)));
    }

    private static TestMatch sending(Component<?>... components) {
        return Games.match(rules -> rules.system("send").sends(Priority.HIGH, components));
    }
}
