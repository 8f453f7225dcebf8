package cabinet.script.mirror;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Delivery;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Leader;
import cabinet.api.Option;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.Saved;
import cabinet.api.Sender;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.PlatformComponents;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.DoubleBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Repeats a script's declarations to the engine, with functions that ask its realm. A faulty one throws, as it would in Java. */
public final class Declarations {
    private final Rules rules;
    private final ScriptWorld world;
    private final DeclaredParts parts;
    private final List<Sender> senders = new ArrayList<>();
    private final List<Delivery> deliveries = new ArrayList<>();

    public Declarations(Rules rules, ScriptWorld world) {
        this.rules = rules;
        this.world = world;
        this.parts = world.parts;
        rules.onStart(unused -> world.call(ExchangeCode.START, 0));
        rules.onEnd(unused -> world.call(ExchangeCode.FINISH, 0));
        rules.onJoin((unused, player) -> world.callBack(ExchangeCode.JOIN, player));
        rules.onDrop((unused, player) -> world.callBack(ExchangeCode.DROP, player));
        rules.onRejoin((unused, player) -> world.callBack(ExchangeCode.REJOIN, player));
        rules.onLeave((unused, player) -> world.callBack(ExchangeCode.LEAVE, player));
    }

    /** Takes the rule's name and its details, as {@code rules.js} gives them. */
    public void declare(String rule, List<JsonNode> in) {
        switch (rule) {
            case "named" -> rules.named(in.get(0).asText(), in.get(1).asText());
            case "howToPlay" -> rules.howToPlay(texts(in));
            case "players" -> rules.players(in.get(0).asInt(), in.get(1).asInt());
            case "teams" -> {
                rules.teams(texts(in));
                parts.teams = in.size();
            }
            case "ticksPerSecond" -> rules.ticksPerSecond(in.get(0).asInt());
            case "inputTimeout" -> rules.inputTimeout(in.get(0).asInt());
            case "bytesPerTick" -> rules.bytesPerTick(in.get(0).asInt());
            case "picture" -> rules.picture(in.get(0).asText());
            case "view" -> rules.view(in.get(0).asText());

            case "fillsFor" -> rules.life().fillsFor(seconds(in.get(0)));
            case "botsFillTo" -> rules.life().botsFillTo(in.get(0).asInt());
            case "botsStandIn" -> rules.life().botsStandIn();
            case "joinsMidMatch" -> rules.life().joinsMidMatch();
            case "rejoinsWithin" -> rules.life().rejoinsWithin(seconds(in.get(0)));
            case "lastsAtMost" -> rules.life().lastsAtMost(seconds(in.get(0)));
            case "endless" -> rules.life().endless();
            case "endsWhenAllAway" -> rules.life().endsWhenAllAway();
            case "sleepsWhenAllAway" -> sleepsWhenAllAway(seconds(in.get(0)), in.get(1));

            case "component" -> component(in.get(0).asText(), MirrorCodecs.parse(in.get(1)));
            case "roomOption" -> add(option(in), rules::roomOption, parts.roomOptions);
            case "secretRoomOption" -> add(option(in), rules::secretRoomOption, parts.roomOptions);
            case "playerOption" -> add(option(in), rules::playerOption, parts.playerOptions);
            case "saves" -> add(saved(in), rules::saves, parts.saves);
            case "accepts" -> rules.accepts(input(in));
            case "onCommand" -> onCommand(Command.of(in.get(0).asText(), MirrorCodecs.parse(in.get(1))));
            case "onScreenCommand" -> onScreenCommand(Command.of(in.get(0).asText(), MirrorCodecs.parse(in.get(1))));
            case "chat" -> rules.chat(in.stream().map(Declarations::indexed).toArray(Audience[]::new));
            case "onChat" -> rules.onChat((unused, speaker, text) -> world.hearersOf(speaker, text));
            case "rewinds" -> rules.rewinds(componentNamed(in.get(0)), seconds(in.get(1)));
            case "whileWaiting" ->
                rules.whileWaiting((unused, ticks) -> world.call(ExchangeCode.WAIT, ticks))
                        .onArrive((unused, player) -> world.callBack(ExchangeCode.ARRIVE, player));
            case "announces" -> announces(Event.of(in.get(0).asText(), MirrorCodecs.parse(in.get(1))));
            case "system" -> {
                senders.add(rules.system(in.get(0).asText()));
                parts.systems++;
            }
            case "sends" ->
                sends(senders.get(in.get(0).asInt()), new Priority(in.get(1).asInt()), in.get(2));
            case "to" -> to(in.get(0).asInt(), in.get(1));
            case "andSpectators" -> deliveries.get(in.get(0).asInt()).andSpectators();

            case "andScreens" -> deliveries.get(in.get(0).asInt()).andScreens();
            // The realm's own bots play, once it has been told whose place each takes.
            case "bots" -> rules.bots(random -> (unused, me, controls) -> {});
            case "hasTurn" -> rules.hasTurn((unused, player) -> world.answers.hasTurn(player));
            case "refuses" -> rules.refuses((unused, newcomer) -> world.refusalOf(newcomer));
            case "ranking" -> rules.ranking(Comparator.comparingInt(world.answers::rankOf));
            case "teamScore" -> {
                rules.teamScore((unused, team) -> world.answers.teamScore(team));
                parts.scoresTeams = true;
            }
            case "statistic" -> statistic(in.get(0).asText(), parts.statistics);
            case "leaderboard" ->
                rules.leaderboard(in.get(0).asText(), Leader.valueOf(in.get(1).asText()));
            case "ranked" -> rules.ranked(in.get(0).asInt());
            default -> throw new IllegalArgumentException("there is no rule " + rule);
        }
    }

