/**
 * An agent for @GAME@. `holmgang describe @GAME@` lists the game's actions and queries, and Agent.java has all that an
 * agent can call.
 */
public class Bot extends Agent {
    /** The command line can set it: @NAME@:verbose=false */
    @Parameter boolean verbose = true;

    /** Called every turn. With no order, the player carries on as before. */
    @Override
    protected void act(Json observation) {
        // See it with --show-logs. There are also rules() and map().
        if (verbose && turn() == 0) System.out.println(observation);

        // Give orders with order("ACTION", "KEY", value, ...), and ask queries with ask("QUERY", "KEY", value, ...).
        report("idle"); // Names the state in replays.
    }

    public static void main(String[] arguments) throws Exception {
        new Bot().serve();
    }
}
