import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A PaintBol agent. `holmgang describe paintbol` lists the actions and queries, and Agent.java has all that an agent
 * can call. Each player has its own process, so fields can hold its memory.
 */
public class Bot extends Agent {
    /** The least chance at which it shoots. The command line can set it: @NAME@:minChance=0.8 */
    @Parameter double minChance = 0.4;

    private final String colour = map().getString("team");
    private final List<Json> sites = map().get("sites").asList(); // Only team modes have any: see docs/team-modes.md.
    private int goal = sites.isEmpty() ? 0 : seat() / 2 % sites.size(); // The site that it makes for.

    /** Called twice a game second. */
    @Override
    protected void act(Json observation) {
        Json me = observation.get("me");
        if (!me.getString("status").equals("playing")) return; // It was hit, and will be back in a few seconds.

        if (!sites.isEmpty()) chooseSite(me, observation);
        Vec2 here = Vec2.of(me);
        Optional<Json> enemy = observation.get("players").stream()
                .filter(player -> !player.getString("team").equals(colour))
                .min(Comparator.comparingDouble(player -> here.distanceTo(Vec2.of(player))));
        if (enemy.isPresent() && !me.getBoolean("carries_flag")) {
            report("fight"); // Names the state in replays.
            fight(me, enemy.get());
        } else if (!sites.isEmpty()) {
            report("objective");
            runTo(Vec2.of(sites.get(goal)));
        } else if (!me.getBoolean("moving")) { // A destination lasts until it is reached.
            report("explore");
            Vec2 size = Vec2.of(map().get("map_size"));
            runTo(new Vec2(random().nextDouble(size.x()), random().nextDouble(size.z())));
        }
    }

    private void fight(Json me, Json enemy) {
        order("aim", "target", enemy.get("id"));
        Json shot = ask("hit_chance", "target", enemy.get("id"));
        if (shot.getBoolean("clear") && Vec2.of(me).distanceTo(Vec2.of(enemy)) < 30) {
            order("stop"); // Standing still steadies the aim.
            if (me.getDouble("cooldown") == 0 && shot.getDouble("chance") >= minChance) order("shoot");
        } else {
            runTo(Vec2.of(enemy));
        }
    }

    private void chooseSite(Json me, Json observation) {
        switch (rules().getString("mode")) {
            case "flag" -> goal = me.getBoolean("carries_flag") ? team() : 1 - team(); // Stands have their teams' numbers.
            case "zones" -> {
                if (observation.get("sites").stream().anyMatch(this::isGoalAndOurs)) goal = (goal + 1) % sites.size();
            }
            default -> {
                if (me.get("targets").asList().isEmpty()) obey(observation.get("messages"));
                else command(me.get("targets").get(0).asInt());
            }
        }
    }

    private boolean isGoalAndOurs(Json site) {
        return site.getInt("site") == goal && site.has("owner") && site.getString("owner").equals(colour);
    }

    /** Only the captain knows what scores. Enemies hear this too. */
    private void command(int site) {
        goal = site;
        if (!rules().getBoolean("talk") || options().getBoolean("mute")) return;
        Json command = Json.object("type", "order", "team", colour, "site", site);
        order("communicate", "range", rules().get("talk_range"), "information", List.of(command));
    }

    private void obey(Json messages) {
        for (Json message : messages) {
            if (!message.getBoolean("from_captain")) continue;
            for (Json item : message.get("items")) {
                if (item.getString("type").equals("order")) goal = item.getInt("site");
            }
        }
    }

    private void runTo(Vec2 point) {
        order("move_to", "x", point.x(), "z", point.z(), "mode", "run");
    }

    public static void main(String[] arguments) throws Exception {
        new Bot().serve();
    }
}
