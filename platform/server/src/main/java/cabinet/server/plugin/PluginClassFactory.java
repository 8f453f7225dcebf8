package cabinet.server.plugin;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.pf4j.Plugin;
import org.pf4j.PluginFactory;
import org.pf4j.PluginRuntimeException;
import org.pf4j.PluginWrapper;

/** Makes the class that {@code Plugin-Class} names. PF4J's own factory logs why it could not, and returns null. */
final class PluginClassFactory implements PluginFactory {
    private static final List<List<Class<?>>> SIGNATURES = List.of(List.of(PluginWrapper.class), List.of());

    @Override
    public Plugin create(PluginWrapper wrapper) {
        String name = wrapper.getDescriptor().getPluginClass();
        try {
            Constructor<?> constructor =
                    constructorOf(wrapper.getPluginClassLoader().loadClass(name));
            constructor.setAccessible(true);
            return (Plugin)
                    (constructor.getParameterCount() == 0
                            ? constructor.newInstance()
                            : constructor.newInstance(wrapper));
        } catch (ClassNotFoundException e) {
            throw refusal(name, "is not in the jar; give its full name");
        } catch (ReflectiveOperationException e) {
            throw new PluginRuntimeException(e);
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) {
        if (!Plugin.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
            throw refusal(type.getName(), "is no concrete subclass of org.pf4j.Plugin; name one that is");
        }
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(each -> SIGNATURES.contains(List.of(each.getParameterTypes())))
                .max(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow(() ->
                        refusal(type.getName(), "has no constructor that takes a PluginWrapper or nothing; add one"));
    }

    private static PluginRefusal refusal(String name, String faultAndFix) {
        return new PluginRefusal(
                "its Plugin-Class " + name + " " + faultAndFix + ", or drop that key, which a game does not need");
    }
}
