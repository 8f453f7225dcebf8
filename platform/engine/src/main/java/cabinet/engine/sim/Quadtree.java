package cabinet.engine.sim;

import cabinet.engine.rules.Circle;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Points in a plane, found by circles. A grid would be shorter, but needs a cell size, and one world is asked with many
 * radii and may be crowded in one corner.
 */
final class Quadtree {
    private static final int LEAF_POINTS = 16;
    /** Points this close together stay in one leaf, however many they are. */
    private static final double SMALLEST_SIDE = 0x1p-20;

    /** An entity's place in the tree. */
    static class Point {
        final WorldEntity entity;
        private @Nullable Node leaf;
        private int indexInLeaf;

        Point(WorldEntity entity) {
            this.entity = entity;
        }

        /** NaN while it is not in the tree. */
        double x() {
            return leaf == null ? Double.NaN : leaf.coordinates[2 * indexInLeaf];
        }

        double y() {
            return leaf == null ? Double.NaN : leaf.coordinates[2 * indexInLeaf + 1];
        }
    }

    private Node root = squareAroundOrigin(1);

    /** Adds or moves the point. One beyond what a real can hold, or at NaN, is nowhere. */
    void put(Point point, double x, double y) {
        if (point.leaf != null && point.leaf.holds(x, y)) {
            point.leaf.store(point, point.indexInLeaf, x, y);
            return;
        }
        if (point.leaf != null) point.leaf.remove(point);
        double extent = Math.max(Math.abs(x), Math.abs(y));
        if (Double.isNaN(extent) || extent > Float.MAX_VALUE) return;
        if (!root.holds(x, y)) {
            Node outgrown = root;
            root = squareAroundOrigin(Math.scalb(2.0, Math.getExponent(extent)));
            outgrown.copyTo(root);
        }
        root.add(point, x, y);
    }

    /** Visits the points that are in one of the circles but not in both. The visitor must not change the tree. */
    void forEachInJustOne(Circle first, Circle second, Consumer<WorldEntity> visit) {
        root.forEachInJustOne(first, second, visit);
    }

    private static Node squareAroundOrigin(double half) {
        return new Node(null, -half, -half, half, half);
    }

    /** A square, less its right and bottom edges, with four children or else with points. */
    private static final class Node {
        private static final Point[] NO_POINTS = {};
        private static final double[] NO_COORDINATES = {};

        private final @Nullable Node parent;
        private final double left;
        private final double top;
        private final double right;
        private final double bottom;
        private Node @Nullable [] children;
        /** Of the points in and under this node. */
        private int count;

        private @Nullable Point[] points = NO_POINTS;
        /** Each point's x and y. They lie together, so that a search touches only the points that it finds. */
        private double[] coordinates = NO_COORDINATES;

        Node(@Nullable Node parent, double left, double top, double right, double bottom) {
            this.parent = parent;
            this.left = left;
            this.top = top;
            this.right = right;
            this.bottom = bottom;
        }

        boolean holds(double x, double y) {
            return x >= left && x < right && y >= top && y < bottom;
        }

        void add(Point point, double x, double y) {
            if (children == null && count >= LEAF_POINTS && canSplit()) split();
            if (children != null) {
                quarterOf(children, x, y).add(point, x, y);
            } else {
                if (count == points.length) {
                    points = Arrays.copyOf(points, Math.max(4, 2 * count));
                    coordinates = Arrays.copyOf(coordinates, 2 * points.length);
                }
                store(point, count, x, y);
            }
            count++;
        }

        void store(Point point, int index, double x, double y) {
            point.leaf = this;
            point.indexInLeaf = index;
            points[index] = point;
            coordinates[2 * index] = x;
            coordinates[2 * index + 1] = y;
        }

        /** Takes a point out of this leaf, and joins up the nodes above it that have become sparse. */
        void remove(Point point) {
            int last = --count;
            store(pointAt(last), point.indexInLeaf, coordinates[2 * last], coordinates[2 * last + 1]);
            points[last] = null;
            point.leaf = null;
            for (Node above = parent; above != null; above = above.parent) {
                if (--above.count <= LEAF_POINTS / 2) above.join();
            }
        }

        void copyTo(Node other) {
            if (children != null) {
                for (Node child : children) child.copyTo(other);
            } else {
                for (int i = 0; i < count; i++) other.add(pointAt(i), coordinates[2 * i], coordinates[2 * i + 1]);
            }
        }

        void forEachInJustOne(Circle first, Circle second, Consumer<WorldEntity> visit) {
            if (count == 0 || !(isTouchedBy(first) || isTouchedBy(second))) return;
            if (first.covers(left, top, right, bottom) && second.covers(left, top, right, bottom)) return;
            if (children != null) {
                for (Node child : children) child.forEachInJustOne(first, second, visit);
                return;
            }
            for (int i = 0; i < count; i++) {
                double x = coordinates[2 * i];
                double y = coordinates[2 * i + 1];
                if (first.contains(x, y) != second.contains(x, y)) visit.accept(pointAt(i).entity);
            }
        }

        private boolean isTouchedBy(Circle circle) {
            return circle.touches(left, top, right, bottom);
        }

        private Point pointAt(int index) {
            return Objects.requireNonNull(points[index]);
        }

        /** Far from the origin, a small square's middle cannot be told from its edge. */
        private boolean canSplit() {
            double side = right - left;
            return side > SMALLEST_SIDE && side > 2 * Math.ulp(Math.max(Math.abs(left), Math.abs(top)));
        }

        private void split() {
            double x = (left + right) / 2;
            double y = (top + bottom) / 2;
            Node[] quarters = {
                new Node(this, left, top, x, y),
                new Node(this, x, top, right, y),
                new Node(this, left, y, x, bottom),
                new Node(this, x, y, right, bottom)
            };
            for (int i = 0; i < count; i++) {
                double pointX = coordinates[2 * i];
                double pointY = coordinates[2 * i + 1];
                quarterOf(quarters, pointX, pointY).add(pointAt(i), pointX, pointY);
            }
            children = quarters;
            points = NO_POINTS;
            coordinates = NO_COORDINATES;
        }

        private void join() {
            Node[] quarters = Objects.requireNonNull(children);
            children = null;
            count = 0;
            for (Node quarter : quarters) quarter.copyTo(this);
        }

        private static Node quarterOf(Node[] quarters, double x, double y) {
            return quarters[(x < quarters[3].left ? 0 : 1) + (y < quarters[3].top ? 0 : 2)];
        }
    }
}
