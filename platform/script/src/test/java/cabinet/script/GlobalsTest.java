package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Grid;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** What a script finds in its realm beside the API. Each test reads it through the console. */
class GlobalsTest extends OnBothEngines {
    private final Logger logger = (Logger) LoggerFactory.getLogger(ScriptLog.class);
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();

    @BeforeEach
    void listen() {
        log.start();
        logger.setAdditive(false);
        logger.addAppender(log);
    }

    @AfterEach
    void stopListening() {
        logger.detachAppender(log);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            const a = { all: [] }; a.all.push({ a }); console.log(a)           | { all: [ { a: [Circular] } ] }
            console.log(new Map([["gold", 7n]]), new Set([NaN]), -0, [undefined]) | Map(1) { "gold" => 7n } Set(1) { NaN } -0 [ undefined ]
            console.log(p, p.input, p.at, world.players)                       | player 1 { at: { x: 1 }, pal: player 1 } { fire: true } { x: 1 } [ player 1 { at: { x: 1 }, pal: player 1 } ]
            console.log({ get bad() { throw 1; } }, Symbol("s"), new (class Ship {})(), Uint8Array.of(1), new RangeError("no")) | { bad: [Getter] } Symbol(s) Ship {} Uint8Array(1) [ 1 ] RangeError: no
            const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); console.log(proxy, Object.create(null)) | [unreadable] {}
            console.log("%s has %d%% of %o%c", "Ada", "5", "x", "red", 1)      | Ada has 5% of "x" 1
            console.log("one\\n2026-01-01 ERROR two\\u001b[2J\\u2028")              | one 2026-01-01 ERROR two [2J
            console.group("g"); console.count(); console.count(); console.groupEnd(); console.assert(false, "no") | g;  default: 1;  default: 2;Assertion failed: no
            console.table([{ a: 1 }]); console.time("t"); console.timeEnd("t"); console.dir("x") | ~0 | { a: 1 };t: 0 ms of play;"x"~
            console.trace("here")                                              | Trace: here at game.js:4
            const at = structuredClone({ at: p.at, p, m: new Map([[1, [2]]]) }); at.at.x++; console.log(at.at, at.p === p, at.m) | { x: 2 } true Map(1) { 1 => [ 2 ] }
            console.log(new TextEncoder().encode("é\\ud800"), atob("w6k="), btoa("abcd")) | Uint8Array(5) [ 195, 169, 239, 191, 189 ] Ã© YWJjZA==
            console.log(escape(new TextDecoder().decode(Uint8Array.of(239, 187, 191, 240, 159, 152, 128, 226, 130, 65, 255)))) | %uD83D%uDE00%uFFFDA%uFFFD
            console.log(Object.groupBy([1, 2, 3], (n) => n % 2), new Set([1, 2]).symmetricDifference(new Set([2, 3]))) | { "0": [ 2 ], "1": [ 1, 3 ] } Set(2) { 1, 3 }
            console.log(Iterator.from([1, 2, 3, 4]).drop(1).map((n, i) => n * i).take(2).toArray(), RegExp.escape("a.b")) | [ 0, 3 ] \\x61\\.b
            console.log(new Function("a", "return a + 1")(1), new Date(0).getHours(), new Date() instanceof Date) | 2 0 true
            """)
    void aValueIsShownAsItIs(String code, String shown) {
        try (TestMatch match = defining("""
                rules.components({ at: { x: c.range(0, 9) }, pal: c.player() }).accepts("fire", c.bool(), true);
                rules.onJoin((world, p) => { p.set({ at: { x: 1 }, pal: p });
                """ + code + "; });")) {
            match.join("Ada");
            match.start();
        }
        assertThat(String.join(";", lines()).strip()).isEqualTo(shown);
    }

    @Test
    void aFloodOfLogsIsCutOffAndThePlayGoesOn() {
        try (TestMatch match = defining(
                "rules.system('s', () => { for (let i = 0; i < 2000; i++) console.log('x'.repeat(1000)); });")) {
            match.start().step(2);
        }
        assertThat(lines()).hasSize(1_001).last().isEqualTo("this match has logged too much; the rest is dropped");
    }

    @Test
    void theClockFollowsTheTickAndChanceTheSeed() {
        writeGame("""
                const began = Date.now();
                console.log(began, Math.random());
                rules.ticksPerSecond(20).hasTurn(() => Math.random() < 2);
                rules.system("s", (world) => world.tick === 3 && console.log(new Date() - began, performance.now(), Math.random()));""");
        for (long seed : new long[] {1, 1, 2}) {
            try (TestMatch match = open(folder, seed)) {
                match.start().step(3);
            }
        }
        List<String> lines = lines();
        assertThat(lines.get(1)).startsWith("150 150 0.");
        assertThat(lines.subList(0, 2)).isEqualTo(lines.subList(2, 4));
        assertThat(lines.get(4).split(" ")).doesNotContain(lines.get(0).split(" "));
    }

    @Test
    void aMapOfTiledsReachesClientsWithItsLargeAndFlippedTiles() {
        write(folder.resolve("plugin.properties"), "");
        write(folder.resolve("town.tmj"), """
                {"infinite": false, "layers": [
                  {"type": "objectgroup", "name": "Spawns", "objects": []},
                  {"type": "tilelayer", "name": "Ground", "width": 2, "height": 1, "data": [300, 2147483653]},
                  {"type": "group", "name": "Above", "layers": [{"type": "tilelayer", "name": "Roofs", "width": 2,
                    "height": 1, "encoding": "base64", "compression": "", "data": "AAAAAOgDAEA="}]}]}""");
        write(folder.resolve("game.js"), """
                import { Grid, grid, LOW } from "cabinet";
                import town from "./town.tmj" with { type: "json" };
                export default function define(rules) {
                  rules.named("town", "Town").players(1, 1).components({ ground: grid(2, 1, 1000), roofs: grid(2, 1, 1000) });
                  rules.onStart((world) => world.set({ ground: Grid.ofTiles(town), roofs: Grid.ofTiles(town, "Roofs") }));
                  rules.system("map").sends(LOW, "ground", "roofs");
                }""");
        try (TestMatch match = open(folder, 1)) {
            TestClient ada = match.join("Ada");
            match.start().step(16);
            assertThat(ada.sees(match.component("ground"))).contains(Grid.of(2, 1, (x, y) -> x == 0 ? 300 : 5));
            assertThat(ada.sees(match.component("roofs"))).contains(Grid.of(2, 1, (x, y) -> 1000 * x));
        }
    }

    private List<String> lines() {
        return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }
}
