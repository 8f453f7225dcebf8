package cabinet.breakout99;

import static cabinet.api.Audience.OWNER;
import static cabinet.api.Audience.TARGETERS;
import static cabinet.api.Priority.HIGH;
import static cabinet.api.Priority.LOW;
import static cabinet.api.Priority.MEDIUM;

import cabinet.api.GameType;
import cabinet.api.Leader;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.World;
import java.time.Duration;
import org.pf4j.Extension;

/** The whole game at a glance. Each part of the rules is a class that owns its components and its system. */
@Extension
public final class Breakout99 implements GameType {
    static final int MAX_PLAYERS = 99;

    /** Paddles are the only thing that changes every tick, so this halves most of the traffic. */
    private static final Priority EVERY_OTHER_TICK = new Priority(2);

    @Override
    public void define(Rules rules) {
        rules.named("breakout99", "Breakout 99")
                .players(2, MAX_PLAYERS)
                .ticksPerSecond(Ticks.SECOND)
                .view("view/view.js")
                .picture("view/picture.svg")
                .howToPlay(
                        "Drop a ball, lose a life. Last one standing wins.",
                        "Move with the mouse, a finger or the arrow keys.",
                        "Aim into the gaps: 5 bricks in one go earn a power-up, 10 a stronger one.",
                        "Fire it with a click, a tap or Space. Attacks go to your target.",
                        "Under attack? Hit 3 bricks in one go to cancel it.",
                        "A cleared wall earns a life. Knock-outs earn badges, for longer attacks.",
                        "Public matches unlock paddles: striped for 300 bricks, neon for 10 knock-outs, golden for a win.");
        rules.roomOption(Lives.AT_START).roomOption(Lives.ENDLESS);
        rules.saves(Careers.CAREER).playerOption(Careers.WANTED).onJoin(Careers::equip);
        rules.life()
                .fillsFor(Duration.ofSeconds(10))
                .botsFillTo(MAX_PLAYERS)
                .botsStandIn()
                .lastsAtMost(Ticks.LONGEST_MATCH);
        rules.bots(Rival::ofAnySkill);

        rules.accepts(Paddles.STEER)
                .onCommand(Powers.FIRE, (world, player, fire) -> Powers.fire(world, player))
                .onCommand(Targets.AIM, Targets::aim)
                .onCommand(Targets.PICK, Targets::pick);
        rules.onStart(Breakout99::start).onLeave(KnockOuts::leave);
        systems(rules);

        rules.announces(Attacks.LAUNCHED);
        rules.announces(Attacks.CANCELLED).to(TARGETERS).andSpectators();
        rules.announces(KnockOuts.KNOCKED_OUT);
        rules.announces(Careers.UNLOCKED).to(OWNER);

        rules.ranking(Standings.BEST_FIRST)
                .statistic("Knock-outs", player -> player.get(Standings.TALLY).knockOuts())
                .statistic("Bricks", player -> player.get(Standings.TALLY).bricks())
                .statistic("Best combo", player -> player.get(Standings.TALLY).bestCombo())
                .statistic("Seconds", player -> player.get(Standings.TALLY).seconds());
        rules.leaderboard("Best combo", Leader.HIGHEST).leaderboard("Knock-outs", Leader.HIGHEST_TOTAL);
    }

    /** A board goes to its owner and whoever targets them; the little that a tile shows goes to everyone. */
    private static void systems(Rules rules) {
        rules.system("paddles", Paddles::move)
                .sends(EVERY_OTHER_TICK, Paddles.PADDLE)
                .to(TARGETERS)
                .andSpectators();
        // The wall and the combo arrive together. Each ball is an entity of its own, and may come before or after.
        rules.system("balls", Balls::fly)
                .sends(HIGH, Balls.BALL, Balls.FADES_AT, Walls.WALL, Combos.COMBO)
                .to(TARGETERS)
                .andSpectators();
        rules.system("attacks", Attacks::land)
                .sends(MEDIUM, Attacks.INCOMING, Attacks.LANDED, Effects.EFFECTS, Powers.HELD)
                .to(TARGETERS)
                .andSpectators();
        rules.system("pace", Pace::rise).sends(HIGH, Pace.PACE);
        rules.system("knock-outs", KnockOuts::judge)
                .sends(LOW, Lives.LIVES, Walls.SKYLINE, Targets.TARGET, KnockOuts.BADGES, Standings.PLACE);
        rules.system("targets", Targets::review)
                .sends(MEDIUM, Targets.MODE)
                .to(OWNER)
                .andSpectators();
        rules.system("standings", Standings::keepTime)
                .sends(new Priority(Ticks.SECOND), Standings.TALLY)
                .to(OWNER)
                .andSpectators();
        rules.system("looks").sends(LOW, Careers.LOOK).to(TARGETERS).andSpectators();
        rules.system("goals").sends(LOW, Careers.GOAL).to(OWNER);
    }

    private static void start(World world) {
        Pace.start(world);
        Targets.formRing(Standings.drawLots(world));
        int firstWall = world.random().nextInt(Layouts.COUNT);
        for (Player player : world.players()) {
            player.set(Lives.LIVES, world.option(Lives.AT_START))
                    .set(Paddles.PADDLE, Board.WIDTH / 2)
                    .set(Effects.EFFECTS, Effects.NONE)
                    .set(Attacks.INCOMING, Attacks.NONE)
                    .set(Attacks.LANDED, Attacks.NONE)
                    .set(Combos.COMBO, 0)
                    .set(KnockOuts.BADGES, 0);
            Walls.build(player, firstWall);
            Balls.serve(world, player, Balls.FIRST_SERVE_TICKS);
        }
    }
}
