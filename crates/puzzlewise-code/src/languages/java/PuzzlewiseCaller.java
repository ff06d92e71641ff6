import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Calls a method of a user's file, for the request on standard input. The crate puzzlewise-code
 * describes the request and the reply, in its module `call`.
 *
 * <p>The argument is the class with the file's own `main`, if it has one.
 */
public class PuzzlewiseCaller {
    private static final String MARK = "\u001epuzzlewise:";

    /** A longer chain of nodes is taken for a cycle. */
    private static final int MAX_NODES = 5_000_000;

    private static List<?> numbers;

    /** The nodes of the latest tree by their values, and how long the latest list with a cycle is. */
    private static final Map<Object, Object> treeNodes = new HashMap<>();

    private static int cycleLength;

    private final String request;
    private int at = 0;
    private final StringBuilder reply = new StringBuilder();

    /** Says why the call is not possible. */
    private static class Refusal extends Exception {
        Refusal(String cause) {
            super(cause);
        }
    }

    private PuzzlewiseCaller(String request) {
        this.request = request;
    }

    public static long puzzlewise_number(int index, long written) {
        return numbers.get(index) == null ? written : Long.parseLong((String) numbers.get(index));
    }

    public static void main(String[] arguments) throws Throwable {
        try {
            String request = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
            new PuzzlewiseCaller(request).serve(arguments);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        } catch (Refusal refusal) {
            System.out.println(MARK + MARK + "U" + refusal.getMessage());
        }
    }

    private void serve(String[] mainClass) throws Exception {
        List<?> parts = (List<?>) read();
        String[] path = ((String) parts.get(0)).split("\\.");
        numbers = (List<?>) parts.get(2);
        if (path[0].isEmpty()) {
            Method main = Class.forName(mainClass[0]).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            System.out.print(MARK);
            main.invoke(null, (Object) new String[0]);
            return;
        }
        Class<?> owner = Class.forName(path[0]);
        while (parts.size() > 3) {
            Object[] values = ((List<?>) parts.remove(3)).toArray();
            String shown = (String) parts.get(1);
            reply.setLength(0);
            System.out.print(MARK);
            if (path.length == 1) operate(owner, values, shown.equals("tries"));
            else call(owner, path[1], values, shown);
            System.out.println(MARK + "V" + reply);
        }
    }

    private void call(Class<?> owner, String name, Object[] values, String shown) throws Exception {
        Method method = find(owner.getDeclaredMethods(), name, values);
        Object self = Modifier.isStatic(method.getModifiers()) ? null : make(owner);
        long started = System.nanoTime();
        Object result = method.invoke(self, values);
        tellTime(started);
        if (Character.isDigit(shown.charAt(0))) write(Arrays.asList(result, values[Integer.parseInt(shown)]));
        else write(method.getReturnType() == void.class && values.length > 0 ? values[0] : result);
    }

    /** Makes an object, and writes the results of its operations. */
    private void operate(Class<?> owner, Object[] calls, boolean catches) throws Exception {
        Object[] given = ((List<?>) calls[0]).toArray();
        Method[] methods = owner.getDeclaredMethods();
        long started = System.nanoTime();
        Object self = find(owner.getDeclaredConstructors(), owner.getName(), given).newInstance(given);
        reply.append("[void");
        for (int index = 1; index < calls.length; index++) {
            List<?> call = (List<?>) calls[index];
            Object[] values = call.subList(2, call.size()).toArray();
            reply.append(',');
            try {
                Object result = find(methods, (String) call.get(0), values).invoke(self, values);
                if (call.get(1).equals("void")) reply.append("void");
                else write(result);
            } catch (InvocationTargetException error) {
                if (!catches || error.getCause() instanceof VirtualMachineError) throw error;
                System.err.println(new StringBuilder().append(call.get(0)).append(": ").append(error.getCause()));
                reply.append("raised");
            }
        }
        tellTime(started);
        reply.append(']');
    }

    private static void tellTime(long started) {
        System.err.println(new StringBuilder(MARK).append((System.nanoTime() - started) / 1_000_000));
    }

