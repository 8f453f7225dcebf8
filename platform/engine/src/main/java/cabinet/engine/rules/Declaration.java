package cabinet.engine.rules;

import static cabinet.engine.rules.Checks.allGiven;
import static cabinet.engine.rules.Checks.between;
import static cabinet.engine.rules.Checks.fitsAPacket;
import static cabinet.engine.rules.Checks.given;
import static cabinet.engine.rules.Checks.newName;
import static cabinet.engine.rules.Checks.require;

import cabinet.api.Audience;
import cabinet.api.Bot;
import cabinet.api.ChatRule;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Delivery;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Leader;
import cabinet.api.Life;
import cabinet.api.Option;
import cabinet.api.Person;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.Saved;
import cabinet.api.Sender;
import cabinet.api.Shape;
import cabinet.api.World;
import cabinet.engine.CodeScope;
import cabinet.engine.PackageFiles;
import cabinet.engine.RemoteTime;
import cabinet.engine.Resources;
import cabinet.engine.rules.Game.Announced;
import cabinet.engine.rules.Game.GameSystem;
import cabinet.engine.rules.Game.Handled;
import cabinet.wire.Encoder;
import cabinet.wire.Messages;
import cabinet.wire.Sizes;
import cabinet.wire.UserId;
import cabinet.wire.WireWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes down and checks what a game type declares. */
final class Declaration implements RemoteRules {
    private static final String NOT_PACKED =
            "is not in the package; check its spelling and case, and in a Java project put it under src/main/resources";

    private final PackageFiles files;
    private final Resources resources;
    private final CodeScope scope;
    private final long seed;
    private RemoteWorld remote = RemoteWorld.NONE;

    String id = "";
    String name = "";
    List<String> howToPlay = List.of();
    int minPlayers;
    int maxPlayers;
    List<String> teams = List.of();
    int tickRate = 30;
    int inputTimeout;
    private int bytesPerTick = 2400;

    @Nullable
    String view;

    @Nullable
    String picture;

    final Lifespan life = new Lifespan();
    final DeclaredScoring scoring = new DeclaredScoring();
    final List<Option<?>> roomOptions = new ArrayList<>();
    final Set<String> secretOptions = new HashSet<>();
    final List<Option<?>> playerOptions = new ArrayList<>();
    final List<Input<?>> inputs = new ArrayList<>();
    final List<Saved<?>> saves = new ArrayList<>();

    final List<Handled<?>> commands = new ArrayList<>();
    final List<Game.ScreenHandled<?>> screenCommands = new ArrayList<>();
    private final Rewinds rewinds = new Rewinds();
    final List<Announced> events = new ArrayList<>();
    final List<GameSystem> systems = new ArrayList<>();
    final List<Channel> channels = new ArrayList<>();

    private Consumer<World> onStart = world -> {};
    private Consumer<World> onEnd = world -> {};
    private BiConsumer<World, Player> onJoin = (world, player) -> {};
    private BiConsumer<World, Player> onDrop = (world, player) -> {};
    private BiConsumer<World, Player> onRejoin = (world, player) -> {};
    private BiConsumer<World, Player> onLeave = (world, player) -> {};

    private @Nullable BiPredicate<World, Player> hasTurn;
    private BiConsumer<World, Player> onArrive = (world, player) -> {};
    private ObjIntConsumer<World> whileWaiting = (world, ticks) -> {};
    private @Nullable ChatRule onChat;
    private List<Audience> chat = List.of();
    boolean runsWhileWaiting;

    @Nullable
    BiFunction<World, Person, Optional<String>> refuses;

    @Nullable
    Function<RandomGenerator, Bot> bots;

    Declaration(PackageFiles files, CodeScope scope, Resources resources, long seed) {
        this.seed = seed;
        this.files = files;
        this.scope = scope;
        this.resources = resources;
        systems.add(new GameSystem("platform", world -> {}));
        addChannels(
                Messages.PLATFORM,
                Priority.HIGH,
                PlatformComponents.MATCH,
                PlatformComponents.YOU,
                PlatformComponents.PLAYER);
        events.add(new Announced(PlatformComponents.RESULT, new Reach()));
    }

    @Override
    public Rules named(String id, String name) {
        given(id, "the ID in rules.named");
        given(name, "the name in rules.named");
        require(
                id.matches("[a-z0-9][a-z0-9-]{0,39}"),
                "the game type ID \"%s\" must be 1 to 40 lower-case letters, digits and hyphens",
                id);
        require(!name.isBlank() && name.length() <= 60, "the name of \"%s\" must have 1 to 60 characters", id);
        this.id = id;
        this.name = name;
        return this;
    }

