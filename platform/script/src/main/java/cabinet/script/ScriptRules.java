package cabinet.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cabinet.api.Bot;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Delivery;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.Sender;
import cabinet.api.World;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.graalvm.polyglot.Value;

/** The {@link Rules} that a script's {@code define} is given. */
final class ScriptRules {
    private static final Members<ScriptRules> LIFE = new Members<ScriptRules>("rule of life")
            .chained("fillsFor", (it, in) -> it.rules.life().fillsFor(in.seconds(0)))
            .chained("botsFillTo", (it, in) -> it.rules.life().botsFillTo(in.whole(0)))
            .chained("botsStandIn", (it, in) -> it.rules.life().botsStandIn())
            .chained("joinsMidMatch", (it, in) -> it.rules.life().joinsMidMatch())
            .chained("rejoinsWithin", (it, in) -> it.rules.life().rejoinsWithin(in.seconds(0)))
            .chained("lastsAtMost", (it, in) -> it.rules.life().lastsAtMost(in.seconds(0)))
            .chained("endsWhenAllAway", (it, in) -> it.rules.life().endsWhenAllAway())
            .chained("sleepsWhenAllAway", ScriptRules::sleepsWhenAllAway);

    private static final Members<Delivery> DELIVERY = new Members<Delivery>("rule of delivery")
            .chained("to", (delivery, in) -> delivery.to(CabinetModule.audience(in.only())))
            .chained("andSpectators", (delivery, in) -> delivery.andSpectators());

    static final Members<ScriptRules> MEMBERS = new Members<ScriptRules>("rule")
            .chained("named", (it, in) -> it.rules.named(in.text(0), in.text(1)))
            .chained("howToPlay", (it, in) -> it.rules.howToPlay(in.textsFrom(0)))
            .chained("players", (it, in) -> it.rules.players(in.whole(0), in.whole(1)))
            .chained("teams", (it, in) -> it.rules.teams(in.textsFrom(0)))
            .chained("teamScore", (it, in) -> it.teamScore(in.function(0)))
            .chained("ticksPerSecond", (it, in) -> it.rules.ticksPerSecond(in.whole(0)))
            .chained("inputTimeout", (it, in) -> it.rules.inputTimeout(in.whole(0)))
            .chained("bytesPerTick", (it, in) -> it.rules.bytesPerTick(in.whole(0)))
            .chained("view", (it, in) -> it.rules.view(in.text(0)))
            .property("life", LIFE::of)
            .chained("components", ScriptRules::components)
            .chained("roomOption", (it, in) -> it.rules.roomOption(it.option(it.script.roomOptions, in)))
            .chained("playerOption", (it, in) -> it.rules.playerOption(it.option(it.script.playerOptions, in)))
            .chained("accepts", ScriptRules::accepts)
            .chained("onCommand", ScriptRules::onCommand)
            .method("announces", ScriptRules::announces)
            .method("system", ScriptRules::system)
            .chained("onStart", (it, in) -> it.rules.onStart(it.ofWorld(in.function(0))))
            .chained("onJoin", (it, in) -> it.rules.onJoin(it.ofPlayer(in.function(0))))
            .chained("onDrop", (it, in) -> it.rules.onDrop(it.ofPlayer(in.function(0))))
            .chained("onRejoin", (it, in) -> it.rules.onRejoin(it.ofPlayer(in.function(0))))
            .chained("onLeave", (it, in) -> it.rules.onLeave(it.ofPlayer(in.function(0))))
            .chained("hasTurn", (it, in) -> it.hasTurn(in.function(0)))
            .chained("bots", (it, in) -> it.bots(in.function(0)))
            .chained("ranking", (it, in) -> it.ranking(in.function(0)))
            .chained("statistic", (it, in) -> it.statistic(in.text(0), in.function(1)))
            .method("file", (it, in) -> it.file(in.text(0)))
            .method("text", (it, in) -> it.rules.text(in.text(0)));

    private final Script script;
    private final Rules rules;
    private final WorldProxies proxies;

    ScriptRules(Script script, Rules rules) {
        this.script = script;
        this.rules = rules;
        this.proxies = script.proxies;
    }

