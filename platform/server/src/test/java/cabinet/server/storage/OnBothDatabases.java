package cabinet.server.storage;

import java.io.IOException;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs every test of a subclass once on H2 and once on PostgreSQL. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
public abstract class OnBothDatabases {
    @Parameter
    protected TestDatabase engine;

    @BeforeParameterizedClassInvocation
    protected static void start(TestDatabase engine) throws IOException {
        engine.start();
    }
}