    @Override
    public Rules howToPlay(String... lines) {
        howToPlay = allGiven(lines, "a line of rules.howToPlay");
        between(0, 4000, String.join("", lines).length(), "howToPlay, in characters,");
        return this;
    }

    @Override
    public Rules players(int min, int max) {
        maxPlayers = between(1, UserId.SPECTATOR, max, "the most players");
        minPlayers = between(1, max, min, "the fewest players");
        return this;
    }

    @Override
    public Rules teams(String... names) {
        teams = allGiven(names, "a name in rules.teams");
        between(2, 255, names.length, "the number of teams");
        require(teams.stream().allMatch(team -> team.length() <= 40), "a team's name has at most 40 characters");
        return this;
    }

    @Override
    public Rules teamScore(ToIntBiFunction<World, Integer> score) {
        scoring.teamScore = given(score, "the score of rules.teamScore");
        return this;
    }

    @Override
    public Rules ticksPerSecond(int rate) {
        tickRate = between(1, 120, rate, "ticksPerSecond");
        return this;
    }

    @Override
    public Rules inputTimeout(int ticks) {
        inputTimeout = between(1, 30_000, ticks, "inputTimeout");
        return this;
    }

    @Override
    public Rules bytesPerTick(int budget) {
        bytesPerTick = between(1, 12_000, budget, "bytesPerTick");
        return this;
    }

    @Override
    public Rules view(String path) {
        view = publicFile("view", path);
        return this;
    }

    @Override
    public Rules picture(String path) {
        picture = publicFile("picture", path);
        require(
                path.matches("(?i).*\\.(svg|png|jpe?g|webp|gif|avif)"),
                "the picture \"%s\" must be an SVG, PNG, JPEG, WebP, GIF or AVIF file",
                path);
        return this;
    }

    private String publicFile(String rule, String path) {
        given(path, "the path of rules." + rule);
        require(
                path.startsWith("view/") && !path.contains(".."),
                "the %s \"%s\" must be in the folder view/",
                rule,
                path);
        require(files.read(path).isPresent(), "the %s \"%s\" %s", rule, path, NOT_PACKED);
        return path;
    }

    @Override
    public Life life() {
        return life;
    }

    @Override
    public Rules roomOption(Option<?> option) {
        return addOption(roomOptions, option);
    }

    @Override
    public Rules secretRoomOption(Option<?> option) {
        roomOption(option);
        secretOptions.add(option.name());
        return this;
    }

    @Override
    public Rules playerOption(Option<?> option) {
        return addOption(playerOptions, option);
    }

    @Override
    public Rules saves(Saved<?> field) {
        given(field, "the field of rules.saves");
        newName("saved field", field.name(), saves.stream().map(Saved::name));
        SavedField.check(Stream.concat(saves.stream(), Stream.of(field)).toList());
        saves.add(field);
        return this;
    }

    @Override
    public Rules accepts(Input<?> input) {
        given(input, "the input of rules.accepts");
        newName("input", input.name(), inputs.stream().map(Input::name));
        fitsAPacket("input", input.name(), input.codec());
        Encoder.write("the initial value of " + input.name(), input.codec(), input.initial(), new WireWriter());
        inputs.add(input);
        return this;
    }

    @Override
    public <T> Rules onCommand(Command<T> command, Command.Handler<T> handler) {
        given(command, "the command of rules.onCommand");
        given(handler, "the handler of rules.onCommand");
        newName(
                "command",
                command.name(),
                commands.stream().map(other -> other.command().name()));
        Checks.isSendable("command", command.name(), command.codec());
        commands.add(new Handled<>(command, handler));
        return this;
    }

    @Override
    public <T> Rules onScreenCommand(Command<T> command, BiConsumer<World, T> handler) {
        given(command, "the command of rules.onScreenCommand");
        newName(
                "screen command",
                command.name(),
                screenCommands.stream().map(other -> other.command().name()));
        fitsAPacket("screen command", command.name(), command.codec());
        screenCommands.add(new Game.ScreenHandled<>(command, given(handler, "the handler of rules.onScreenCommand")));
        return this;
    }

