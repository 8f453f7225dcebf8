package cabinet.server.plugin;

import cabinet.api.GameType;
import cabinet.engine.CodeScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.DefaultPluginManager;
import org.pf4j.Plugin;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginFactory;
import org.pf4j.PluginLoader;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;

/** The classes of one version, in a PF4J manager of their own, since a manager takes only one version of a plugin. */
final class JavaPluginClasses implements CodeScope, AutoCloseable {
    private final Path jar;
    private final PluginArchive archive;
    private final ClassPath classPath;
    private final String id;
    private final DefaultPluginManager manager;
    private final PluginClassLoader classes;

    JavaPluginClasses(Path jar, PluginArchive archive, Descriptor descriptor) throws IOException {
        this.jar = jar;
        this.archive = archive;
        this.classPath = new ClassPath(jar, archive);
        this.id = descriptor.id();
        String pluginClass = descriptor.pluginClass().isEmpty() ? Plugin.class.getName() : descriptor.pluginClass();
        PluginDescriptor known = new DefaultPluginDescriptor(id, "", pluginClass, descriptor.version(), "*", "", "");
        manager = new DefaultPluginManager(jar.resolveSibling(".")) {
            @Override
            protected PluginDescriptorFinder getPluginDescriptorFinder() {
                return new Found(known);
            }

            @Override
            protected PluginLoader createPluginLoader() {
                return new Ready();
            }

            @Override
            protected PluginFactory createPluginFactory() {
                return new PluginClassFactory();
            }
        };
        classes = new PluginClassLoader(manager, known, new SharedClasses(), ClassLoadingStrategy.APD);
        classPath.jars().forEach(each -> classes.addFile(each.toFile()));
    }

    /** Whether a plugin gets the host's class of this name, even if it has one of its own. */
    static boolean isShared(String className) {
        return Stream.of("cabinet.api.", "org.pf4j.", "org.slf4j.").anyMatch(className::startsWith);
    }

    /** Runs the plugin's code, and throws whatever that does. */
    List<GameType> start() throws Throwable {
        ClassLoader outer = enter();
        try {
            PluginWrapper plugin = manager.getPlugin(manager.loadPlugin(jar));
            if (manager.startPlugin(id) != PluginState.STARTED) {
                throw Objects.requireNonNullElse(
                        plugin.getFailedException(), new IllegalStateException("it did not start"));
            }
            return new GameTypeExtensions(archive, classes).gameTypes(manager.getExtensionClassNames(id));
        } finally {
            leave(outer);
        }
    }

    /** Runs the plugin's {@code stop}. */
    @Override
    public void close() throws IOException {
        try (classPath;
                classes) {
            run(manager::unloadPlugins);
        }
    }

    @Override
    public @Nullable ClassLoader enter() {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        thread.setContextClassLoader(classes);
        return outer;
    }

    @Override
    public void leave(@Nullable ClassLoader outer) {
        Thread.currentThread().setContextClassLoader(outer);
    }

    private record Found(PluginDescriptor descriptor) implements PluginDescriptorFinder {
        @Override
        public boolean isApplicable(Path plugin) {
            return true;
        }

        @Override
        public PluginDescriptor find(Path plugin) {
            return descriptor;
        }
    }

    private final class Ready implements PluginLoader {
        @Override
        public boolean isApplicable(Path plugin) {
            return true;
        }

        @Override
        public ClassLoader loadPlugin(Path plugin, PluginDescriptor descriptor) {
            return classes;
        }
    }

    /**
     * All that a plugin sees of the host: the JDK, the API and what the API is made of. These come before any copy in
     * the plugin, and the host's other libraries cannot get in the way of the plugin's own.
     */
    private static final class SharedClasses extends ClassLoader {
        SharedClasses() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!isShared(name)) throw new ClassNotFoundException(name);
            return GameType.class.getClassLoader().loadClass(name);
        }
    }
}
