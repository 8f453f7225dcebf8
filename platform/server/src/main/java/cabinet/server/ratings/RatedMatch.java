package cabinet.server.ratings;

import cabinet.server.ratings.WengLin.Side;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a result says of the people who have a rating. Bots and clients without an identity are no part of it. */
public final class RatedMatch {
    /**
     * One seat's result.
     *
     * @param team null unless the result is one between teams, whose place this then is
     */
    public record Finisher(String player, @Nullable String team, int place, boolean quit) {}

    /** Behind every place that there is. */
    private static final int QUITTING = 1_000_000;

    private final List<List<Finisher>> sides;

    /** Somebody with several seats counts once, by the worst, so that no seat of their own helps them. */
    public RatedMatch(List<Finisher> seats) {
        Collection<Finisher> people = seats.stream()
                .collect(Collectors.toMap(
                        Finisher::player,
                        seat -> seat,
                        BinaryOperator.maxBy(Comparator.comparingInt(RatedMatch::ownPlace)),
                        LinkedHashMap::new))
                .values();
        this.sides = List.copyOf(people.stream()
                .collect(Collectors.groupingBy(
                        person -> Objects.requireNonNullElse(person.team, person.player),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    }

    /** Empty unless at least two sides have such people. */
    public List<String> players() {
        return sides.size() < 2
                ? List.of()
                : sides.stream()
                        .flatMap(List::stream)
                        .map(Finisher::player)
                        .sorted()
                        .toList();
    }

    /** Whoever quit has lost to all who stayed, whatever their team or a bot in their place went on to do. */
    public Map<String, Rating> after(Map<String, Rating> before) {
        int size = sides.stream().mapToInt(List::size).max().orElse(0);
        List<Side> asPlayed = sides.stream()
                .map(side -> new Side(
                        padded(side, size, before),
                        side.stream().mapToInt(RatedMatch::ownPlace).min().orElseThrow()))
                .toList();
        WengLin model = new WengLin(asPlayed);
        Map<String, Rating> after = new LinkedHashMap<>();
        for (int side = 0; side < sides.size(); side++) {
            List<Rating> stayed = model.after(side);
            for (int i = 0; i < sides.get(side).size(); i++) {
                Finisher person = sides.get(side).get(i);
                boolean sharesPlace = ownPlace(person) == asPlayed.get(side).place();
                after.put(person.player, (sharesPlace ? stayed : ifPlaced(asPlayed, side, ownPlace(person))).get(i));
            }
        }
        return after;
    }

    private static List<Rating> ifPlaced(List<Side> asPlayed, int side, int place) {
        List<Side> changed = new ArrayList<>(asPlayed);
        changed.set(side, new Side(asPlayed.get(side).members(), place));
        return new WengLin(changed).after(side);
    }

    /** The model adds up a team's skills, so the places that bots had are taken to be filled by the team's average. */
    private static List<Rating> padded(List<Finisher> side, int size, Map<String, Rating> before) {
        List<Rating> members = new ArrayList<>(side.stream()
                .map(person -> Objects.requireNonNull(before.get(person.player)))
                .toList());
        Rating average = new Rating(
                members.stream().collect(Collectors.averagingDouble(Rating::mu)),
                members.stream().collect(Collectors.averagingDouble(Rating::sigma)),
                0);
        while (members.size() < size) members.add(average);
        return members;
    }

    private static int ownPlace(Finisher person) {
        return person.place + (person.quit ? QUITTING : 0);
    }
}
