package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.api.GameType;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;
import org.pf4j.Extension;
import org.pf4j.processor.ExtensionStorage;

/**
 * Finds and makes a jar's game types. PF4J's {@code getExtensions} skips a class that fails, and says so only in a log.
 */
record GameTypeExtensions(PluginArchive archive, ClassLoader classes) {
    static final String INDEX = "META-INF/extensions.idx";
    private static final String SERVICES = "META-INF/services/" + GameType.class.getName();

    /**
     * At least one, in the order of their classes' names. Only javac writes the index, and only when asked, so a jar
     * without one is searched for the annotation.
     */
    List<GameType> gameTypes(Collection<String> indexed) throws IOException, ReflectiveOperationException {
        List<Class<?>> types = listed(INDEX, indexed);
        if (types.isEmpty()) types = listed(SERVICES, services());
        if (types.isEmpty())
            types = mentioning(Extension.class).stream()
                    .filter(type -> type.isAnnotationPresent(Extension.class) && isMakeable(type))
                    .toList();
        if (types.isEmpty()) throw noGameType(indexed);
        List<GameType> made = new ArrayList<>();
        for (Class<?> type : types) made.add(make(type));
        return made;
    }

    private List<Class<?>> listed(String file, Collection<String> names) {
        List<Class<?>> types = new ArrayList<>();
        for (String name : new TreeSet<>(names)) {
            try {
                Class<?> type = classes.loadClass(name.replace("\uFEFF", ""));
                if (isMakeable(type)) types.add(type);
            } catch (ClassNotFoundException e) {
                throw new PluginRefusal(
                        ("%s lists %s, but the jar has no such class; if it was renamed or relocated, build"
                                        + " from clean or delete that file")
                                .formatted(file, name));
            }
        }
        return types;
    }

    private Set<String> services() throws IOException {
        Set<String> names = new TreeSet<>();
        ExtensionStorage.read(new StringReader(new String(archive.read(SERVICES).orElse(new byte[0]), UTF_8)), names);
        return names;
    }

    /** Goes by their bytes, since loading every class of every library would fail on what those leave optional. */
    private List<Class<?>> mentioning(Class<?> mentioned) throws ClassNotFoundException {
        String spelling = mentioned.getName().replace('.', '/');
        List<Class<?>> found = new ArrayList<>();
        for (String file : archive.names()) {
            String name = FilenameUtils.removeExtension(file).replace('/', '.');
            if (!ClassPath.isClass(file) || JavaPluginClasses.isShared(name)) continue;
            if (new String(archive.read(file).orElseThrow(), ISO_8859_1).contains(spelling)) {
                found.add(classes.loadClass(name));
            }
        }
        return found;
    }

    private PluginRefusal noGameType(Collection<String> indexed) throws ClassNotFoundException {
        for (Class<?> type : mentioning(GameType.class)) {
            if (isMakeable(type)) {
                return new PluginRefusal(
                        type.getName() + " implements GameType but is not marked; add @org.pf4j.Extension");
            }
            if (GameType.class.isAssignableFrom(type)) {
                return new PluginRefusal(type.getName()
                        + " is abstract, and no subclass of it is marked; add @org.pf4j.Extension to one");
            }
        }
        if (indexed.isEmpty()) {
            return new PluginRefusal(
                    "it has no game type; mark a class that implements GameType with @org.pf4j.Extension");
        }
        return new PluginRefusal(
                ("it has no game type, since %s does not implement cabinet.api.GameType; implement it, and"
                                + " do not let the build relocate cabinet.api")
                        .formatted(new TreeSet<>(indexed).first()));
    }

    private static boolean isMakeable(Class<?> type) {
        return GameType.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers());
    }

    /** The constructor need not be public: that of a Kotlin or Scala {@code object} never is. */
    private static GameType make(Class<?> type) throws ReflectiveOperationException {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return (GameType) constructor.newInstance();
        } catch (NoSuchMethodException e) {
            boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
            String fault =
                    isInner ? "is an inner class; make it static" : "has no constructor without parameters; add one";
            throw new PluginRefusal("the game type " + type.getName() + " " + fault);
        }
    }
}
