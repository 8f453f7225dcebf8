package cabinet.testseed;

import java.lang.reflect.Method;
import java.util.SplittableRandom;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/**
 * Prints the seed of each random test, and adds to a failure the command that repeats it. Every jqwik property gets
 * the seed unasked. A JUnit test reads {@link #VALUE} and is marked {@code @ExtendWith(TestSeed.class)}.
 */
public final class TestSeed implements AroundPropertyHook, BeforeTestExecutionCallback, TestExecutionExceptionHandler {
    private static final long IN_CI = 1;

    /** The environment's {@code TEST_SEED} if that is set, a fixed one in CI, and else a new one in each JVM. */
    public static final long VALUE = choose();

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        String test = name(context.containerClass(), context.targetMethod());
        print(test);
        context.attributes().setSeed(Long.toString(VALUE));
        PropertyExecutionResult result = property.execute();
        if (result.status() != PropertyExecutionResult.Status.FAILED) return result;
        return result.mapToFailed(repeatable(test, result.throwable().orElseGet(AssertionError::new)));
    }

    @Override
    public void beforeTestExecution(ExtensionContext context) {
        print(name(context.getRequiredTestClass(), context.getRequiredTestMethod()));
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) {
        throw repeatable(name(context.getRequiredTestClass(), context.getRequiredTestMethod()), failure);
    }

    private static long choose() {
        String given = System.getenv().getOrDefault("TEST_SEED", "");
        if (!given.isEmpty()) return Long.parseLong(given);
        return "true".equals(System.getenv("CI")) ? IN_CI : new SplittableRandom().nextInt(Integer.MAX_VALUE);
    }

    private static String name(Class<?> type, Method method) {
        return type.getSimpleName() + "#" + method.getName();
    }

    /** Before the test, so that one which hangs has a known seed too. */
    private static void print(String test) {
        System.out.println("Seed " + VALUE + " for " + test);
    }

    private static AssertionError repeatable(String test, Throwable failure) {
        String command = "TEST_SEED=" + VALUE + " mvn verify -Dsurefire.failIfNoSpecifiedTests=false -Dtest=" + test;
        return new AssertionError(failure + "\nRepeat with: " + command, failure);
    }
}
