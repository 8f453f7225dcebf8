package cabinet.script.mirror;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Person;
import cabinet.api.Player;
import cabinet.api.Saved;
import cabinet.engine.Costs;
import cabinet.engine.rules.RemoteWorld;
import cabinet.script.frame.FrameJson;
import cabinet.script.runner.Realm;
import cabinet.wire.MalformedException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A script's world, as the engine sees it. The engine's edits gather here, and go to the realm with the next call. */
public final class ScriptWorld implements RemoteWorld {
    /** A match that waits makes no calls, and its players' input must not pile up. */
    private static final int MAX_UNSENT_NUMBERS = 50_000;

    /** A realm cuts a reason or a line of chat to this many UTF-16 units, which is more than the engine keeps. */
    static final int MAX_LINE_UNITS = 400;

    final DeclaredParts parts = new DeclaredParts();
    final RealmAnswers answers = new RealmAnswers(this);

    private final String engine;
    private final Function<ByteBuffer, Realm.Reply> realm;
    private final NumberWriter request = new NumberWriter();
    private @Nullable Mirror mirror;

    /** True while the realm's own edits are made, which it need not be told of. */
    private boolean repeating;

    private int fingerprint;

    /** By system, since they were last handed over. */
    private long[] systemNanos = {};

    public ScriptWorld(String engine, Function<ByteBuffer, Realm.Reply> realm) {
        this.engine = engine;
        this.realm = realm;
    }

    @Override
    public Optional<String> engine() {
        return Optional.of(engine);
    }

    @Override
    public Optional<Component<?>> component(String name) {
        return Optional.ofNullable(parts.componentIndexes.get(name)).map(parts.components::get);
    }

    @Override
    public void attach(Mirror only) {
        mirror = only;
        systemNanos = new long[parts.systems + 1];
    }

    @Override
    public void planned() {
        edit(ExchangeCode.PLAN, 0, mirror().isPrivate() ? 1 : 0);
        for (Option<Object> option : parts.roomOptions) request.value(option.codec(), mirror().option(option));
    }

    @Override
    public void play() {
        edit(ExchangeCode.PLAY, 0, 0);
        exchange(answer -> fingerprint = answer.whole());
    }

    @Override
    public void attributeTime(Costs costs) {
        for (int system = 1; system < systemNanos.length; system++) costs.reassign(system, systemNanos[system]);
        Arrays.fill(systemNanos, 0);
    }

    @Override
    public void score(List<? extends Player> competitors) {
        answers.score(competitors);
    }

    @Override
    public long fingerprint() {
        return fingerprint;
    }

    @Override
    public void added(Player player) {
        edit(ExchangeCode.ADD_PLAYER, 0, player.team()).add(player.isBot() ? 1 : 0);
        describe(player);
    }

    @Override
    public void succeeded(Player player, Player earlier) {
        edit(ExchangeCode.SUCCEED, player.id(), earlier.id());
    }

    @Override
    public void removed(Player player, boolean forgotten) {
        edit(ExchangeCode.REMOVE_PLAYER, player.id(), forgotten ? 1 : 0);
    }

    @Override
    public void saved(Player player, int field, Object value) {
        if (!repeating && player.equals(mirror().entity(player.id())))
            edit(ExchangeCode.SAVE, player.id(), field)
                    .value(parts.saves.get(field).codec(), value);
    }

    @Override
    public void held(Player player, int index, Input<?> input, Object value) {
        edit(ExchangeCode.HOLD, player.id(), index).countedValue(input.codec(), value);
        if (request.count() > MAX_UNSENT_NUMBERS) exchange(answer -> {});
    }

    @Override
    public void resetInputs(Player player) {
        edit(ExchangeCode.RESET_INPUTS, player.id(), 0);
    }

    @Override
    public void botTookOver(Player player) {
        edit(ExchangeCode.TAKE_OVER, player.id(), 0);
    }

    @Override
    public void botReleased(Player player) {
        edit(ExchangeCode.RELEASE, player.id(), 0);
    }

    @Override
    public void changedTeam(Player player) {
        if (!repeating) edit(ExchangeCode.SET_TEAM, player.id(), player.team());
    }

    @Override
    public void retargeted(Player player, @Nullable Player target) {
        if (!repeating) edit(ExchangeCode.SET_TARGET, player.id(), target == null ? 0 : target.id());
    }

