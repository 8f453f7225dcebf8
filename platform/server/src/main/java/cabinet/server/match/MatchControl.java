package cabinet.server.match;

import cabinet.engine.match.Match;
import cabinet.wire.Outcome;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What other threads want of a match's thread: a few volatile fields and one bounded queue. */
final class MatchControl {
    private static final int MAX_QUESTIONS = 16;

    private record Question<T>(Function<Match, T> question, CompletableFuture<T> answer) {
        void put(Match match) {
            try {
                answer.complete(question.apply(match));
            } catch (RuntimeException e) {
                answer.completeExceptionally(e);
            }
        }
    }

    private final Queue<Question<?>> questions = new ArrayBlockingQueue<>(MAX_QUESTIONS);
    private final AtomicInteger steps = new AtomicInteger();
    private volatile @Nullable MatchStart start;
    private volatile @Nullable Outcome stop;
    private volatile @Nullable Fault stopCause;
    private volatile @Nullable Fault fault;
    private volatile boolean paused;
    private volatile boolean suspend;
    private volatile boolean renewed;
    private volatile boolean superseded;
    private volatile boolean closed;

    void start(MatchStart order) {
        start = order;
    }

    @Nullable
    MatchStart start() {
        return start;
    }

    void stop(Outcome outcome) {
        stop = outcome;
    }

    @Nullable
    Outcome stop() {
        return stop;
    }

    void explainStop(Fault cause) {
        stopCause = cause;
    }

    @Nullable
    Fault stopCause() {
        return stopCause;
    }

    /** Ends a running match as crashed, though its code has thrown nothing. */
    void fail(Fault cause) {
        fault = cause;
    }

    @Nullable
    Fault fault() {
        return fault;
    }

    void suspend() {
        suspend = true;
    }

    boolean mustSuspend() {
        return suspend;
    }

    void renew() {
        renewed = true;
    }

    boolean isRenewed() {
        return renewed;
    }

    void setSuperseded(boolean now) {
        superseded = now;
    }

    boolean isSuperseded() {
        return superseded;
    }

    void pause(boolean pause) {
        steps.set(0);
        paused = pause;
    }

    void step() {
        steps.incrementAndGet();
    }

    /** Whether the world may move this tick. */
    boolean takeStep() {
        return !paused || steps.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    }

    <T> CompletableFuture<T> ask(Function<Match, T> question) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        if (!questions.offer(new Question<>(question, answer))) answer.cancel(false);
        if (closed) close();
        return answer;
    }

    void answer(Match match) {
        for (int left = questions.size(); left > 0; left--) {
            Question<?> question = questions.poll();
            if (question != null) question.put(match);
        }
    }

    void close() {
        closed = true;
        for (Question<?> question = questions.poll(); question != null; question = questions.poll()) {
            question.answer.cancel(false);
        }
    }
}
