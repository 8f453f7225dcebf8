package cabinet.script;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Holder;
import cabinet.api.Player;
import cabinet.api.World;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** The world, its entities and its players as a script sees them: with each component as a property. */
final class WorldProxies {
    static final Members<RandomGenerator> RANDOM = new Members<RandomGenerator>("method of random")
            .method(
                    "nextInt",
                    (random, in) ->
                            in.count() > 1 ? random.nextInt(in.whole(0), in.whole(1)) : random.nextInt(in.whole(0)))
            .method("nextDouble", (random, in) -> switch (in.count()) {
                case 0 -> random.nextDouble();
                case 1 -> random.nextDouble(in.number(0));
                default -> random.nextDouble(in.number(0), in.number(1));
            })
            .method("nextBoolean", (random, in) -> random.nextBoolean())
            .method("nextGaussian", (random, in) -> random.nextGaussian());

    /** Members that the API gained after its first version. A script's own component of that name comes first. */
    private static final Set<String> GIVE_WAY = Set.of("markOut", "earlier", "near");

    private final Script script;
    private final Members<Holder> worldMembers;
    private final Members<Holder> entityMembers;
    private final Members<Holder> playerMembers;

    /** One proxy for as long as the script holds it, so that {@code ===} works, and none for a forgotten entity. */
    private final Map<Holder, WeakReference<Proxy>> proxies = new WeakHashMap<>();

    /** The last answer to each query, since most stay the same from tick to tick. */
    private final Map<String, CachedCopy<List<? extends Entity>>> answers = new HashMap<>();

    /** Null until the script is first shown it. */
    private @Nullable World shownWorld;

    WorldProxies(Script script) {
        this.script = script;
        Members<Holder> common = new Members<Holder>("member")
                .method("has", (holder, in) -> holder.has(script.component(in.onlyText())))
                .chained("set", (holder, in) -> setAll("set", holder, in.only()))
                .chained("remove", (holder, in) -> holder.remove(script.component(in.onlyText())))
                .chained("emit", (holder, in) -> {
                    var event = script.events.get(in.text(0));
                    holder.emit(event.key(), event.fromScript(in.get(1)));
                })
                .method("toString", (holder, in) -> holder instanceof World ? "the world" : holder.toString());
        this.worldMembers = new Members<Holder>("member")
                .including(common)
                .property("tick", it -> ((World) it).tick())
                .property("random", it -> RANDOM.of(((World) it).random()))
                .property("option", it -> byName(script.roomOptions, ((World) it)::option))
                .property("players", it -> remembered("players", ((World) it).players()))
                .method(
                        "with",
                        (it, in) -> remembered(
                                String.join(" ", in.textsFrom(0)),
                                ((World) it).with(component(in), script.components(in, 1))))
                .method("near", (it, in) -> near((World) it, in))
                .method("spawn", (it, in) -> spawned(((World) it).spawn(), in))
                .chained("after", (it, in) -> {
                    Value action = in.function(1);
                    ((World) it).after(in.whole(0), world -> script.call(action, of(world)));
                })
                .chained("end", (it, in) -> ((World) it).end());
        this.entityMembers = new Members<Holder>("member")
                .including(common)
                .property("id", it -> ((Entity) it).id())
                .property("world", it -> of(((Entity) it).world()))
                .property("owner", it -> of(((Entity) it).owner()))
                .property("exists", it -> ((Entity) it).exists())
                .method("isOwnedBy", (it, in) -> ((Entity) it).isOwnedBy(unwrap("isOwnedBy", Player.class, in.get(0))))
                .chained("despawn", (it, in) -> ((Entity) it).despawn());
        this.playerMembers = new Members<Holder>("member")
                .including(entityMembers)
                .property("name", it -> ((Player) it).name())
                .property("isBot", it -> ((Player) it).isBot())
                .property("input", it -> byName(script.inputs, ((Player) it)::input))
                .property("option", it -> byName(script.playerOptions, ((Player) it)::option))
                .property("team", it -> ((Player) it).team())
                .property("target", it -> ((Player) it).target().map(this::of).orElse(null))
                .property("earlier", it -> ((Player) it).earlier().map(this::of).orElse(null))
                .property("targetedBy", it -> array(((Player) it).targetedBy()))
                .method("spawn", (it, in) -> spawned(((Player) it).spawn(), in))
                .chained("markOut", (it, in) -> ((Player) it).markOut())
                .method("owned", (it, in) -> array(((Player) it).owned(component(in), script.components(in, 1))));
    }

