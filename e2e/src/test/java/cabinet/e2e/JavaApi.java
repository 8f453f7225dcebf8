package cabinet.e2e;

import static java.util.stream.Collectors.joining;

import cabinet.api.Delivery;
import cabinet.api.Entity;
import cabinet.api.GameType;
import cabinet.api.Holder;
import cabinet.api.Life;
import cabinet.api.Person;
import cabinet.api.Player;
import cabinet.api.Rules;
import cabinet.api.Sender;
import cabinet.api.World;
import cabinet.client.CabinetClient;
import cabinet.client.RefusedException;
import cabinet.client.Session;
import cabinet.script.ScriptGames;
import cabinet.testkit.TestMatch;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The documented Java API on the class path, as lines that a compatible change adds to but never alters. To list a
 * release's: {@code java -cp cabinet.jar e2e/src/test/java/cabinet/e2e/JavaApi.java}
 */
final class JavaApi {
    /** The API is these and every type of Cabinet's that their public members lead to. */
    private static final List<Class<?>> ENTRY_POINTS =
            List.of(GameType.class, TestMatch.class, CabinetClient.class, RefusedException.class, ScriptGames.class);

    /** These may gain abstract methods. In any other interface, one would break those who implement it. */
    private static final Set<Class<?>> ONLY_THE_HOST_IMPLEMENTS = Set.of(
            Delivery.class,
            Entity.class,
            Holder.class,
            Life.class,
            Person.class,
            Player.class,
            Rules.class,
            Sender.class,
            World.class);

    /** The constructor and methods of {@link Session} that are public only for the test kit. */
    private static final Set<String> SESSION_INTERNALS = Set.of(Session.class.getName(), "read", "write", "reconnect");

    private final SortedSet<String> lines = new TreeSet<>();
    private final Set<Class<?>> described = new HashSet<>();

    private JavaApi() {}

    public static void main(String[] arguments) {
        lines().forEach(System.out::println);
    }

    static SortedSet<String> lines() {
        JavaApi api = new JavaApi();
        ENTRY_POINTS.forEach(api::describe);
        return api.lines;
    }

    private void describe(Class<?> type) {
        if (!isCabinets(type) || !Modifier.isPublic(type.getModifiers()) || !described.add(type)) return;
        add(type, "is " + kind(type) + typeParameters(type.getTypeParameters()));
        supertypes(type).forEach(supertype -> add(type, "extends " + name(supertype)));
        members(type, type.getConstructors()).forEach(constructor -> add(type, "has " + signature(constructor)));
        members(type, type.getMethods()).forEach(method -> add(type, "has " + signature(method)));
        members(type, type.getFields()).forEach(field -> add(type, "has " + signature(field)));
        if (type.isSealed()) {
            Stream.of(type.getPermittedSubclasses()).forEach(this::describe);
        } else if (!Modifier.isFinal(type.getModifiers()) && !ONLY_THE_HOST_IMPLEMENTS.contains(type)) {
            // All on one line, so that one more abstract method alters it.
            add(type, "is implemented by writing " + abstractMethods(type));
        }
    }

    private void add(Class<?> type, String fact) {
        lines.add(type.getName() + " " + fact);
    }

    private static boolean isCabinets(Class<?> type) {
        return type.getPackageName().startsWith("cabinet.");
    }

    private static String kind(Class<?> type) {
        if (type.isInterface()) return "an interface";
        if (type.isEnum()) return "an enum";
        return type.isRecord() ? "a record" : "a class";
    }

    /** Indirect ones too, so that a new type may come between two old ones. */
    private static Stream<Type> supertypes(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.of(
                        Stream.ofNullable(type.getGenericSuperclass()).filter(parent -> parent != Object.class),
                        Stream.of(type.getGenericInterfaces()),
                        parents.filter(JavaApi::isCabinets).flatMap(JavaApi::supertypes))
                .flatMap(types -> types);
    }

    /** Inherited ones too, so that a member may move to a supertype. */
    private static <M extends Member> Stream<M> members(Class<?> type, M[] members) {
        return Stream.of(members)
                .filter(member -> isCabinets(member.getDeclaringClass()) && !member.isSynthetic())
                .filter(member -> !Set.of("equals", "hashCode", "toString").contains(member.getName()))
                .filter(member -> type != Session.class || !SESSION_INTERNALS.contains(member.getName()));
    }

    private String abstractMethods(Class<?> type) {
        return Stream.of(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(this::signature)
                .sorted()
                .collect(joining("; ", "{", "}"));
    }

    private String signature(Field field) {
        return staticWord(field) + name(field.getGenericType()) + " " + field.getName();
    }

    private String signature(Executable code) {
        String head =
                code instanceof Method method ? name(method.getGenericReturnType()) + " " + code.getName() : "new";
        String parameters = names(code.getGenericParameterTypes(), ", ");
        if (code.isVarArgs()) parameters = parameters.replaceFirst("\\[]$", "...");
        String thrown = names(code.getGenericExceptionTypes(), ", ");
        return staticWord(code)
                + (typeParameters(code.getTypeParameters()) + " " + head).strip()
                + "(" + parameters + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String staticWord(Member member) {
        return Modifier.isStatic(member.getModifiers()) ? "static " : "";
    }

    private String typeParameters(TypeVariable<?>[] variables) {
        if (variables.length == 0) return "";
        return Stream.of(variables)
                .map(variable -> variable.getName() + " extends " + names(variable.getBounds(), " & "))
                .map(variable -> variable.replaceFirst(" extends Object$", ""))
                .collect(joining(", ", " <", ">"));
    }

    private String names(Type[] types, String separator) {
        return Stream.of(types).map(this::name).collect(joining(separator));
    }

    /** Whatever a line names is part of the API, and so is described too. */
    private String name(Type type) {
        classesIn(type).forEach(this::describe);
        return type.getTypeName().replaceAll("\\bjava\\.lang\\.(?=[A-Z])", "");
    }

    private static Stream<Class<?>> classesIn(Type type) {
        if (type instanceof Class<?> plain)
            return plain.isArray() ? classesIn(plain.componentType()) : Stream.of(plain);
        if (type instanceof GenericArrayType array) return classesIn(array.getGenericComponentType());
        Stream<Type> parts = Stream.empty();
        if (type instanceof ParameterizedType generic) {
            parts = Stream.concat(Stream.of(generic.getRawType()), Stream.of(generic.getActualTypeArguments()));
        } else if (type instanceof WildcardType wildcard) {
            parts = Stream.concat(Stream.of(wildcard.getLowerBounds()), Stream.of(wildcard.getUpperBounds()));
        }
        return parts.flatMap(JavaApi::classesIn);
    }
}