    @Override
    public Rules chat(Audience... to) {
        require(chat.isEmpty(), "rules.chat is called once, with all its audiences");
        chat = allGiven(to, "an audience of rules.chat");
        // It reaches the simulation as a change of its own, since it is taken in every phase.
        commands.add(new Handled<>(PlatformChat.commandFor(chat), (world, player, said) -> {}));
        events.add(new Announced(PlatformChat.LINE, new Reach()));
        return this;
    }

    @Override
    public Rules onChat(ChatRule rule) {
        require(onChat == null, "rules.onChat is called once");
        onChat = given(rule, "the rule of rules.onChat");
        return this;
    }

    @Override
    public Rules rewinds(Component<?> position, Duration atMost) {
        rewinds.add(position, atMost);
        return this;
    }

    @Override
    public Delivery announces(Event<?> event) {
        given(event, "the event of rules.announces");
        newName(
                "event",
                event.name(),
                events.stream().map(other -> other.event().name()));
        Checks.isSendable("event", event.name(), event.codec());
        Reach reach = new Reach();
        events.add(new Announced(event, reach));
        return reach;
    }

    @Override
    public Sender system(String name, Consumer<World> step) {
        given(step, "the step of rules.system");
        newName("system", name, systems.stream().map(GameSystem::name));
        int opcode = systems.size();
        systems.add(new GameSystem(name, step));
        return (priority, components) -> addChannels(opcode, priority, components);
    }

    @Override
    public Rules refuses(BiFunction<World, Person, Optional<String>> reason) {
        given(reason, "the function of rules.refuses");
        var earlier = refuses;
        refuses = earlier == null
                ? reason
                : (world, person) -> earlier.apply(world, person).or(() -> reason.apply(world, person));
        return this;
    }

    @Override
    public Rules whileWaiting(ObjIntConsumer<World> step) {
        ObjIntConsumer<World> earlier = whileWaiting;
        given(step, "the step of rules.whileWaiting");
        whileWaiting = (world, ticks) -> {
            earlier.accept(world, ticks);
            step.accept(world, ticks);
        };
        runsWhileWaiting = true;
        return this;
    }

    @Override
    public Rules onArrive(BiConsumer<World, Player> callback) {
        onArrive = onArrive.andThen(given(callback, "the callback of rules.onArrive"));
        runsWhileWaiting = true;
        return this;
    }

    @Override
    public Rules onStart(Consumer<World> callback) {
        onStart = onStart.andThen(given(callback, "the callback of rules.onStart"));
        return this;
    }

    @Override
    public Rules onEnd(Consumer<World> callback) {
        onEnd = onEnd.andThen(given(callback, "the callback of rules.onEnd"));
        return this;
    }

    @Override
    public Rules onJoin(BiConsumer<World, Player> callback) {
        onJoin = onJoin.andThen(given(callback, "the callback of rules.onJoin"));
        return this;
    }

    @Override
    public Rules onDrop(BiConsumer<World, Player> callback) {
        onDrop = onDrop.andThen(given(callback, "the callback of rules.onDrop"));
        return this;
    }

    @Override
    public Rules onRejoin(BiConsumer<World, Player> callback) {
        onRejoin = onRejoin.andThen(given(callback, "the callback of rules.onRejoin"));
        return this;
    }

    @Override
    public Rules onLeave(BiConsumer<World, Player> callback) {
        onLeave = onLeave.andThen(given(callback, "the callback of rules.onLeave"));
        return this;
    }

    @Override
    public Rules bots(Function<RandomGenerator, Bot> factory) {
        bots = given(factory, "the factory of rules.bots");
        return this;
    }

    @Override
    public Rules hasTurn(BiPredicate<World, Player> test) {
        hasTurn = given(test, "the test of rules.hasTurn");
        return this;
    }

    @Override
    public Rules ranking(Comparator<Player> bestFirst) {
        scoring.ranking = given(bestFirst, "the order of rules.ranking");
        return this;
    }

    @Override
    public Rules statistic(String name, ToIntFunction<Player> value) {
        scoring.addStatistic(name, value);
        return this;
    }

    @Override
    public Rules leaderboard(String statistic, Leader leader) {
        scoring.addLeaderboard(statistic, leader);
        return this;
    }

    @Override
    public Rules ranked(int players) {
        require(players >= 2, "ranked takes 2 players or more, not %d", players);
        scoring.rankedPlayers = players;
        return this;
    }

