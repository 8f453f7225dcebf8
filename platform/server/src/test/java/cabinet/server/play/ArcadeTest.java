package cabinet.server.play;

import cabinet.client.Connection;
import cabinet.client.Session;
import cabinet.server.host.HostSettings;
import cabinet.server.host.TestSettings;
import cabinet.wire.Admission;
import java.io.IOException;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a host of its own. */
abstract class ArcadeTest {
    Arcade arcade;
    private final List<Datagrams> sockets = new ArrayList<>();

    @BeforeEach
    void startHost(@TempDir Path data) throws IOException {
        arcade = new Arcade(settings(data));
    }

    @AfterEach
    void stopHost() {
        sockets.forEach(Datagrams::close);
        arcade.close();
    }

    HostSettings settings(Path data) {
        return TestSettings.onLoopback(data, Arcade.TOKEN);
    }

    Datagrams socket(Admission seat) throws SocketException {
        Datagrams socket = new Datagrams(seat);
        sockets.add(socket);
        return socket;
    }

    Connection holding(int number, Admission seat) throws IOException {
        return arcade.client.connect(seat, session -> session.controls().hold("number", number));
    }

    static void awaitOn(Connection connection, Predicate<Session> condition) {
        Arcade.eventually().until(() -> connection.with(condition::test).join());
    }

    /** Waits until the client sees these echoes, in order of joining. */
    static void awaitEchoes(Connection connection, Integer... echoes) {
        awaitOn(
                connection,
                session -> session.replica().with("echo").stream()
                        .map(player -> player.get("echo"))
                        .toList()
                        .equals(List.of(echoes)));
    }

    static void end(Connection connection) {
        connection
                .with(session -> {
                    session.controls().send("end", true);
                    return true;
                })
                .join();
    }
}
