package cabinet.engine.rules;

/** A disc, edge included. Its tests of a box round as its test of a point does, so the two never disagree. */
public record Circle(double x, double y, double radiusSquared) {
    public static final Circle NOWHERE = new Circle(0, 0, -1);

    public static Circle around(double x, double y, double radius) {
        return new Circle(x, y, radius * radius);
    }

    public double distanceSquared(double pointX, double pointY) {
        double dx = pointX - x;
        double dy = pointY - y;
        return dx * dx + dy * dy;
    }

    public boolean contains(double pointX, double pointY) {
        return distanceSquared(pointX, pointY) <= radiusSquared;
    }

    public boolean touches(double left, double top, double right, double bottom) {
        return contains(x < left ? left : x > right ? right : x, y < top ? top : y > bottom ? bottom : y);
    }

    public boolean covers(double left, double top, double right, double bottom) {
        return contains(x - left > right - x ? left : right, y - top > bottom - y ? top : bottom);
    }
}