    private void components(CallArguments in) {
        Value codecs = Expect.object("components", in.get(0));
        for (String name : codecs.getMemberKeys()) {
            if (proxies.isReserved(name)) {
                throw new ScriptException("a component cannot be called \"" + name + "\", which the API uses");
            }
            script.components.add(name, script.types.of(codecs.getMember(name)), Component::of);
        }
    }

    private Option<Object> option(DeclaredNames<Option<Object>> options, CallArguments in) {
        if (in.count() < 4) throw new ScriptException("an option takes a name, a label, a codec and a default value");
        ScriptCodec type = script.types.of(in.get(2));
        return options.add(
                        in.text(0),
                        type,
                        (name, codec) -> Option.of(name, in.text(1), codec, type.fromScript(name, in.get(3))))
                .key();
    }

    private void accepts(CallArguments in) {
        ScriptCodec type = script.types.of(in.get(1));
        var input = script.inputs.add(
                in.text(0), type, (name, codec) -> Input.of(name, codec, type.fromScript(name, in.get(2))));
        rules.accepts(input.key());
    }

    private void onCommand(CallArguments in) {
        var command = script.commands.add(in.text(0), script.types.of(in.get(1)), Command::of);
        Value handler = in.function(2);
        rules.onCommand(
                command.key(),
                (world, player, value) -> script.call(
                        handler,
                        proxies.of(world),
                        proxies.of(player),
                        command.type().toScript(value)));
    }

    private Object announces(CallArguments in) {
        var event = script.events.add(in.text(0), script.types.of(in.get(1)), Event::of);
        return DELIVERY.of(rules.announces(event.key()));
    }

    private Object system(CallArguments in) {
        Sender sender = in.count() > 1 ? rules.system(in.text(0), ofWorld(in.function(1))) : rules.system(in.text(0));
        return new Members<Sender>("rule of a system")
                .method("sends", this::sends)
                .of(sender);
    }

    private Object sends(Sender sender, CallArguments in) {
        return DELIVERY.of(sender.sends(new Priority(in.whole(0)), script.components(in, 1)));
    }

    private void bots(Value factory) {
        Members<Bot.Controls> controlMembers = new Members<Bot.Controls>("control")
                .chained("hold", (controls, in) -> {
                    var input = script.inputs.get(in.text(0));
                    controls.hold(input.key(), input.fromScript(in.get(1)));
                })
                .chained("send", (controls, in) -> {
                    var command = script.commands.get(in.text(0));
                    controls.send(command.key(), command.fromScript(in.get(1)));
                });
        rules.bots(random -> {
            Value play = script.call(factory, WorldProxies.RANDOM.of(random));
            if (!play.canExecute()) throw Expect.not("bots", "a function that returns the bot's function", play);
            return (world, me, controls) ->
                    script.call(play, proxies.of(world), proxies.of(me), controlMembers.of(controls));
        });
    }

    /** The rules check, once they are complete, that the option is a declared bool. */
    private void sleepsWhenAllAway(CallArguments in) {
        if (in.count() == 1) rules.life().sleepsWhenAllAway(in.seconds(0));
        else rules.life().sleepsWhenAllAway(in.seconds(0), Option.of(in.text(1), "", Codec.bool(), false));
    }

    private void hasTurn(Value test) {
        rules.hasTurn(
                (world, player) -> Expect.bool("hasTurn", script.call(test, proxies.of(world), proxies.of(player))));
    }

    private void ranking(Value compare) {
        rules.ranking((a, b) ->
                (int) Math.signum(Expect.number("ranking", script.call(compare, proxies.of(a), proxies.of(b)))));
    }

    private void teamScore(Value score) {
        rules.teamScore((world, team) -> Expect.whole("teamScore", script.call(score, proxies.of(world), team)));
    }

    private void statistic(String name, Value value) {
        rules.statistic(name, player -> Expect.whole("the statistic " + name, script.call(value, proxies.of(player))));
    }

    private Object file(String path) {
        return script.runtime("bytesOf").execute(new String(rules.file(path), ISO_8859_1));
    }

    private Consumer<World> ofWorld(Value callback) {
        return world -> script.call(callback, proxies.of(world));
    }

    private BiConsumer<World, Player> ofPlayer(Value callback) {
        return (world, player) -> script.call(callback, proxies.of(world), proxies.of(player));
    }
}
