/** A point on the ground, in metres. Angles are in degrees, from the x axis towards the z axis. */
public record Vec2(double x, double z) {
    /** From an object with x and z, or from anything that has such a position. */
    public static Vec2 of(Json thing) {
        Json point = thing.has("position") ? thing.get("position") : thing;
        return new Vec2(point.getDouble("x"), point.getDouble("z"));
    }

    public double distanceTo(Vec2 other) {
        return StrictMath.hypot(other.x - x, other.z - z);
    }

    public double bearingTo(Vec2 other) {
        return Math.toDegrees(StrictMath.atan2(other.z - z, other.x - x));
    }

    /** The point that lies this far along the bearing. */
    public Vec2 ahead(double bearing, double distance) {
        double angle = Math.toRadians(bearing);
        return new Vec2(x + distance * StrictMath.cos(angle), z + distance * StrictMath.sin(angle));
    }

    public Json toJson() {
        return Json.object("x", x, "z", z);
    }
}
