package cabinet.api;

/** A place in the world, as {@link Player#saw} gives it. */
public record Spot(double x, double y) {}
