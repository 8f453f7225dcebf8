package cabinet.server.webhook;

import cabinet.server.background.BackgroundThread;
import cabinet.server.history.MatchRecord;
import cabinet.server.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts the results that are due, on a thread of its own, which waits for no receiver. */
public final class WebhookSender implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookSender.class);
    private static final Duration ANSWER_WITHIN = Duration.ofSeconds(15);
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);
    private static final int AT_ONCE = 8;

    /** After each failure in turn. Together they outlast a long weekend. */
    private static final List<Duration> PAUSES = Stream.of(
                    "5S", "30S", "2M", "10M", "30M", "1H", "2H", "5H", "10H", "24H", "24H", "24H")
            .map(pause -> Duration.parse("PT" + pause))
            .toList();

    private final WebhookTarget target;
    private final Deliveries deliveries;
    private final Function<String, Optional<MatchRecord>> results;
    private final InstantSource clock;
    private final Duration answerWithin;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final BackgroundThread thread = new BackgroundThread("webhook");
    private int underWay;

    /** @param results finds a stored result by its match's ID */
    public WebhookSender(
            WebhookTarget target,
            Deliveries deliveries,
            Function<String, Optional<MatchRecord>> results,
            InstantSource clock) {
        this(target, deliveries, results, clock, ANSWER_WITHIN);
    }

    WebhookSender(
            WebhookTarget target,
            Deliveries deliveries,
            Function<String, Optional<MatchRecord>> results,
            InstantSource clock,
            Duration answerWithin) {
        this.target = target;
        this.deliveries = deliveries;
        this.results = results;
        this.clock = clock;
        this.answerWithin = answerWithin;
        thread.every(LOOK_EVERY, this::postDue);
    }

    /** What is under way is posted again once its claim has run out. */
    @Override
    public void close() {
        thread.close();
    }

    private void postDue() {
        if (underWay == AT_ONCE) return;
        Instant now = clock.instant();
        for (Deliveries.Claim claim :
                deliveries.claim(AT_ONCE - underWay, now, now.plus(ANSWER_WITHIN.multipliedBy(2)))) {
            results.apply(claim.matchId())
                    .map(ResultEvent::of)
                    .ifPresentOrElse(event -> post(claim, event), () -> deliveries.taken(claim));
        }
    }

    /** The answer's body is not read, so one that never ends holds nothing up. */
    private void post(Deliveries.Claim claim, ResultEvent event) {
        var request = target.post(event.id(), clock.instant(), Json.write(event))
                .timeout(answerWithin)
                .build();
        var unused = http.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream())
                .whenComplete((answer, thrown) -> thread.soon(() -> {
                    underWay--;
                    settle(claim, answer == null ? describe(thrown) : failureIn(answer));
                    postDue();
                }));
        underWay++;
    }

    private void settle(Deliveries.Claim claim, @Nullable String failure) {
        if (failure == null) {
            deliveries.taken(claim);
            return;
        }
        Instant now = clock.instant();
        boolean last = claim.attempt() > PAUSES.size();
        deliveries.failed(claim, failure, now, last ? null : now.plus(spread(PAUSES.get(claim.attempt() - 1))));
        if (last || claim.attempt() == 1)
            LOG.warn(
                    "The webhook for match {} failed: {}; {}",
                    claim.matchId(),
                    failure,
                    last ? "giving up" : "it will be tried again");
    }

    /** So that what failed together does not come back together. */
    private static Duration spread(Duration pause) {
        return pause.plusMillis(ThreadLocalRandom.current().nextLong(pause.toMillis() / 10));
    }

    private static @Nullable String failureIn(HttpResponse<InputStream> answer) throws IOException {
        answer.body().close();
        return switch (answer.statusCode() / 100) {
            case 2 -> null;
            case 3 -> "it answered " + answer.statusCode() + ", and redirects are not followed";
            default -> "it answered " + answer.statusCode();
        };
    }

    private static String describe(Throwable thrown) {
        if (ExceptionUtils.indexOfType(thrown, HttpTimeoutException.class) >= 0) return "it did not answer in time";
        if (ExceptionUtils.indexOfType(thrown, ConnectException.class) >= 0)
            return "it could not be reached: its name is unknown, or nothing listens there";
        return "the connection failed (" + ExceptionUtils.getRootCauseMessage(thrown) + ")";
    }
}
