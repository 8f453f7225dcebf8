package cabinet.engine.replication;

import cabinet.engine.interest.Interest;
import cabinet.engine.interest.Sighting;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Circle;
import cabinet.engine.sim.WorldPlayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Orders what one viewer is due of the channels that are sent {@code within} a distance. Nearness multiplies urgency by
 * a bounded factor, so what is near goes first, and what is far waits longer but not for ever.
 */
final class NearFirst {
    /** The farthest waits this many times as long as what is where the viewer is. */
    private static final float FARTHEST_WAITS = 8;

    private final Interest interest;
    private final List<Channel> channels;
    private final List<Link> links = new ArrayList<>();
    private float[] distances = {};
    /** For each link its urgency's bits, which sort as it does, above its index. The most urgent is last. */
    private long[] order = {};

    NearFirst(List<Channel> all, Interest interest) {
        this.interest = interest;
        this.channels = all.stream()
                .filter(channel -> channel.reach().range() != null && !channel.isLarge())
                .toList();
    }

    void gather(Downlink downlink, int tick) {
        if (channels.isEmpty()) return;
        links.clear();
        float farthest = Float.MIN_NORMAL;
        for (Channel channel : channels) farthest = Math.max(farthest, gather(downlink, channel));
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            float slowness = 1 + (FARTHEST_WAITS - 1) * (distances[i] / farthest);
            order[i] =
                    (long) Float.floatToIntBits(link.urgency(link.record.channel, tick) / slowness) << Integer.SIZE | i;
        }
        Arrays.sort(order, 0, links.size());
    }

    int size() {
        return links.size();
    }

    /** @param rank 0 for the most urgent */
    Link get(int rank) {
        return links.get((int) order[links.size() - 1 - rank]);
    }

    /** 0 if nothing is due. */
    float highestUrgency() {
        return links.isEmpty() ? 0 : Float.intBitsToFloat((int) (order[links.size() - 1] >> Integer.SIZE));
    }

    /** Returns the greatest distance. */
    private float gather(Downlink downlink, Channel channel) {
        WorldPlayer player = downlink.viewer.subject();
        Circle circle = interest.circleOf(channel, player);
        int due = downlink.lastDue(channel);
        float farthest = 0;
        for (Link link = downlink.oldestDirty(channel); link != null && link.stamp <= due; link = link.next) {
            if (links.size() == order.length) {
                order = new long[2 * links.size() + 1];
                distances = Arrays.copyOf(distances, order.length);
            }
            Sighting sighting = link.record.sighting();
            boolean own = link.record.entity.ownerOrNull() == player;
            float distance = own ? 0 : (float) Math.min(sighting.distanceIn(circle), Float.MAX_VALUE);
            farthest = Math.max(farthest, distance);
            distances[links.size()] = distance;
            links.add(link);
        }
        return farthest;
    }
}
