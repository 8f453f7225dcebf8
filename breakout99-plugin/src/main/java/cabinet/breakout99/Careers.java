package cabinet.breakout99;

import static cabinet.api.Codec.choice;
import static cabinet.api.Codec.range;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Saved;
import cabinet.api.World;
import java.util.List;
import java.util.stream.Stream;

/** What a person has done in all their public matches, and the paddles that it unlocks. They differ only in looks. */
final class Careers {
    record Career(int bricks, int knockOuts, int wins) {}

    /** From the easiest to earn. */
    enum Look {
        CLASSIC(0),
        STRIPED(300),
        NEON(10),
        GOLDEN(1);

        private final int needs;

        Look(int needs) {
            this.needs = needs;
        }

        int progressOf(Career career) {
            return switch (this) {
                case CLASSIC -> 0;
                case STRIPED -> career.bricks;
                case NEON -> career.knockOuts;
                case GOLDEN -> career.wins;
            };
        }

        boolean isEarnedBy(Career career) {
            return progressOf(career) >= needs;
        }
    }

    record Goal(Look look, int has, int needs) {}

    /** A look by its name, or the best that there is. */
    enum Wish {
        BEST,
        CLASSIC,
        STRIPED,
        NEON,
        GOLDEN
    }

    private static final int MOST = 1_000_000_000;

    static final Saved<Career> CAREER = Saved.of(
            "career", Codec.of(Career.class, range(0, MOST), range(0, MOST), range(0, MOST)), new Career(0, 0, 0));
    static final Option<Wish> WANTED = Option.of("paddle", "Paddle, if unlocked", choice(Wish.class), Wish.BEST);

    /** Only on those whose paddle is not the classic one. */
    static final Component<Look> LOOK = Component.of("look", choice(Look.class));

    /** The easiest paddle that is still to be earned, on a person who has their place in a public match. */
    static final Component<Goal> GOAL =
            Component.of("goal", Codec.of(Goal.class, LOOK.codec(), range(0, 300), range(0, 300)));

    static final Event<Look> UNLOCKED = Event.of("unlocked", LOOK.codec());

    private Careers() {}

    /** Whoever asks for a paddle that they have not earned gets the best that they have. */
    static void equip(World world, Player player) {
        List<Look> earned = earnedBy(player.saved(CAREER));
        Look look = earned.stream()
                .filter(each -> each.name().equals(player.option(WANTED).name()))
                .findFirst()
                .orElse(earned.get(earned.size() - 1));
        if (look != Look.CLASSIC) player.set(LOOK, look);
    }

    /** Once for each player, as they get their place. */
    static void credit(World world, Player player) {
        if (world.isPrivate() || player.identity().isEmpty()) return;
        Career before = player.saved(CAREER);
        Standings.Tally tally = player.get(Standings.TALLY);
        Career after = new Career(
                Math.min(MOST, before.bricks + tally.bricks()),
                Math.min(MOST, before.knockOuts + tally.knockOuts()),
                Math.min(MOST, before.wins + (player.get(Standings.PLACE) == 1 ? 1 : 0)));
        player.setSaved(CAREER, after);
        for (Look look : earnedBy(after)) {
            if (!look.isEarnedBy(before)) player.emit(UNLOCKED, look);
        }
        Stream.of(Look.values())
                .filter(look -> !look.isEarnedBy(after))
                .findFirst()
                .ifPresent(look -> player.set(GOAL, new Goal(look, look.progressOf(after), look.needs)));
    }

    private static List<Look> earnedBy(Career career) {
        return Stream.of(Look.values()).filter(look -> look.isEarnedBy(career)).toList();
    }
}