    @Override
    public byte[] file(String path) {
        return files.read(given(path, "the path of a file"))
                .orElseThrow(() -> new IllegalArgumentException("the file \"" + path + "\" " + NOT_PACKED));
    }

    @Override
    public Rules uses(AutoCloseable resource) {
        given(resource, "the resource of rules.uses");
        resources.add(() -> {
            ClassLoader outer = scope.enter();
            try {
                resource.close();
            } finally {
                scope.leave(outer);
            }
        });
        return this;
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public RemoteTime remoteTime() {
        return resources.remoteTime();
    }

    @Override
    public void playsIn(RemoteWorld world) {
        remote = world;
    }

    Game complete() {
        checkWhole();
        rewinds.input(tickRate).ifPresent(inputs::add);
        return new Game(
                GameInfo.of(this),
                scope,
                bytesPerTick,
                life,
                List.copyOf(roomOptions),
                List.copyOf(playerOptions),
                List.copyOf(saves),
                List.copyOf(inputs),
                List.copyOf(commands),
                List.copyOf(screenCommands),
                rewinds,
                List.copyOf(events),
                List.copyOf(systems),
                List.copyOf(channels),
                new Game.Callbacks(
                        onStart,
                        onEnd,
                        onJoin,
                        onDrop,
                        onRejoin,
                        onLeave,
                        hasTurn,
                        refuses,
                        onArrive,
                        whileWaiting,
                        onChat),
                scoring.complete(),
                bots,
                remote);
    }

    boolean hasScreens() {
        return !screenCommands.isEmpty() || reaches().anyMatch(Reach::namesScreens);
    }

    private Stream<Reach> reaches() {
        return Stream.concat(
                channels.stream().map(Channel::reach), events.stream().map(Announced::reach));
    }

    private void checkWhole() {
        require(!id.isEmpty(), "the game type has no ID; call rules.named(id, name)");
        require(maxPlayers > 0, "\"%s\" has no player range; call rules.players(min, max)", id);
        between(0, maxPlayers, life.botFill(), "botsFillTo");
        require(
                bots != null || (life.botFill() == 0 && !life.standIns()),
                "\"%s\" asks for bots but has none; call rules.bots(factory)",
                id);
        scoring.check(id, minPlayers, maxPlayers, teams.size());
        GameInfo.Sleep sleep = life.sleep();
        String sleepsIf = sleep == null ? null : sleep.option();
        require(
                sleepsIf == null
                        || roomOptions.stream()
                                .anyMatch(option ->
                                        option.name().equals(sleepsIf) && option.defaultValue() instanceof Boolean),
                "sleepsWhenAllAway names \"%s\", which must be a bool that rules.roomOption declares",
                String.valueOf(sleepsIf));
        require(
                !life.isEndless() || (sleep == null && scoring.rankedPlayers == 0 && !life.limited),
                "an endless match has no lastsAtMost, and can neither sleep nor be ranked");
        require(onChat == null || !chat.isEmpty(), "\"%s\" has onChat but no chat; call rules.chat(EVERYONE)", id);
        boolean sendsToTeams =
                chat.contains(Audience.TEAM) || reaches().anyMatch(reach -> reach.audience() == Audience.TEAM);
        require(!sendsToTeams || !teams.isEmpty(), "\"%s\" sends to teams but has none; call rules.teams(names)", id);
    }

    private Reach addChannels(int system, Priority priority, Component<?>... components) {
        given(priority, "the priority of sends");
        Reach reach = new Reach();
        for (Component<?> component : allGiven(components, "a component of sends")) {
            newName(
                    "sent component",
                    component.name(),
                    channels.stream().map(other -> other.component().name()));
            if (!(component.codec() instanceof Shape.Cells)) {
                Checks.isSendable("component", component.name(), component.codec());
            }
            int function = (system == Messages.PLATFORM ? Messages.FIRST_PLATFORM_COMPONENT : 0)
                    + (int) channels.stream()
                            .filter(other -> other.system() == system)
                            .count();
            require(function < Messages.GONE, "a system sends at most %d components", Messages.GONE);
            channels.add(new Channel(
                    channels.size(),
                    component,
                    system,
                    function,
                    priority.everyTicks(),
                    reach,
                    Sizes.isLarge(component.codec())));
        }
        return reach;
    }

    private Rules addOption(List<Option<?>> options, Option<?> option) {
        given(option, "an option");
        newName("option", option.name(), options.stream().map(Option::name));
        options.add(option);
        return this;
    }
}
