package cabinet.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PLATFORM = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("cabinet");

    @Test
    void noPackagesFormACycle() {
        slices().matching("cabinet.(**)").should().beFreeOfCycles().check(PLATFORM);
    }

    @Test
    void eachLayerKnowsOnlyThoseBelowIt() {
        mayUse("cabinet.api", "org.pf4j..");
        mayUse("cabinet.wire", "cabinet.api", "com.fasterxml..");
        mayUse("cabinet.engine..", "cabinet.api", "cabinet.wire", "com.fasterxml..");
        mayUse("cabinet.client", "cabinet.api", "cabinet.wire", "com.fasterxml..");
        mayUse("cabinet.server.seat", "cabinet.wire", "com.fasterxml..", "com.github.benmanes..");
    }

    @Test
    void eachPackageOfTheEngineKnowsOnlyThoseBeforeIt() {
        List<String> known = new ArrayList<>(List.of("cabinet.api", "cabinet.wire", "com.fasterxml.."));
        for (String part : List.of("", ".rules", ".sim", ".interest", ".replication", ".record", ".match")) {
            mayUse("cabinet.engine" + part, known.toArray(String[]::new));
            known.add("cabinet.engine" + part);
        }
    }

    @Test
    void theEngineHasNoSocketThreadClockOrDatabase() {
        noClasses()
                .that()
                .resideInAPackage("cabinet.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.nio.channels..", "java.sql..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, Clock.class, Instant.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PLATFORM);
    }

    @Test
    void transportsCannotReachAWorld() {
        noClasses()
                .that()
                .resideInAPackage("cabinet.server.transport")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("cabinet.engine..", "cabinet.api")
                .check(PLATFORM);
    }

    @Test
    void thereIsNoStaticMutableState() {
        fields().that().areStatic().should().beFinal().check(PLATFORM);
    }

    @Test
    void theHostKnowsNoGame() throws IOException {
        assertThat(PLATFORM).noneMatch(type -> type.getName().contains("breakout"));
        for (String folder : List.of("..", "../../web")) {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                for (Path file : files.filter(ArchitectureTest::isSource).toList()) {
                    assertThat(Files.readString(file)).as(file.toString()).doesNotContainPattern("(?i)brick|paddle");
                }
            }
        }
    }

    private static boolean isSource(Path file) {
        String path = file.toString().replace('\\', '/');
        return path.matches(".*\\.(java|js|ts|html|css)") && !path.matches(".*/(test|target)/.*");
    }

    private static void mayUse(String own, String... others) {
        String[] allowed = Stream.concat(Stream.of(own, "", "java..", "org.jspecify.."), Stream.of(others))
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(own)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PLATFORM);
    }
}
