package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.client.RefusedException;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Plays the race game over UDP, a private match for each call, since those start at once. */
final class Racers implements AutoCloseable {
    private final RunningHost host;
    private final CabinetClient client;

    Racers(RunningHost host) throws IOException {
        this.host = host;
        this.client = new CabinetClient(URI.create(host.url()), Jar.ADMIN_TOKEN);
    }

    /** Returns once the match runs. */
    Connection start(String gameType, String name) throws IOException {
        JsonNode room = host.post("/api/rooms", Map.of("gameType", gameType, "bots", true));
        String code = room.path("code").asText();
        CompletableFuture<Void> running = new CompletableFuture<>();
        Connection seat = client.connect(client.joinRoom(code, name, Protocol.UDP), session -> {
            if (session.replica().phase().equals("running")) running.complete(null);
        });
        host.post(
                "/api/rooms/" + code + "/start",
                null,
                "Cabinet-Room-Key",
                room.path("ownerKey").asText());
        running.join();
        return seat;
    }

    /** Connects to a seat that another host gave out. */
    Connection takeBack(Admission seat) throws IOException {
        Admission again = await().atMost(Duration.ofMinutes(1))
                .ignoreException(RefusedException.class)
                .until(() -> client.rejoin(seat.ticket()), Objects::nonNull);
        return client.connect(again, session -> {});
    }

    /** Returns the match's ID once its player has been shown the result. */
    static String win(Connection seat) {
        assertThat(command(seat, "step", 9).parting().join().reason()).isEqualTo("finished");
        return seat.admission().matchId();
    }

    static Connection command(Connection seat, String name, Object value) {
        return seat.with(session -> {
                    session.controls().send(name, value);
                    return seat;
                })
                .join();
    }

    /** Waits until the match has been recorded for at least a second. */
    void awaitReplay(Connection seat) {
        String matchId = seat.admission().matchId();
        await().atMost(Duration.ofMinutes(1)).until(() -> replayLength(matchId) > 0);
        int start = replayLength(matchId);
        await().atMost(Duration.ofMinutes(1)).until(() -> replayLength(matchId) > start);
    }

    int replayLength(String matchId) {
        var reply = host.send(
                "GET", "/api/admin/history/" + matchId + "/replay", null, "Authorization", "Bearer " + Jar.ADMIN_TOKEN);
        return reply.statusCode() == 200 ? reply.body().length() : 0;
    }

    @Override
    public void close() {
        client.close();
    }
}
