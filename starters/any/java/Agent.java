import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Plays one seat, by the protocol of docs/protocol.md. Extend it; nothing here needs changing. */
public abstract class Agent {
    /** Lets the command line set a field of type boolean, int, long, double or String. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    protected @interface Parameter {}

    private static final BufferedReader FROM_ENGINE = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private static final PrintStream TO_ENGINE = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

    static {
        // All that is printed goes to the log; see it with --show-logs.
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        System.setOut(System.err);
    }

    private final Json start = receive();
    private final Random random = new Random(start.get("seed").asLong());
    private final List<Json> actions = new ArrayList<>();
    private final List<Json> drawings = new ArrayList<>();
    private String state;
    private int turn;

    /** Called before the match, once the parameters are set. */
    protected void start() throws Exception {}

    /** Called every turn. With no order, the player carries on as before. */
    protected abstract void act(Json observation) throws Exception;

    /** Called after the match, with what `match --json` prints. It may neither ask nor order. */
    protected void finish(Json result) throws Exception {}

    public final int seat() {
        return start.getInt("seat");
    }

    public final int team() {
        return start.getInt("team");
    }

    public final int turn() {
        return turn;
    }

    public final Json rules() {
        return start.get("rules");
    }

    /** This seat's, such as its class. */
    public final Json options() {
        return start.get("options");
    }

    /** What the game tells this seat at the start. */
    public final Json map() {
        return start.get("map");
    }

    /** It has the seat's seed. Draw only from it, and matches repeat. */
    public final Random random() {
        return random;
    }

    /** Gives an order, as in {@code order("move_to", "x", 10, "z", 20)}. If it is refused, the log says why. */
    public final void order(String action, Object... keysAndValues) {
        actions.add(Json.object("do", action).with(keysAndValues));
    }

    /** Whether that order would be accepted, after those of this turn. */
    public final boolean can(String action, Object... keysAndValues) {
        List<Json> all = new ArrayList<>(actions);
        all.add(Json.object("do", action).with(keysAndValues));
        return ask("can", "actions", all).getBoolean("accepted");
    }

    /** Asks a query, as in {@code ask("observation")}, and returns the answer. */
    public final Json ask(String query, Object... keysAndValues) {
        TO_ENGINE.println(Json.object("type", "query", "ask", query).with(keysAndValues));
        Json answer = receive();
        if (answer.getString("answer").equals("error")) throw new IllegalArgumentException(answer.getString("reason"));
        return answer;
    }

    /** Names what it is doing, for replays. */
    public final void report(String state) {
        this.state = state;
    }

    /** Shows a "point", "line", "text" or "grid" in replays, until the next turn. */
    public final void draw(String drawing, Object... keysAndValues) {
        drawings.add(Json.object("draw", drawing).with(keysAndValues));
    }

    /** With "all", turns also have the costly sensors. */
    protected String sensors() {
        return "cheap";
    }

    /** Plays the match. Call it from main. */
    public final void serve() throws Exception {
        for (String name : start.get("parameters").asMap().keySet()) {
            try {
                setParameter(name);
            } catch (IllegalArgumentException wrong) {
                TO_ENGINE.println(Json.object("type", "reject", "parameter", name, "reason", wrong.getMessage()));
                return;
            }
        }
        Thread player = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> logWhere(player)));
        start();
        TO_ENGINE.println(Json.object("type", "ready", "sensors", sensors()));
        Json message = receive();
        for (; message.getString("type").equals("turn"); message = receive()) playTurn(message);
        finish(message.get("result"));
        System.exit(0); // Even if the agent has threads of its own.
    }

    private void playTurn(Json message) throws Exception {
        turn = message.getInt("turn");
        for (Json mistake : message.get("refused")) {
            System.out.println(mistake.get("action") + " was refused: " + mistake.getString("reason"));
        }
        act(message.get("observation"));
        Json answer = Json.object("type", "act", "turn", turn, "actions", actions, "drawings", drawings);
        TO_ENGINE.println(state == null ? answer : answer.with("state", state));
        actions.clear();
        drawings.clear();
    }

    private void setParameter(String name) throws IllegalAccessException {
        Field field = parameterField(name);
        Json value = start.get("parameters").get(name);
        String text = start.get("parameter_texts").getString(name);
        String type = field.getType().getSimpleName();
        field.setAccessible(true);
        try {
            field.set(this, switch (type) {
                case "boolean" -> value.asBoolean();
                case "int" -> value.asInt();
                case "long" -> value.asLong();
                case "double" -> value.asDouble();
                default -> text;
            });
        } catch (IllegalStateException | ArithmeticException wrong) {
            throw new IllegalArgumentException(
                    "the parameter '" + name + "' must be of type " + type + ", but got '" + text + "'", wrong);
        }
    }

    private Field parameterField(String name) {
        for (Class<?> type = getClass(); type != Agent.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.isAnnotationPresent(Parameter.class)) return field;
            }
        }
        throw new IllegalArgumentException("there is no parameter '" + name + "'");
    }

    /** The engine stops an agent that is out of time. The log then gets the place where it was. */
    private static void logWhere(Thread player) {
        StackTraceElement[] frames = player.getStackTrace();
        if (frames.length == 0) return; // It has thrown, and that is in the log.
        for (StackTraceElement frame : frames) {
            if (frame.getClassName().equals("java.lang.Shutdown")) return; // It has ended by itself.
        }
        Throwable place = new Throwable("it was stopped here");
        place.setStackTrace(frames);
        player.getThreadGroup().uncaughtException(player, place);
    }

    private static Json receive() {
        try {
            String line = FROM_ENGINE.readLine();
            if (line == null) System.exit(0); // The engine has gone.
            return Json.parse(line);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