    @Override
    public void spawned(Entity entity, @Nullable Player owner) {
        if (!repeating) edit(ExchangeCode.SPAWN, owner == null ? 0 : owner.id(), 0);
    }

    @Override
    public void despawned(Entity entity) {
        if (!repeating) edit(ExchangeCode.DESPAWN, entity.id(), 0);
    }

    @Override
    public void wrote(Entity entity, Component<?> component, @Nullable Object value) {
        Integer index = repeating ? null : parts.componentIndexes.get(component.name());
        if (index == null || mirror().entity(entity.id()) == null) return;
        if (value == null) edit(ExchangeCode.REMOVE, entity.id(), index);
        else edit(ExchangeCode.SET, entity.id(), index).value(component.codec(), value);
    }

    public boolean isRerun() {
        return mirror != null && mirror.isRerun();
    }

    Optional<String> refusalOf(Person newcomer) {
        edit(ExchangeCode.ASK_REFUSAL, newcomer.earlier().map(Player::id).orElse(0), 0);
        describe(newcomer);
        for (Saved<Object> field : parts.saves) request.value(field.codec(), newcomer.saved(field));
        StringBuilder reason = new StringBuilder();
        exchange(answer -> reason.append(answer.text(MAX_LINE_UNITS)));
        return reason.isEmpty() ? Optional.empty() : Optional.of(reason.toString());
    }

    Optional<List<Player>> hearersOf(Player speaker, String text) {
        edit(ExchangeCode.CHAT, speaker.id(), 0).text(text);
        List<Integer> ids = new ArrayList<>();
        exchange(answer -> {
            ids.add(answer.whole(-1, Integer.MAX_VALUE));
            while (ids.size() <= ids.get(0)) ids.add(answer.whole());
        });
        if (ids.remove(0) < 0) return Optional.empty();
        return Optional.of(mirror().players().stream()
                .filter(player -> ids.contains(player.id()))
                .toList());
    }

    /** A call that is about no player. */
    void call(ExchangeCode call, int detail) {
        edit(call, 0, detail);
        exchange(answer -> {});
    }

    void callBack(ExchangeCode callback, Player player) {
        edit(callback, player.id(), mirror().isWaiting() ? 1 : 0);
        exchange(answer -> {});
    }

    void command(Player player, int command, Codec<?> codec, Object value) {
        edit(ExchangeCode.COMMAND, player.id(), command).countedValue(codec, value);
    }

    Mirror mirror() {
        return Objects.requireNonNull(mirror);
    }

    /** Begins an item of the next request. */
    NumberWriter edit(ExchangeCode code, int id, int detail) {
        if (code != ExchangeCode.ASK_SEERS && code != ExchangeCode.ASK_TURNS) answers.forget();
        return request.item(code, id, detail);
    }

    /** Sends the request, and repeats the realm's edits in the mirror. */
    void exchange(Consumer<NumberReader> answerReader) {
        Realm.Reply reply = realm.apply(request.take());
        DoubleBuffer numbers = reply.numbers().asDoubleBuffer();
        NumberReader in = new NumberReader(numbers);
        repeating = true;
        try {
            new RealmEdits(this, in).repeatAll();
            answerReader.accept(in);
            addTimes(numbers, reply.cpuNanos());
        } catch (MalformedException e) {
            throw new IllegalArgumentException("its runner answered nonsense: " + e.getMessage(), e);
        } finally {
            repeating = false;
        }
    }

    private void describe(Person person) {
        request.text(person.name())
                .text(person.identity().orElse(""))
                .text(FrameJson.MAPPER.valueToTree(person.claims()).toString());
        for (Option<Object> option : parts.playerOptions) request.value(option.codec(), person.option(option));
    }

    /** A runner times systems by the clock, which on a busy machine is more than the processor's time. */
    private void addTimes(DoubleBuffer times, long cpuNanos) {
        int count = times.remaining() - 1;
        if (count < 1 || count > systemNanos.length)
            throw new MalformedException("its numbers do not end with its answer");
        double millis = 0;
        for (int i = 0; i < count; i++) millis += times.get(times.position() + i);
        double nanosForEach = Math.min(1e6, cpuNanos / millis);
        for (int i = 0; i < count; i++) systemNanos[i] += (long) Math.max(0, nanosForEach * times.get());
    }
}
