package cabinet.testkit;

import cabinet.api.Rules;
import java.util.function.Consumer;

/** Makes the small game that one test needs. */
final class Games {
    private Games() {}

    static TestMatch match(Consumer<Rules> more) {
        return TestMatch.of(rules -> more.accept(rules.named("test", "Test").players(1, 8)), 1);
    }
}