    /** The rules check, once they are complete, that the option is a declared bool. */
    private void sleepsWhenAllAway(Duration time, JsonNode option) {
        if (option.isNull()) rules.life().sleepsWhenAllAway(time);
        else rules.life().sleepsWhenAllAway(time, Option.of(option.asText(), "", Codec.bool(), false));
    }

    private void component(String name, Codec<Object> codec) {
        Stream<Component<?>> platforms =
                Stream.of(PlatformComponents.MATCH, PlatformComponents.YOU, PlatformComponents.PLAYER);
        Checks.newName(
                "component",
                name,
                Stream.concat(platforms, parts.components.stream()).map(Component::name));
        parts.componentIndexes.put(name, parts.components.size());
        parts.components.add(Component.of(name, codec));
    }

    private void onCommand(Command<Object> command) {
        int index = parts.commands;
        rules.onCommand(command, (unused, player, value) -> world.command(player, index, command.codec(), value));
        parts.commands++;
    }

    private void onScreenCommand(Command<Object> command) {
        int index = parts.screenCommands++;
        rules.onScreenCommand(
                command,
                (unused, value) ->
                        world.edit(ExchangeCode.SCREEN_COMMAND, 0, index).countedValue(command.codec(), value));
    }

    private static Audience indexed(JsonNode kind) {
        return Audience.Indexed.valueOf(kind.asText().toUpperCase(Locale.ROOT));
    }

    private void announces(Event<Object> event) {
        addDelivery(rules.announces(event));
        parts.events.add(new DeclaredParts.Announced(event, deliveries.size() - 1));
    }

    private void sends(Sender sender, Priority priority, JsonNode names) {
        addDelivery(sender.sends(
                priority, names.valueStream().map(this::componentNamed).toArray(Component<?>[]::new)));
    }

    private void addDelivery(Delivery delivery) {
        deliveries.add(delivery);
        parts.askedInRealm.add(false);
    }

    private void to(int delivery, JsonNode audience) {
        String kind = audience.required("kind").asText();
        deliveries
                .get(delivery)
                .to(
                        switch (kind) {
                            case "where" ->
                                Audience.where((player, entity) -> world.answers.sees(delivery, player, entity));
                            case "within" -> within(audience);
                            default -> indexed(audience.required("kind"));
                        });
        parts.askedInRealm.set(delivery, kind.equals("where"));
    }

    @SuppressWarnings("unchecked") // The engine refuses a sight whose codec is not a number's.
    private Audience within(JsonNode json) {
        Component<?> position = componentNamed(json.required("position"));
        // JSON has no infinity.
        Audience.Within within = json.has("sight")
                ? Audience.within((Component<Number>) componentNamed(json.get("sight")), position)
                : Audience.within(json.required("distance").asDouble(Double.POSITIVE_INFINITY), position);
        return json.has("viewpoint") ? within.from(componentNamed(json.get("viewpoint"))) : within;
    }

    private void statistic(String name, int index) {
        rules.statistic(name, player -> world.answers.statistic(player, index));
        parts.statistics++;
    }

    private Component<?> componentNamed(JsonNode name) {
        return world.component(name.asText()).orElseThrow();
    }

    private static <T> void add(T part, Consumer<T> rule, List<T> declared) {
        rule.accept(part);
        declared.add(part);
    }

    private static Option<Object> option(List<JsonNode> in) {
        Codec<Object> codec = MirrorCodecs.parse(in.get(2));
        return Option.of(in.get(0).asText(), in.get(1).asText(), codec, valueOf(codec, in.get(3)));
    }

    private static Saved<Object> saved(List<JsonNode> in) {
        Codec<Object> codec = MirrorCodecs.parse(in.get(1));
        return Saved.of(in.get(0).asText(), codec, valueOf(codec, in.get(2)));
    }

    private static Input<Object> input(List<JsonNode> in) {
        Codec<Object> codec = MirrorCodecs.parse(in.get(1));
        return Input.of(in.get(0).asText(), codec, valueOf(codec, in.get(2)));
    }

    private static Object valueOf(Codec<?> codec, JsonNode numbers) {
        return new NumberReader(DoubleBuffer.wrap(
                        numbers.valueStream().mapToDouble(JsonNode::asDouble).toArray()))
                .value(codec);
    }

    private static String[] texts(List<JsonNode> in) {
        return in.stream().map(JsonNode::asText).toArray(String[]::new);
    }

    private static Duration seconds(JsonNode number) {
        return Duration.ofMillis(Math.round(1000 * number.asDouble()));
    }
}
