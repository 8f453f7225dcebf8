package cabinet.server.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.File;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Each input that the fuzzer ever broke a parser with is now taken or cleanly refused. */
class FindingsTest {
    private static final Map<String, ThrowingConsumer<byte[]>> TARGETS = Map.of(
            "PacketFuzz",
            PacketFuzz::fuzzerTestOneInput,
            "SchemaFuzz",
            SchemaFuzz::fuzzerTestOneInput,
            "ReplayFuzz",
            ReplayFuzz::fuzzerTestOneInput,
            "JournalFuzz",
            JournalFuzz::fuzzerTestOneInput);

    @TestFactory
    Stream<DynamicTest> noFindingBreaksItsParser() {
        return TARGETS.keySet().stream()
                .flatMap(target -> Stream.of(new File("src/test/fuzz", target).listFiles()))
                .map(input -> DynamicTest.dynamicTest(
                        input.toString(),
                        () -> assertThatCode(
                                        () -> TARGETS.get(input.getParentFile().getName())
                                                .accept(Files.readAllBytes(input.toPath())))
                                .doesNotThrowAnyException()));
    }
}
