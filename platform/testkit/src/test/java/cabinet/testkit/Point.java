package cabinet.testkit;

import cabinet.api.Codec;

/** A position for the games of these tests. */
record Point(double x, double y) {
    static final Codec<Point> CODEC = Codec.of(Point.class, Codec.real(-1e38, 1e38), Codec.real(-1e38, 1e38));

    double squaredDistanceTo(Point other) {
        return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
    }
}