    boolean isRerun() {
        return shownWorld != null && shownWorld.isRerun();
    }

    Object of(Holder holder) {
        WeakReference<Proxy> known = proxies.get(holder);
        Proxy proxy = known == null ? null : known.get();
        if (proxy == null) {
            proxy = new Proxy(
                    holder instanceof Player ? playerMembers : holder instanceof Entity ? entityMembers : worldMembers,
                    holder);
            if (holder instanceof World world) shownWorld = world;
            proxies.put(holder, new WeakReference<>(proxy));
        }
        return proxy;
    }

    boolean isReserved(String name) {
        return !GIVE_WAY.contains(name)
                && (worldMembers.names().contains(name) || playerMembers.names().contains(name));
    }

    static <T extends Entity> T unwrap(String where, Class<T> type, Value value) {
        if (value.isProxyObject() && value.asProxyObject() instanceof Proxy proxy && type.isInstance(proxy.target)) {
            return type.cast(proxy.target);
        }
        throw Expect.not(where, "one " + type.getSimpleName().toLowerCase(Locale.ROOT), value);
    }

    private Component<Object> component(CallArguments in) {
        return script.component(in.text(0));
    }

    private Object near(World world, CallArguments in) {
        in.require(in.count() >= 3 && !in.get(0).isNumber(), "near({ x, y }, radius, \"position\")");
        Value point = Expect.object("near", in.get(0));
        if (point.isProxyObject() || !point.hasMember("x") || !point.hasMember("y"))
            throw Expect.not("near", "a point with x and y", point);
        return array(world.near(
                Expect.number("the x of near", point.getMember("x")),
                Expect.number("the y of near", point.getMember("y")),
                in.number(1),
                script.component(in.text(2)),
                script.components(in, 3)));
    }

    private Object spawned(Entity entity, CallArguments in) {
        if (in.count() > 0) setAll("spawn", entity, in.only());
        return of(entity);
    }

    private void setAll(String function, Holder holder, Value values) {
        for (String name : Expect.object(function, values).getMemberKeys()) set(holder, name, values.getMember(name));
    }

    private void set(Holder holder, String name, Value value) {
        var component = script.components.get(name);
        holder.set(component.key(), component.fromScript(value));
    }

    private Object array(List<? extends Entity> entities) {
        return script.array(entities.stream().map(this::of).toArray());
    }

    private Object remembered(String query, List<? extends Entity> entities) {
        CachedCopy<List<? extends Entity>> answer = answers.get(query);
        if (answer == null || !answer.value.equals(entities)) {
            answer = new CachedCopy<>(entities);
            answers.put(query, answer);
        }
        return answer.copy(this::array);
    }

    /** An object with a property for each input or option. */
    private static <K> Object byName(DeclaredNames<K> declared, Function<K, Object> read) {
        return new Members.Proxy<>(new Members<>("member"), declared) {
            @Override
            public @Nullable Object getMember(String name) {
                var entry = declared.get(name);
                return entry.type().toScript(read.apply(entry.key()));
            }
        };
    }

    private final class Proxy extends Members.Proxy<Holder> {
        Proxy(Members<Holder> members, Holder holder) {
            super(members, holder);
        }

        @Override
        public @Nullable Object getMember(String name) {
            var component = script.components.find(name);
            if (component != null) return component.type().toScript(target.get(component.key()));
            if (members.names().contains(name)) return super.getMember(name);
            List<String> known = new ArrayList<>(script.components.names());
            known.addAll(members.names());
            throw Expect.unknown("component or member", name, known);
        }

        @Override
        public void putMember(String name, Value value) {
            if (name.equals("team") && target instanceof Player player) {
                player.setTeam(Expect.whole(name, value));
            } else if (name.equals("target") && target instanceof Player player) {
                player.setTarget(value.isNull() ? null : unwrap(name, Player.class, value));
            } else if (members.names().contains(name) && script.components.find(name) == null) {
                super.putMember(name, value);
            } else {
                set(target, name, value);
            }
        }

        /** Only the ID, so that logging a value never walks the entities it refers to. */
        @Override
        public Object getMemberKeys() {
            return target instanceof Entity ? ProxyArray.fromArray("id") : ProxyArray.fromArray();
        }
    }
}
