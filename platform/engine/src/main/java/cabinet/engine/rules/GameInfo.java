package cabinet.engine.rules;

import static cabinet.wire.CodecJson.describeWhole;

import cabinet.api.Command;
import cabinet.api.Leader;
import cabinet.wire.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the host knows of a game type. It is plain data that holds no class of the plugin, so any thread may keep it.
 *
 * @param rankedPlayers 0 without ranked play
 */
public record GameInfo(
        Schema schema,
        int minPlayers,
        int maxPlayers,
        int inputTimeoutTicks,
        Duration rejoinWindow,
        boolean openMidMatch,
        boolean hasBots,
        int botFill,
        List<Setting> roomOptions,
        List<Setting> playerOptions,
        @Nullable String view,
        @Nullable String picture,
        boolean endsWhenAllAway,
        @Nullable Sleep sleep,
        List<SavedField> saves,
        List<Board> leaderboards,
        int rankedPlayers,
        boolean alwaysDraws,
        boolean mayRefuse) {

    /** A statistic's leaderboard. */
    public record Board(String statistic, Leader leader) {}

    /**
     * How a match sleeps while no player is connected.
     *
     * @param option the room option that must be on; null if every match sleeps
     */
    public record Sleep(Duration longest, @Nullable String option) {}

    /** The default input timeout, and the shortest before the start. */
    public static final int INPUT_TIMEOUT_SECONDS = 3;

    public String id() {
        return schema.id();
    }

    public int tickRate() {
        return schema.tickRate();
    }

    public Schema.Features features() {
        return Objects.requireNonNullElse(schema.features(), Schema.Features.NONE);
    }

    public boolean isEndless() {
        return features().endless();
    }

    public boolean runsWhileWaiting() {
        return features().runsWhileWaiting();
    }

    public boolean hasScreens() {
        return features().screens();
    }

    /** How many one team has room for; without teams, all the players. */
    public int teamSize() {
        int teams = Math.max(1, schema.teams().size());
        return (maxPlayers + teams - 1) / teams;
    }

    /** Whether this many people can start a match. */
    public boolean canStart(int people, boolean bots) {
        return Math.max(people, bots ? botFill : 0) >= minPlayers;
    }

    /** How long a match with these plain room options may sleep, if it may. Those not given have their defaults. */
    public Optional<Duration> sleepsFor(Map<String, ?> chosen) {
        if (sleep == null) return Optional.empty();
        boolean off = roomOptions.stream()
                .filter(option -> option.name().equals(sleep.option))
                .anyMatch(option -> Boolean.FALSE.equals(option.valueIn(chosen)));
        return off ? Optional.empty() : Optional.of(sleep.longest);
    }

    static GameInfo of(Declaration rules) {
        return new GameInfo(
                schemaOf(rules),
                rules.minPlayers,
                rules.maxPlayers,
                rules.inputTimeout > 0 ? rules.inputTimeout : INPUT_TIMEOUT_SECONDS * rules.tickRate,
                rules.life.rejoinWindow(),
                rules.life.openMidMatch(),
                rules.bots != null,
                rules.life.botFill(),
                rules.roomOptions.stream()
                        .map(option -> Setting.of(option, rules.secretOptions.contains(option.name())))
                        .toList(),
                rules.playerOptions.stream()
                        .map(option -> Setting.of(option, false))
                        .toList(),
                rules.view,
                rules.picture,
                rules.life.endsUnattended(),
                rules.life.sleep(),
                rules.saves.stream().map(SavedField::of).toList(),
                List.copyOf(rules.scoring.leaderboards),
                rules.scoring.rankedPlayers,
                !rules.scoring.hasWinners(),
                rules.refuses != null);
    }

    private static Schema schemaOf(Declaration rules) {
        List<Schema.Accepted> screenCommands = rules.screenCommands.stream()
                .map(Game.ScreenHandled::command)
                .map(GameInfo::accepted)
                .toList();
        var features =
                new Schema.Features(rules.life.isEndless(), rules.runsWhileWaiting, rules.hasScreens(), screenCommands);
        return new Schema(
                rules.id,
                rules.name,
                rules.tickRate,
                rules.teams,
                rules.howToPlay,
                rules.systems.stream().map(Game.GameSystem::name).toList(),
                rules.channels.stream().map(GameInfo::sentComponent).toList(),
                rules.events.stream().map(GameInfo::sentEvent).toList(),
                rules.inputs.stream()
                        .map(input -> new Schema.Accepted(input.name(), describeWhole(input.codec())))
                        .toList(),
                rules.commands.stream()
                        .map(Game.Handled::command)
                        .map(GameInfo::accepted)
                        .toList(),
                features.equals(Schema.Features.NONE) ? null : features);
    }

    private static Schema.Accepted accepted(Command<?> command) {
        return new Schema.Accepted(command.name(), describeWhole(command.codec()));
    }

    private static Schema.SentComponent sentComponent(Channel channel) {
        return new Schema.SentComponent(
                channel.component().name(),
                channel.system(),
                channel.function(),
                channel.everyTicks(),
                channel.reach().label(),
                channel.reach().includesSpectators(),
                describeWhole(channel.component().codec()));
    }

    private static Schema.SentEvent sentEvent(Game.Announced announced) {
        return new Schema.SentEvent(
                announced.event().name(),
                announced.reach().label(),
                announced.reach().includesSpectators(),
                describeWhole(announced.event().codec()));
    }
}
