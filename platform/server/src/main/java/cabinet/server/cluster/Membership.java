package cabinet.server.cluster;

import cabinet.server.background.BackgroundThread;
import cabinet.server.json.Json;
import cabinet.server.storage.NodeLease;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who is alive. Twice a second each node puts all it has to say into the store and reads the others', so an
 * emptied store fills again by itself. Readers get an immutable snapshot.
 */
final class Membership implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final Duration BEAT = Duration.ofMillis(500);
    private static final Duration NOTICE_LIFE = Duration.ofSeconds(3);

    /** A node whose notice is missing is given this long to put it up again, as after the store was emptied. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** Shared by a node's last notice, so that nobody asks it for anything more. */
    private static final String FAREWELL = "farewell";

    /** The number makes each notice differ from the one before. */
    private record Notice(Node node, Map<String, JsonNode> shares, long number) {}

    /** When the notice was last read, and when first. */
    private record Heard(Notice notice, long at, long newAt) {}

    /** A run of this node's notices with no long gap: when the first had arrived, and when the latest was sent. */
    private record Announced(long since, long latest) {}

    private final String id;
    private final ClusterStore store;
    private final NodeSigner signer;
    private final Map<String, Supplier<?>> shares = new ConcurrentHashMap<>();
    private final BackgroundThread thread = new BackgroundThread("nodes");
    private volatile @Nullable Supplier<Node> self;
    private volatile Map<String, Heard> heard = Map.of();
    private volatile boolean inTouch = true;
    private volatile @Nullable Announced announced;
    private volatile long inTouchSince = System.nanoTime();
    /** Long ago at first, so that the first beat is one after a gap. */
    private volatile long lastBeat = System.nanoTime() - 2 * NOTICE_LIFE.toNanos();

    Membership(String id, ClusterStore store, NodeSigner signer) {
        this.id = id;
        this.store = store;
        this.signer = signer;
    }

    /** Joins the arcade, once this host can answer. */
    void start(Supplier<Node> description) {
        self = description;
        beat();
        thread.every(BEAT, this::beat);
    }

    /** Hears of the others before this host has joined. */
    synchronized void listen() {
        try {
            take(store.notices(id), System.nanoTime());
        } catch (ClusterStore.Unreachable e) {
            inTouch = false;
        }
    }

    /** False also if a node shares no such thing, or if the store is away and so nobody can tell. */
    boolean allOthersShare(String name, Predicate<JsonNode> test) {
        return inTouch
                && heard.values().stream()
                        .map(one -> one.notice.shares.get(name))
                        .allMatch(shared -> shared != null && test.test(shared));
    }

    String id() {
        return id;
    }

    /** The other nodes: as last heard of, if the store is away. */
    List<Node> others() {
        return heard.values().stream()
                .filter(one -> !one.notice.shares.containsKey(FAREWELL))
                .map(one -> one.notice.node)
                .toList();
    }

    /** Another node. One that started a moment ago is looked for first. */
    Optional<Node> find(String node) {
        if (!heard.containsKey(node)) announceNow();
        return Optional.ofNullable(heard.get(node)).map(one -> one.notice.node);
    }

    /** Of the nodes that take new matches, this one included. Ties go to this one. */
    Optional<Node> leastLoaded(Set<String> except) {
        return Stream.concat(Stream.ofNullable(self).map(Supplier::get), others().stream())
                .filter(node -> node.accepting() && !except.contains(node.id()))
                .min(Comparator.comparingLong(Node::load));
    }

    /** Whether the store answered the last time it was asked. */
    boolean isInTouch() {
        return inTouch;
    }

    /** Whether another node has not been heard from, although this one has been listening for long enough. */
    boolean isSilent(String node) {
        return hasListenedLongEnough() && !node.equals(id) && !heard.containsKey(node);
    }

    /** It is known sooner than silence, since the last notice of a dead node stays up for a while. */
    boolean hasStopped(String node) {
        Heard last = heard.get(node);
        if (last == null) return isSilent(node);
        return hasListenedLongEnough() && lastBeat - last.newAt > NodeLease.TAKEN_AFTER.toNanos();
    }

    boolean isHeard(Duration throughout) {
        Announced run = announced;
        long now = System.nanoTime();
        return run != null && isUnbroken(run, now) && now - run.since >= throughout.toNanos();
    }

    /**
     * Shares something that can be written as JSON. The supplier returned gives every node's, this one's first and
     * current, and does not block.
     */
    <T> Supplier<List<T>> share(String name, Class<T> type, Supplier<T> own) {
        shares.put(name, own);
        return () -> {
            List<T> all = new ArrayList<>(List.of(own.get()));
            for (Heard one : heard.values()) {
                JsonNode shared = one.notice.shares.get(name);
                if (shared != null && isRecent(one, System.nanoTime())) all.add(Json.MAPPER.convertValue(shared, type));
            }
            return all;
        };
    }

    /**
     * Tells and hears the latest ahead of the next regular beat, unless that would mean waiting on a store that is
     * away.
     */
    void announceNow() {
        if (inTouch) beat();
    }

    private synchronized void beat() {
        Supplier<Node> description = self;
        if (description == null) return;
        try {
            long sent = System.nanoTime();
            Map<String, String> notices = store.exchange(id, () -> noticeOf(description.get(), sent), NOTICE_LIFE);
            long now = System.nanoTime();
            Announced run = announced;
            announced = new Announced(run != null && isUnbroken(run, now) ? run.since : now, sent);
            if (!inTouch) LOG.info("Redis is back");
            // After a gap, even one in this process, the others may need time to be heard again.
            if (!inTouch || now - lastBeat > NOTICE_LIFE.toNanos()) inTouchSince = now;
            lastBeat = now;
            inTouch = true;
            take(notices, now);
        } catch (ClusterStore.Unreachable e) {
            if (inTouch) LOG.warn("Redis is away ({}); matches go on, and new players are seated here", e.getMessage());
            inTouch = false;
        } catch (RuntimeException e) {
            LOG.error("This node failed to describe itself to the others", e);
        }
    }

    @Override
    public void close() {
        thread.close();
        shares.put(FAREWELL, () -> true);
        announceNow();
        self = null;
    }

    private void take(Map<String, String> notices, long now) {
        Map<String, Heard> next = new TreeMap<>(heard);
        notices.forEach((node, text) -> signer.verify("notice of " + node, text)
                .filter(unused -> !node.equals(id))
                .ifPresent(json -> next.merge(node, new Heard(parse(json), now, now), Membership::readAgain)));
        if (now - inTouchSince > GRACE.toNanos())
            next.values().removeIf(one -> !isRecent(one, now) && now - one.newAt > NodeLease.TAKEN_AFTER.toNanos());
        heard = next;
    }

    private boolean hasListenedLongEnough() {
        long now = System.nanoTime();
        boolean listening = inTouch && now - lastBeat < NOTICE_LIFE.toNanos();
        return listening && now - inTouchSince > NOTICE_LIFE.plus(GRACE).toNanos();
    }

    private static boolean isUnbroken(Announced run, long now) {
        return now - run.latest < NodeLease.RELIED_ON_FOR.toNanos();
    }

    private static Heard readAgain(Heard before, Heard now) {
        return before.notice.number == now.notice.number ? new Heard(now.notice, now.at, before.newAt) : now;
    }

    private static boolean isRecent(Heard one, long now) {
        return now - one.at < GRACE.toNanos();
    }

    private String noticeOf(Node node, long number) {
        Map<String, JsonNode> values = new HashMap<>();
        shares.forEach((name, own) -> values.put(name, Json.MAPPER.valueToTree(own.get())));
        return signer.sign("notice of " + id, Json.write(new Notice(node, values, number)));
    }

    private static Notice parse(String json) {
        try {
            return Json.MAPPER.readValue(json, Notice.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