    /** The one of `all` that takes `values`, which are converted to its types. A public one comes first. */
    private static <T extends Executable> T find(T[] all, String name, Object[] values) throws Exception {
        List<T> named = new ArrayList<>();
        for (T method : all) {
            if (method.getName().equals(name) && method.getParameterCount() == values.length) named.add(method);
        }
        if (named.size() > 1) {
            Comparator<T> publicFirst = Comparator.comparing(m -> !Modifier.isPublic(m.getModifiers()));
            named.sort(publicFirst.thenComparing(Object::toString));
        }
        for (T method : named) {
            try {
                Object[] converted = new Object[values.length];
                Type[] types = method.getGenericParameterTypes();
                for (int index = 0; index < values.length; index++) converted[index] = convert(values[index], types[index]);
                System.arraycopy(converted, 0, values, 0, values.length);
                method.setAccessible(true);
                return method;
            } catch (ClassCastException | IllegalArgumentException error) {
                // Another method of this name may take them.
            }
        }
        throw new Refusal("the values of the input do not have its parameters' types");
    }

    private static Object make(Class<?> type, Object... values) throws Exception {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() != values.length) continue;
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        }
        throw new Refusal("`" + type.getName() + "` has no constructor that can be used");
    }

    private boolean take(String word) {
        while (request.charAt(at) == ' ' || request.charAt(at) == ',') at++;
        boolean isNext = request.startsWith(word, at);
        if (isNext) at += word.length();
        return isNext;
    }

    /** A list, null, or the text of a string or a number. */
    private Object read() {
        if (take("null")) return null;
        if (take("[")) {
            List<Object> items = new ArrayList<>();
            while (!take("]")) items.add(read());
            return items;
        }
        boolean isQuoted = take("\"");
        StringBuilder word = new StringBuilder();
        while ((isQuoted ? "\"" : ",]").indexOf(request.charAt(at)) < 0) {
            if (request.charAt(at) == '\\') at++;
            word.append(request.charAt(at++));
        }
        if (isQuoted) at++;
        return word.toString();
    }

    private static Object convert(Object value, Type type) throws Exception {
        if (type instanceof WildcardType) return convert(value, ((WildcardType) type).getUpperBounds()[0]);
        Class<?> raw = rawClass(type);
        if (raw.isArray()) {
            List<?> items = (List<?>) value;
            Type item = raw.getComponentType();
            if (type instanceof GenericArrayType) item = ((GenericArrayType) type).getGenericComponentType();
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) Array.set(array, index, convert(items.get(index), item));
            return array;
        }
        if (Iterable.class.isAssignableFrom(raw)) {
            Type item = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Integer.class;
            Collection<Object> items = emptyCollection(raw);
            for (Object each : (List<?>) value) items.add(convert(each, item));
            return items;
        }
        if (links(raw) != null) return value instanceof List ? buildNodes((List<?>) value, raw) : treeNodes.get(value);
        String text = (String) value;
        if (raw == int.class || raw == Integer.class) return Integer.valueOf(text);
        if (raw == long.class || raw == Long.class) return Long.valueOf(text);
        if (raw == short.class || raw == Short.class) return Short.valueOf(text);
        if (raw == byte.class || raw == Byte.class) return Byte.valueOf(text);
        if (raw == double.class || raw == Double.class) return Double.valueOf(text);
        if (raw == float.class || raw == Float.class) return Float.valueOf(text);
        if (raw == boolean.class || raw == Boolean.class) return Boolean.valueOf(text);
        if (raw == char.class || raw == Character.class) return text.charAt(0);
        if (raw == BigInteger.class) return new BigInteger(text);
        if (raw == BigDecimal.class) return new BigDecimal(text);
        return raw.cast(text);
    }

    private static Class<?> rawClass(Type type) {
        if (type instanceof ParameterizedType) return (Class<?>) ((ParameterizedType) type).getRawType();
        if (type instanceof GenericArrayType) {
            return Array.newInstance(rawClass(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        return (Class<?>) type;
    }

    private static Collection<Object> emptyCollection(Class<?> type) {
        List<Collection<Object>> kinds = List.of(
            new ArrayList<>(), new HashSet<>(), new TreeSet<>(), new LinkedList<>(), new ArrayDeque<>(), new java.util.Vector<>());
        for (Collection<Object> kind : kinds) {
            if (type.isInstance(kind)) return kind;
        }
        throw new ClassCastException();
    }

    /** The fields that lead to other nodes, or null if this is no class of nodes. */
    private static Field[] links(Class<?> type) throws Exception {
        if (type.getName().endsWith("ListNode")) return new Field[] {field(type, "next")};
        if (type.getName().endsWith("TreeNode")) return new Field[] {field(type, "left"), field(type, "right")};
        return null;
    }

    private static Field field(Class<?> type, String name) throws Refusal {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException error) {
            throw new Refusal("`" + type.getName() + "` has no field `" + name + "`");
        }
    }

    private static Object buildNodes(List<?> values, Class<?> type) throws Exception {
        List<Object> nodes = new ArrayList<>();
        Type valueType = field(type, "val").getType();
        String last = values.isEmpty() ? "" : String.valueOf(values.get(values.size() - 1));
        cycleLength = last.startsWith("@") ? values.size() - 1 : 0;
        if (cycleLength > 0) values = values.subList(0, cycleLength);
        for (Object value : values) nodes.add(value == null ? null : make(type, convert(value, valueType)));
        Field[] links = links(type);
        int next = 1;
        for (Object node : nodes) {
            for (Field link : links) {
                if (node != null && next < nodes.size()) link.set(node, nodes.get(next++));
            }
        }
        for (int index = nodes.size() - 1; index >= 0 && links.length == 2; index--) treeNodes.put(values.get(index), nodes.get(index));
        if (cycleLength > 0) links[0].set(nodes.get(cycleLength - 1), nodes.get(Integer.parseInt(last.substring(1))));
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /** A linked list in order, or a tree level by level. */
    private static List<Object> nodeValues(Object first) throws Exception {
        List<Object> nodes = new ArrayList<>(List.of(first));
        Field[] links = links(first.getClass());
        Field value = field(first.getClass(), "val");
        for (int index = 0; index < nodes.size(); index++) {
            if (index > MAX_NODES) throw new IllegalStateException("the nodes of the result form a cycle");
            Object node = nodes.get(index);
            if (node == null) continue;
            for (Field link : links) nodes.add(nodes.size() == cycleLength ? null : link.get(node));
            nodes.set(index, value.get(node));
        }
        while (nodes.get(nodes.size() - 1) == null) nodes.remove(nodes.size() - 1);
        return nodes;
    }

    private static Object[] inOrder(Collection<?> items) {
        Object[] sorted = items.toArray();
        try {
            Arrays.sort(sorted);
        } catch (ClassCastException error) {
            Arrays.sort(sorted, Comparator.comparing(String::valueOf));
        }
        return sorted;
    }

    private void write(Object value) throws Exception {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            reply.append(value);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            reply.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c < ' ' || c == '"' || c == '\\') reply.append(String.format("\\u%04x", (int) c));
                else reply.append(c);
            }
            reply.append('"');
        } else if (value.getClass().isArray()) {
            reply.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index));
                reply.append(',');
            }
            reply.append(']');
        } else if (value instanceof Collection) {
            write(value instanceof Set ? inOrder((Set<?>) value) : ((Collection<?>) value).toArray());
        } else if (value instanceof Map) {
            Object[] pairs = inOrder(((Map<?, ?>) value).keySet());
            Arrays.setAll(pairs, index -> new Object[] {pairs[index], ((Map<?, ?>) value).get(pairs[index])});
            write(pairs);
        } else if (value instanceof Map.Entry) {
            write(new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()});
        } else if (links(value.getClass()) != null) {
            write(nodeValues(value));
        } else {
            throw new Refusal("a result of the type `" + value.getClass().getName() + "` is not supported");
        }
    }
}
