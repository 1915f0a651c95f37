import java.util.Comparator;
import java.util.Optional;

/**
 * A Tanks' Assault agent for any seat, in both modes. `holmgang describe tanks` lists the actions and queries, and
 * Agent.java has all that an agent can call.
 */
public class Bot extends Agent {
    /** How near it drives to shoot. The command line can set it: @NAME@:reach=15 */
    @Parameter double reach = 25;

    /** Called ten times a game second. An order to drive lasts until the next one. */
    @Override
    protected void act(Json observation) {
        Json me = observation.get("tanks").get(seat());
        Vec2 here = Vec2.of(me);
        Optional<Json> foe = observation.get("tanks").stream()
                .filter(tank -> tank.getBoolean("alive") && tank.getInt("team") != me.getInt("team"))
                .min(Comparator.comparingDouble(tank -> here.distanceTo(Vec2.of(tank))));
        if (foe.isEmpty()) {
            report("wait"); // Names the state in replays.
            order("drive");
            return;
        }
        Vec2 there = Vec2.of(foe.get());
        if (here.distanceTo(there) > reach || !ask("line", "to", there.toJson()).getBoolean("clear")) {
            report("hunt");
            order("move_to", "x", there.x(), "z", there.z());
        } else {
            report("attack");
            attack(me, foe.get());
        }
    }

    /** The gun points where the hull does. Turn to where the foe will be when the shell arrives. */
    private void attack(Json me, Json foe) {
        Vec2 here = Vec2.of(me);
        Vec2 there = Vec2.of(foe);
        double seconds = here.distanceTo(there) / rules().getDouble("shell_speed");
        double bearing = here.bearingTo(there.ahead(foe.getDouble("facing"), foe.getDouble("speed") * seconds));
        order("head", "bearing", bearing);
        boolean isOnTarget = Math.abs(Math.IEEEremainder(bearing - me.getDouble("facing"), 360)) < 3;
        if (isOnTarget && can("fire")) order("fire");
        if (can("launch")) order("launch");
    }

    public static void main(String[] arguments) throws Exception {
        new Bot().serve();
    }
}
