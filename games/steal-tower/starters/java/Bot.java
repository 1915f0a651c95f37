import java.util.Comparator;
import java.util.List;

/**
 * A Steal Tower agent. `holmgang describe steal-tower` lists the actions and queries, and Agent.java has all that an
 * agent can call.
 */
public class Bot extends Agent {
    /** For how many logs it asks the way. The command line can set it: @NAME@:choices=5 */
    @Parameter int choices = 3;

    /** Called five times a game second. Being at a site is enough to pick up, unload or steal. */
    @Override
    protected void act(Json observation) {
        Json me = observation.get("builders").get(seat());
        List<Json> logs = observation.get("logs").asList();
        int needed = map().getInt("goal") - me.getInt("stock");
        if (logs.isEmpty() || me.getInt("load") >= Math.min(capacity(me), needed)) {
            report("deliver"); // Names the state in replays.
            moveTo(Vec2.of(me.get("warehouse")));
        } else {
            report("fetch");
            fetch(Vec2.of(me), logs);
        }
    }

    /** Of the logs that look nearest, takes the one with the shortest path. */
    private void fetch(Vec2 here, List<Json> logs) {
        List<Vec2> nearest =
                logs.stream().map(Vec2::of).sorted(Comparator.comparingDouble(here::distanceTo)).limit(choices).toList();
        Vec2 best = null;
        double shortest = Double.POSITIVE_INFINITY;
        for (Vec2 log : nearest) {
            Json path = ask("path", "to", log.toJson());
            if (path.getBoolean("complete") && path.getDouble("length") < shortest) {
                best = log;
                shortest = path.getDouble("length");
            }
        }
        if (best != null) moveTo(best);
    }

    private int capacity(Json me) {
        return switch (me.getString("class")) {
            case "builder" -> rules().getInt("builder_load");
            case "strongman" -> rules().getInt("strongman_load");
            default -> 1;
        };
    }

    private void moveTo(Vec2 point) {
        order("move_to", "x", point.x(), "z", point.z());
    }

    public static void main(String[] arguments) throws Exception {
        new Bot().serve();
    }
}
