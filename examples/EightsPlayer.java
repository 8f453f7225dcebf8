import cabinet.client.CabinetClient;
import cabinet.client.Listener;
import cabinet.client.ReplicaEntity;
import cabinet.client.Session;
import cabinet.wire.Admission;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** Plays one game of Crazy Eights over UDP: java -cp cabinet.jar EightsPlayer.java URL [ROOM_CODE] */
public final class EightsPlayer implements Listener {
    private Object lastTurn = "none";

    public static void main(String[] arguments) throws IOException {
        try (var client = new CabinetClient(URI.create(arguments[0]))) {
            Admission seat = arguments.length > 1
                    ? client.joinRoom(arguments[1], "Java")
                    : client.join("eights", "Java");
            client.connect(seat, new EightsPlayer()).parting().join();
            var result = arguments.length > 1 ? client.roomResult(arguments[1]) : client.result(seat.matchId());
            System.out.println(result.get("standings"));
        }
    }

    @Override
    public void onTick(Session session) {
        ReplicaEntity world = session.replica().entity(0).orElse(null);
        ReplicaEntity me = session.replica().me().orElse(null);
        // Components arrive one by one, so any may be missing.
        if (world == null || me == null || !world.has("turn") || !world.has("table") || !me.has("hand")) return;
        if (!world.get("turn", "player").equals(me.id()) || world.get("turn").equals(lastTurn)) return;
        lastTurn = world.get("turn");
        ((List<?>) me.get("hand"))
                .stream()
                .map(card -> (Map<?, ?>) card)
                .filter(card -> fits(card, world))
                .findFirst()
                .ifPresentOrElse(
                        card -> session.controls().send("play", Map.of("card", card, "suit", card.get("suit"))),
                        () -> session.controls().send("draw", Map.of()));
    }

    private static boolean fits(Map<?, ?> card, ReplicaEntity world) {
        Object rank = card.get("rank");
        if (!world.get("table", "owed").equals(0)) return rank.equals(2);
        return rank.equals(8)
                || rank.equals(((Map<?, ?>) world.get("table", "top")).get("rank"))
                || card.get("suit").equals(world.get("table", "suit"));
    }
}
