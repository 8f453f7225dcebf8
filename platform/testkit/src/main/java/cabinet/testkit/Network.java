package cabinet.testkit;

/**
 * How a simulated link treats packets, in each direction.
 *
 * @param loss the chance that a packet is lost
 * @param duplication the chance that it arrives twice
 * @param delayTicks how long every packet takes
 * @param jitterTicks up to how much longer, which reorders them
 */
public record Network(double loss, double duplication, int delayTicks, int jitterTicks) {
    public static final Network PERFECT = new Network(0, 0, 0, 0);
}
