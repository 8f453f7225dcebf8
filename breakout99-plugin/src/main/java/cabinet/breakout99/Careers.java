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
        CLASSIC(new Career(0, 0, 0)),
        STRIPED(new Career(300, 0, 0)),
        NEON(new Career(0, 10, 0)),
        GOLDEN(new Career(0, 0, 1));

        @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
        private final Career needs;

        Look(Career needs) {
            this.needs = needs;
        }

        boolean isEarnedBy(Career career) {
            return career.bricks >= needs.bricks && career.knockOuts >= needs.knockOuts && career.wins >= needs.wins;
        }
    }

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
    }

    private static List<Look> earnedBy(Career career) {
        return Stream.of(Look.values()).filter(look -> look.isEarnedBy(career)).toList();
    }
}
