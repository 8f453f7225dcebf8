package cabinet.engine.sim;

import cabinet.api.ChatRule;
import cabinet.api.Player;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.PlatformChat;
import cabinet.wire.PlatformEntries;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recent lines of a match's chat. They are no part of its state or of its replay, and the rules cannot read them. */
public final class Chat {
    private static final int KEPT_LINES = 200;

    /**
     * A line and who may see it.
     *
     * @param identity the speaker's
     * @param hearers by player ID; null if it is for every viewer
     */
    public record Entry(
            PlatformChat.Line line,
            @Nullable String identity,
            @Nullable Set<Integer> hearers) {
        /** With null, for a spectator or a screen. */
        public boolean isFor(@Nullable Player player) {
            return hearers == null || (player != null && hearers.contains(player.id()));
        }
    }

    private final GameWorld world;
    private final Deque<Entry> recent = new ArrayDeque<>();
    private int lastId;

    /** What the game says of a line while it is asked about it, which belongs after that line. */
    private @Nullable List<Runnable> replies;

    Chat(GameWorld world) {
        this.world = world;
    }

    /** Oldest first. */
    public List<Entry> seenBy(@Nullable Player player) {
        return recent.stream().filter(entry -> entry.isFor(player)).toList();
    }

    /** For an erasure. */
    public void forget(Predicate<Entry> lines) {
        recent.removeIf(lines);
    }

    void said(WorldPlayer speaker, PlatformChat.Said said) {
        String text = Lines.of(said.text(), PlatformEntries.MAX_CHAT_CHARACTERS);
        if (text.isEmpty() || !speaker.exists()) return;
        ChatRule rule = world.areRulesRunning() ? world.rules.callbacks().onChat() : null;
        List<Runnable> later = new ArrayList<>();
        replies = later;
        Optional<List<Player>> picked = rule == null
                ? Optional.empty()
                : Objects.requireNonNull(
                        rule.hearers(world, speaker, text), "rules.onChat returned null; return Optional.empty()");
        replies = null;
        PlatformChat.To to = picked.isPresent() ? PlatformChat.To.SOME : said.to();
        Set<Integer> hearers = Stream.concat(Stream.of(speaker), picked.orElseGet(world::players).stream())
                .filter(player -> said.to() == PlatformChat.To.EVERYONE || player.team() == speaker.team())
                .map(Player::id)
                .collect(Collectors.toUnmodifiableSet());
        add(new Entry(
                new PlatformChat.Line(++lastId, speaker.id(), speaker.name(), to, text),
                speaker.identity,
                to == PlatformChat.To.EVERYONE ? null : hearers));
        later.forEach(Runnable::run);
    }

    /** A line of the game's own, for one player or with null for all. */
    void announce(String text, @Nullable Player only) {
        world.requireWritable();
        Checks.require(
                world.rules.events().stream().anyMatch(each -> each.event().equals(PlatformChat.LINE)),
                "the game has no chat; call rules.chat(EVERYONE)");
        String line = Lines.of(Checks.given(text, "a line of chat"), PlatformEntries.MAX_CHAT_CHARACTERS);
        PlatformChat.To to = only == null ? PlatformChat.To.EVERYONE : PlatformChat.To.SOME;
        Runnable say = () -> add(new Entry(
                new PlatformChat.Line(++lastId, 0, "", to, line), null, only == null ? null : Set.of(only.id())));
        if (replies == null) say.run();
        else replies.add(say);
    }

    private void add(Entry entry) {
        recent.add(entry);
        if (recent.size() > KEPT_LINES) recent.remove();
        world.listener.said(entry);
    }
}
