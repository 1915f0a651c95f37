import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A JSON value, which never changes. Asking for what it does not have throws an exception that says what it has.
 * Print one to see it whole.
 */
public final class Json implements Iterable<Json> {
    /** Null, a Boolean, a Number, a String, a List of Json, or a Map from String to Json. */
    private final Object value;

    private Json(Object value) {
        this.value = value;
    }

    /** From null, a boolean, a finite number, a string, a Json, or an Iterable or Map of such. */
    public static Json of(Object value) {
        if (value instanceof Json json) return json;
        if (value instanceof Map<?, ?> map) {
            Map<String, Json> members = new LinkedHashMap<>();
            map.forEach((key, member) -> members.put(key.toString(), of(member)));
            return new Json(members);
        }
        if (value instanceof Iterable<?> iterable) {
            List<Json> items = new ArrayList<>();
            for (Object item : iterable) items.add(of(item));
            return new Json(List.copyOf(items));
        }
        boolean isFinite = value instanceof Number number && Double.isFinite(number.doubleValue());
        if (isFinite || value == null || value instanceof Boolean || value instanceof String) return new Json(value);
        throw new IllegalArgumentException("JSON cannot hold " + value);
    }

    /** Keys and values take turns, as in {@code Json.object("x", 10, "z", 20)}. */
    public static Json object(Object... keysAndValues) {
        return new Json(Map.of()).with(keysAndValues);
    }

    public static Json parse(String text) {
        return new Parser(text).whole();
    }

    /** A copy of this object, with more keys and values. */
    public Json with(Object... keysAndValues) {
        if (keysAndValues.length % 2 != 0) throw new IllegalArgumentException("each key needs a value");
        Map<String, Json> members = new LinkedHashMap<>(asMap());
        for (int i = 0; i < keysAndValues.length; i += 2) members.put((String) keysAndValues[i], of(keysAndValues[i + 1]));
        return new Json(members);
    }

    /** Whether this object has the key, with a value other than null. */
    public boolean has(String key) {
        Json member = members().get(key);
        return member != null && !member.isNull();
    }

    public Json get(String key) {
        Json member = members().get(key);
        if (member == null) throw new NoSuchElementException("there is no '" + key + "' among " + members().keySet());
        return member;
    }

    public Json get(int index) {
        return asList().get(index);
    }

    public boolean getBoolean(String key) {
        return get(key).asBoolean();
    }

    public int getInt(String key) {
        return get(key).asInt();
    }

    public double getDouble(String key) {
        return get(key).asDouble();
    }

    public String getString(String key) {
        return get(key).asString();
    }

    public boolean isNull() {
        return value == null;
    }

    public boolean asBoolean() {
        return as(Boolean.class, "true or false");
    }

    public int asInt() {
        return Math.toIntExact(asLong());
    }

    public long asLong() {
        if (asDouble() != Math.rint(asDouble())) throw mismatch("a whole number");
        return ((Number) value).longValue();
    }

    public double asDouble() {
        return as(Number.class, "a number").doubleValue();
    }

    public String asString() {
        return as(String.class, "a string");
    }

    @SuppressWarnings("unchecked")
    public List<Json> asList() {
        return as(List.class, "a list");
    }

    public Map<String, Json> asMap() {
        return Collections.unmodifiableMap(members());
    }

    /** Over the items of a list. */
    @Override
    public Iterator<Json> iterator() {
        return asList().iterator();
    }

    public Stream<Json> stream() {
        return asList().stream();
    }

    /** As JSON, on one line. */
    @Override
    public String toString() {
        if (value instanceof String text) return quoted(text);
        if (value instanceof List) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Json item : this) items.add(item.toString());
            return items.toString();
        }
        if (value instanceof Map) {
            StringJoiner members = new StringJoiner(",", "{", "}");
            members().forEach((key, member) -> members.add(quoted(key) + ":" + member));
            return members.toString();
        }
        return String.valueOf(value);
    }

    @SuppressWarnings("unchecked")
    private Map<String, Json> members() {
        return as(Map.class, "an object");
    }

    private <T> T as(Class<T> type, String wanted) {
        if (!type.isInstance(value)) throw mismatch(wanted);
        return type.cast(value);
    }

    private IllegalStateException mismatch(String wanted) {
        return new IllegalStateException(String.format("%.200s is not %s", this, wanted));
    }

    private static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') out.append('\\');
            if (c < ' ') out.append(String.format("\\u%04x", (int) c));
            else out.append(c);
        }
        return out.append('"').toString();
    }

    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Json whole() {
            Json json = value();
            skipSpaces();
            if (at < text.length()) throw fault();
            return json;
        }

        private Json value() {
            if (take("{")) return new Json(members());
            if (take("[")) return new Json(items());
            if (take("\"")) return new Json(restOfString());
            if (take("true")) return new Json(true);
            if (take("false")) return new Json(false);
            return new Json(take("null") ? null : number());
        }

        private Map<String, Json> members() {
            Map<String, Json> members = new LinkedHashMap<>();
            while (!take("}")) {
                if (!members.isEmpty()) expect(",");
                expect("\"");
                String key = restOfString();
                expect(":");
                members.put(key, value());
            }
            return members;
        }

        private List<Json> items() {
            List<Json> items = new ArrayList<>();
            while (!take("]")) {
                if (!items.isEmpty()) expect(",");
                items.add(value());
            }
            return List.copyOf(items);
        }

        private String restOfString() {
            StringBuilder out = new StringBuilder();
            for (char c = next(); c != '"'; c = next()) out.append(c == '\\' ? escaped() : c);
            return out.toString();
        }

        private char escaped() {
            char c = next();
            return switch (c) {
                case '"', '\\', '/' -> c;
                case 'b' -> '\b';
                case 'f' -> '\f';
                case 'n' -> '\n';
                case 'r' -> '\r';
                case 't' -> '\t';
                case 'u' -> (char) Integer.parseInt(new String(new char[] {next(), next(), next(), next()}), 16);
                default -> throw fault();
            };
        }

        private Number number() {
            int start = at;
            boolean isWhole = true;
            for (; at < text.length() && "0123456789-+.eE".indexOf(text.charAt(at)) >= 0; at++) {
                isWhole &= ".eE".indexOf(text.charAt(at)) < 0;
            }
            if (at == start) throw fault();
            if (isWhole && at - start <= 18) return Long.parseLong(text, start, at, 10);
            return Double.parseDouble(text.substring(start, at));
        }

        private char next() {
            if (at == text.length()) throw fault();
            return text.charAt(at++);
        }

        private void skipSpaces() {
            while (at < text.length() && text.charAt(at) <= ' ') at++;
        }

        private boolean take(String token) {
            skipSpaces();
            if (!text.startsWith(token, at)) return false;
            at += token.length();
            return true;
        }

        private void expect(String token) {
            if (!take(token)) throw fault();
        }

        private IllegalArgumentException fault() {
            return new IllegalArgumentException("this is no JSON, at character " + at);
        }
    }
}
