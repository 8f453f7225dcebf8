package cabinet.server;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Session;
import cabinet.server.cluster.Cluster;
import cabinet.server.cluster.DeadNodeWatch;
import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.Permit;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.cluster.Signals;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.match.TickClock;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.modding.DevCommand;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.MimeTypes;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. The server's rules are also shown to fail, on {@link Violations}. */
class ArchitectureTest {
    private static final JavaClasses PLATFORM = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("cabinet");

    private static final String[] AT_THE_HTTP_EDGE = {"..server.http", "..server.routes", "..server.cluster"};

    @Test
    void noPackagesFormACycle() {
        ArchRule rule = slices().matching("cabinet.(**)").should().beFreeOfCycles();
        rule.check(PLATFORM);
        fails(rule, Violations.HalfOfACycle.class, cabinet.server.namesake.Session.class);
    }

    @Test
    void theCodeUnderTheRoutesKnowsNoHttp() {
        // Jetty's table of media types is only data.
        holds(
                noClasses()
                        .that()
                        .resideOutsideOfPackages(AT_THE_HTTP_EDGE)
                        .should()
                        .dependOnClassesThat(
                                resideInAnyPackage("io.javalin..", "org.eclipse.jetty..", "jakarta.servlet..")
                                        .and(not(belongToAnyOf(MimeTypes.class)))),
                Violations.KnowsAStatus.class);
        // The host and cabinet dev put the routes together.
        holds(
                noClasses()
                        .that()
                        .resideOutsideOfPackages(AT_THE_HTTP_EDGE)
                        .and()
                        .resideOutsideOfPackage("..server.host")
                        .and()
                        .doNotBelongToAnyOf(DevCommand.class)
                        .should()
                        .dependOnClassesThat(resideInAnyPackage("..server.http", "..server.routes")
                                .or(belongToAnyOf(RequestRouter.class, NotOnThisNode.class))),
                Violations.RefusesWithAProblem.class,
                Violations.KnowsTheRouter.class);
    }

    @Test
    void onlyTheClusterTalksToOtherNodes() {
        // The command line and the benchmark are clients of a host, and the webhook is one of the operator's site.
        holds(
                noClasses()
                        .that()
                        .resideInAPackage("cabinet.server..")
                        .and()
                        .resideOutsideOfPackages("..cluster", "..cli", "..bench", "..webhook")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage("io.lettuce..", "java.net.http"),
                Violations.KnowsRedis.class,
                Violations.CallsAnotherHost.class);
    }

    @Test
    void theClusterShowsNothingButItsTypedCalls() {
        Function<String, ArchRule> showsOnlyThem = where -> classes()
                .that()
                .resideInAPackage(where)
                .and()
                .areTopLevelClasses()
                .and()
                .doNotBelongToAnyOf(
                        Cluster.class,
                        RequestRouter.class,
                        Signals.class,
                        Permit.class,
                        NotOnThisNode.class,
                        DeadNodeWatch.class)
                .should()
                .notBePublic();
        showsOnlyThem.apply("cabinet.server.cluster").check(PLATFORM);
        fails(showsOnlyThem.apply("cabinet.server"), Violations.class);
    }

    @Test
    void onlyWhatIsSharedBetweenNodesCallsTheCluster() {
        holds(
                noClasses()
                        .that()
                        .resideOutsideOfPackages(
                                "..cluster",
                                "..host",
                                "..routes",
                                "..matchmaking",
                                "..rooms",
                                "..registry",
                                "..moderation")
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage("..server.cluster"),
                Violations.KnowsTheCluster.class);
    }

    @Test
    void thereIsOneWayToOpenAMatchAndOneToStartIt() {
        holds(
                noClasses()
                        .that()
                        .doNotBelongToAnyOf(Matchmaker.class)
                        .should()
                        .accessTargetWhere(targetOwner(equivalentTo(Matches.class))
                                .and(target(name("open")).or(target(name("resume"))))),
                Violations.OpensAMatch.class);
        holds(
                noClasses()
                        .that()
                        .doNotBelongToAnyOf(Matchmaker.class)
                        .and()
                        .doNotHaveSimpleName("MatchLoop")
                        .should()
                        .accessTargetWhere(
                                targetOwner(equivalentTo(LiveMatch.class)).and(target(name("start")))),
                Violations.StartsAMatch.class);
    }

    @Test
    void matchesTellTheTimeOnlyByTheirClock() {
        Function<String, ArchRule> readsNoOther = where -> noClasses()
                .that()
                .resideInAPackage(where)
                .and()
                .doNotBelongToAnyOf(TickClock.class)
                .should()
                .accessTargetWhere(targetOwner(equivalentTo(System.class)).and(target(name("nanoTime"))));
        readsNoOther.apply("cabinet.server.match").check(PLATFORM);
        fails(readsNoOther.apply("cabinet.server"), Violations.ReadsTheSystemClock.class);
    }

    @Test
    void noClassOfTheServerSharesItsName() {
        assertThat(sharedNames(PLATFORM)).isEmpty();
        assertThat(sharedNames(
                        new ClassFileImporter().importClasses(Session.class, cabinet.server.namesake.Session.class)))
                .containsExactly("Session");
    }

    @Test
    void eachLayerKnowsOnlyThoseBelowIt() {
        mayUse("cabinet.api", "org.pf4j..");
        mayUse("cabinet.wire", "cabinet.api", "javax.crypto..", "com.fasterxml..");
        mayUse("cabinet.engine..", "cabinet.api", "cabinet.wire", "com.fasterxml..");
        mayUse("cabinet.client", "cabinet.api", "cabinet.wire", "com.fasterxml..");
        mayUse(
                "cabinet.server.seat",
                "cabinet.server.identity",
                "cabinet.wire",
                "com.fasterxml..",
                "com.github.benmanes..");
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
        ArchRule rule = fields().that().areStatic().should(new StaticState());
        holds(
                rule,
                Violations.KeepsAHashMap.class,
                Violations.KeepsACounter.class,
                Violations.KeepsAnArray.class,
                Violations.KeepsAVariable.class);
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

    /** The product keeps the rule, and each of these breaks it. */
    private static void holds(ArchRule rule, Class<?>... violations) {
        rule.check(PLATFORM);
        for (Class<?> violation : violations) fails(rule, violation);
    }

    private static void fails(ArchRule rule, Class<?>... together) {
        assertThat(rule.evaluate(new ClassFileImporter().importClasses(together))
                        .hasViolation())
                .as("%s breaks: %s", together[0].getSimpleName(), rule.getDescription())
                .isTrue();
    }

    private static List<String> sharedNames(JavaClasses types) {
        Map<String, List<JavaClass>> byName = types.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getSimpleName));
        byName.values()
                .removeIf(namesakes ->
                        namesakes.size() == 1 || namesakes.stream().noneMatch(resideInAnyPackage("cabinet.server..")));
        return List.copyOf(byName.keySet());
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
