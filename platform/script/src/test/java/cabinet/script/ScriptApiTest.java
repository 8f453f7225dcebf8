package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Grid;
import cabinet.engine.Standing;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptApiTest extends OnBothEngines {
    @Test
    void everyCodecCrossesBothWays() {
        try (TestMatch match = defining("""
                const ALL = { n: c.range(-5, 5), r: c.real(0, 1), b: c.bool(), t: c.text(9), e: c.choice("a", "b"),
                  o: c.optional(c.range(0, 9)), l: c.list(3, { x: c.range(0, 9) }), p: c.player(),
                  m: c.map(c.range(0, 9), (n) => ({ half: n / 2 }), ({ half }) => half * 2) };
                rules.components({ all: ALL, land: c.grid(3, 2, 9) });
                rules.onStart((world) => { world.land = c.Grid.of(3, 2, (x, y) => x + 3 * y); });
                rules.onCommand("put", ALL, (world, p, all) => {
                  p.all = all;
                  if (p.all.p !== p || p.all.o !== null || !Array.isArray(p.all.l)) throw new Error("changed");
                  p.all = { ...p.all, n: Math.round(-0.2), l: [...all.l, { x: 2 }], m: { half: all.m.half + 1 } };
                  world.land = world.land.with(0, 0, world.land.get(2, 1));
                });
                rules.system("s", () => {}).sends(c.HIGH, "all", "land");""")) {
            TestClient ada = match.join("Ada");
            match.start();
            int id = ada.player().id();
            ada.session()
                    .controls()
                    .send(
                            "put",
                            Map.of(
                                    "n",
                                    3,
                                    "r",
                                    0.5,
                                    "b",
                                    true,
                                    "t",
                                    "é",
                                    "e",
                                    "b",
                                    "o",
                                    Optional.empty(),
                                    "l",
                                    List.of(Map.of("x", 1)),
                                    "p",
                                    id,
                                    "m",
                                    3));
            match.step(2);
            assertThat(seen(ada, id, "all"))
                    .isEqualTo(Map.of(
                            "n",
                            0,
                            "r",
                            0.5,
                            "b",
                            true,
                            "t",
                            "é",
                            "e",
                            "b",
                            "o",
                            Optional.empty(),
                            "l",
                            List.of(Map.of("x", 1), Map.of("x", 2)),
                            "p",
                            id,
                            "m",
                            5));
            assertThat(seen(ada, 0, "land")).isEqualTo(Grid.of(3, 2, (x, y) -> x + y == 0 ? 5 : x + 3 * y));
        }
    }

    @Test
    void callbacksTimersEventsOptionsAndStandingsWork() {
        try (TestMatch match = defining("""
                rules.teams("Red", "Blue").components({ score: c.range(0, 999), pet: c.bool() });
                rules.roomOption("bonus", "Bonus", c.range(0, 9), 7).playerOption("start", "Start", c.range(0, 9), 0);
                rules.accepts("push", c.range(0, 9), 0).announces("said", c.text(40)).to(c.OWNER);
                rules.onJoin((world, p) => p.set({ score: p.option.start }).spawn({ pet: true }));
                rules.onDrop((world, p) => { p.score += 100; }).onRejoin((world, p) => { p.score += 200; });
                rules.onStart((world) => world.after(3, () => {
                  const [a, b] = world.players;
                  a.target = b;
                  a.team = 1;
                  const named = new Map([[a, a.name]]);
                  a.emit("said", `${named.get(b.targetedBy[0])} ${a.owned("pet")[0].owner === a} ${b} ${world.tick}`);
                  a.score += world.option.bonus;
                  world.end();
                }));
                rules.system("s", (world) => { for (const p of world.players) p.score += p.input.push; });
                rules.ranking((a, b) => b.score - a.score).statistic("Score", (p) => p.score);""")) {
            TestClient ada = match.join("Ada", Map.of("start", 2));
            TestClient bob = match.join("Bob");
            match.start();
            ada.session().controls().hold("push", 1);
            bob.drop();
            bob.rejoin();
            match.stepUntil(match::hasEnded, 5);
            assertThat(ada.events().get(0).value()).isEqualTo("Ada true player 2 3");
            assertThat(match.standings())
                    .extracting(
                            Standing::name,
                            Standing::team,
                            line -> line.statistics().get("Score"))
                    .containsExactly(tuple("Bob", "Blue", 300), tuple("Ada", "Blue", 12));
        }
    }

    @Test
    void aPlayerWhoIsMarkedOutMayLeave() {
        try (TestMatch match = defining("rules.onJoin((world, p) => p.markOut());")) {
            TestClient ada = match.join("Ada");
            match.start();
            ada.leave();

            assertThat(match.standings().get(0).dropped()).isFalse();
        }
    }

    @Test
    void aComponentKeepsItsNameWhenTheApiGainsIt() {
        try (TestMatch match = defining("""
                rules.components({ markOut: c.range(0, 9), near: c.range(0, 9) });
                rules.statistic("Marks", (p) => p.markOut + p.world.near);
                rules.onJoin((world, p) => { p.markOut = 5; world.near = 2; });""")) {
            match.join("Ada");

            assertThat(match.start().standings().get(0).statistics()).containsEntry("Marks", 7);
        }
    }

    @Test
    void sightMayGrowAndBeMeasuredFromAnotherComponent() {
        try (TestMatch match = defining("""
            const point = { x: c.range(0, 99), y: c.range(0, 99) };
            rules.components({ at: point, pellet: point, sight: c.range(0, 99) });
            rules.onStart((world) => { for (let x = 1; x < 10; x++) world.spawn({ pellet: { x, y: 0 } }); });
            rules.onJoin((world, p) => p.set({ at: { x: 0, y: 0 }, sight: 0 }));
            rules.system("grow", (world) => { world.players[0].sight += 1; })
              .sends(c.HIGH, "pellet").to(c.within("sight", "pellet").from("at"));""")) {
            TestClient ada = match.join("Ada");
            match.start().step(2);
            assertThat(ada.replica().with("pellet")).hasSize(2);
            match.step(3);
            assertThat(ada.replica().with("pellet")).hasSize(5);
        }
    }

    @Test
    void queriesTakeAPointAndSeveralComponents() {
        try (TestMatch match = defining("""
            rules.components({ at: { x: c.range(0, 99), y: c.range(0, 99) }, ripe: c.bool(), found: c.text(99) });
            rules.system("find", (world) => {
              const [p] = world.players;
              for (const x of [9, 6, 4, 1]) p.spawn(x === 6 ? { at: { x, y: 0 } } : { at: { x, y: 0 }, ripe: true });
              const point = { x: 5.5, y: 0 };
              p.found = [world.near(point, 4, "at"), world.near(point, 4, "at", "ripe"), world.with("at", "ripe"),
                world.with("at"), p.owned("at", "ripe")].map((all) => all.map((it) => it.at.x).join("")).join();
            }).sends(c.HIGH, "found");""")) {
            TestClient ada = match.join("Ada");
            match.start().step();
            assertThat(seen(ada, 1, "found")).isEqualTo("649,49,941,9641,941");
        }
    }

    @Test
    void audiencesHideFromPlayersAndBotsAlike() {
        try (TestMatch match = defining("""
                rules.components({ at: { x: c.range(0, 99), y: c.range(0, 99) }, odd: c.bool(), saw: c.range(0, 9) });
                rules.life.botsFillTo(3);
                rules.onJoin((world, p) => p.set({ at: { x: 10 * p.id, y: 0 }, odd: true }));
                rules.onCommand("saw", c.range(0, 9), (world, p, count) => { p.saw = count; });
                rules.bots(() => (world, me, controls) => controls.send("saw", world.with("at").length));
                rules.system("near", () => {}).sends(c.HIGH, "at").to(c.within(10, "at"));
                rules.system("odd", () => {}).sends(c.HIGH, "odd").to(c.where((p, e) => e.id % 2 === 1));
                rules.system("all", () => {}).sends(c.HIGH, "saw");""")) {
            TestClient ada = match.join("Ada");
            match.startWithBots().step(2);
            assertThat(ada.replica().with("at"))
                    .extracting(entity -> entity.id())
                    .containsExactlyInAnyOrder(1, 2);
            assertThat(ada.replica().with("odd"))
                    .extracting(entity -> entity.id())
                    .containsExactlyInAnyOrder(1, 3);
            assertThat(List.of(seen(ada, 2, "saw"), seen(ada, 3, "saw"))).containsExactly(3, 2);
        }
    }

    @Test
    void aTestInJavaReadsAndArrangesComponentsByName() {
        record Point(int x, double y) {}
        Component<Point> at = Component.of("at", Codec.of(Point.class, Codec.range(0, 9), Codec.real(0, 1)));
        try (TestMatch match = defining("""
        rules.components({ at: { x: c.range(0, 9), y: c.real(0, 1) }, pet: c.entity(), ripe: c.bool() });
        rules.onJoin((world, p) => p.set({ at: { x: 1, y: 0.1 }, pet: p.spawn() }));
        rules.system("s", (world) => {
          for (const it of world.with("at")) it.at = { ...it.at, x: it.at.x + world.with("ripe").length };
        }).sends(c.HIGH, "at");""")) {
            TestClient ada = match.join("Ada");
            match.start();
            assertThat(ada.player().get(at)).isEqualTo(new Point(1, 0.1));
            assertThat(ada.player().get(match.component("at"))).isEqualTo(Map.of("x", 1, "y", 0.1));

            Entity pet = (Entity) ada.player().get(match.component("pet"));
            pet.set(match.component("ripe"), true).set(at, new Point(5, 0.5));
            match.world().spawn().set(match.component("ripe"), true);
            match.step();

            assertThat(ada.sees(pet, at)).contains(new Point(7, 0.5));
            assertThat(match.world().with(at)).containsExactly(ada.player(), pet);
            assertThatThrownBy(() -> pet.get(Component.of("at", Codec.bool())))
                    .hasMessageContaining("declares \"at\" with another codec");
        }
    }

    @Test
    void promisesSettleAfterEachCallback() {
        try (TestMatch match = defining("""
        rules.components({ story: c.text(99) });
        rules.onStart(async (world) => {
          world.story = "a";
          await new Promise((resolve) => world.after(2, resolve));
          await null;
          world.story += "b";
        });
        rules.system("s", (world) => { world.story += world.tick; });""")) {
            assertThat(match.start().step(3).world().get(match.component("story")))
                    .isEqualTo("a1b23");
        }
    }

    @Test
    void inputThatDecodeRefusesIsIgnoredAndARefusedValueLeavesNoTrace() {
        try (TestMatch match = defining("""
        const even = c.map(c.range(0, 9), (n) => { if (n % 2) throw new Error("odd"); return n; }, (n) => n);
        rules.accepts("push", even, 0).components({ sum: c.range(0, 99), pair: c.list(2, c.bool()) });
        rules.onJoin((world, p) => { p.sum = 0; });
        rules.onCommand("add", even, (world, p, n) => { p.sum += 10 * n; });
        rules.system("s", ({ players: [p] }) => {
          try { p.pair = [true, 7]; } catch { p.sum += p.input.push; }
        });""")) {
            TestClient ada = match.join("Ada");
            match.start();
            for (int value : new int[] {2, 3}) {
                ada.session().controls().hold("push", value);
                ada.session().controls().send("add", value);
                match.step();
            }
            assertThat(ada.player().get(match.component("sum"))).isEqualTo(24);
            assertThat(ada.player().has(match.component("pair"))).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            p.dto                         | no component or member "dto"; there are: dot, score
            p.dto = 1                     | no component "dto"; there are: dot, score
            world.with("dto")             | no component "dto"
            p.dot.z                       | no field "z"; there are: x, y
            p.dot = { ...p.dot, z: 1 }    | no field "z"
            p.dot = { x: 1, z: 1 }        | no field "z"
            p.dot = { x: 1 }              | dot needs the field "y"
            p.dot = 3                     | dot takes an object
            p.dot.x = 2                   | records and lists are frozen
            p.dot = { x: 1.5, y: 1 }      | dot.x takes a whole number, not 1.5
            p.dot = { x: 1, y: 10 }       | dot.y takes 0 to 9, not 10
            p.score = "1"                 | score takes a number, not "1"
            p.score = NaN                 | score takes a number, not NaN; look for 0 / 0
            p.saved.coins = 1             | no saved field "coins"; none is declared
            p.target = p.id               | give the player itself, not its id
            c.Grid.of(1, 1, () => 0).set(0, 0, 1) | world.land.with(x, y, cell)
            p.score                       | player 1 has no "score"
            p.input.ster                  | no input "ster"
            p.name = "x"                  | "name" cannot be assigned
            p.emit("boom", 1)             | no event "boom"
            world.with("dot", "dto")      | no component "dto"
            world.near(p, 1, "dot")       | near takes a point with x and y, not player 1
            world.near(p.dot, -1, "dot")  | near takes a radius of 0 or more
            world.near(p.dot, 1)          | near is called as in near({ x, y }, radius, "position")
            p.has("dot", "score")         | has takes only one argument
            world.spawn({}, { score: 1 }) | spawn takes only one argument
            ["dot"].every(p.has); p.dto   | no component or member "dto"
            world.near(p.dot, 1, "score") | near needs "score" to be a record with the numbers x and y
            world.after(1)                | the second argument of after takes a function
            world.players.pop()           | records and lists are frozen
            nothing()                     | ReferenceError: nothing is not defined
            world.players.sort(() => -1).push(p) | records and lists are frozen
            world.option.size             | no room option "size"; none is declared
            p.input.steer = 1             | no input "steer"
            p.team = 1                    | the game has no teams
            p.despawn()                   | player 1 cannot be despawned
            p.set("score", 1)             | as in set({ score: value })
            world.spawn().owner           | entity 2 has no owner
            world.random.nextInt(0)       | nextInt takes a finite bound above 0, not 0
            world.random.nextInt(2.5)     | not 2.5; round it
            world.random.next()           | no method of random "next"
            rules.system("late")          | system must be called while define runs
            c.Grid.of(1, 1, () => 2 ** 31 + 5) | use Grid.ofTiles
            setTimeout(() => {}, 1)       | setTimeout is not defined; a game has no timers of the clock; use world.after
            require("x")                  | a script is an ES module
            (function f() { f(); })()     | is this recursion endless?
            """)
    void aMistakeNamesItsLineAndCause(String mistake, String cause) {
        try (TestMatch match = defining("""
                rules.components({ dot: { x: c.range(0, 9), y: c.range(0, 9) }, score: c.range(0, 9) });
                rules.onJoin((world, p) => { p.dot = { x: 1, y: 1 };
                """ + mistake + "; });")) {
            match.join("Ada");
            assertThatThrownBy(match::start)
                    .isInstanceOf(ScriptException.class)
                    .hasMessageStartingWith("game.js:4: ")
                    .hasMessageContaining(cause);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let x = ;                                       | SyntaxError: Expected an operand
            c.list(c.bool(), 3)                             | list takes its size first
            c.choice(["a", "b"])                            | choice takes its names one by one
            rules.components({ at: { x: 1 } })              | the codec of at.x takes a call such as range(0, 9)
            rules.components({ you: c.bool() })             | the component name "you" is taken
            rules.accepts("push", c.bool())                 | a name, a codec and the value that is held at first
            rules.onCommand("go", () => {})                 | the codec of no value is {}
            rules.system("s").sends("at")                   | sends takes a priority first
            rules.announces("e", c.list(300, c.text(1000))) | and the most is
            rules.text("none.txt")                          | the file "none.txt" is not in the package
            rules.sytem("s", () => {})                      | no rule "sytem"
            rules.ticksPerSecond(500)                       | ticksPerSecond takes 1 to 120
            rules.components({ team: c.bool() })            | cannot be called "team"
            rules.roomOption("size", c.range(1, 9), 3)      | a name, a label, a codec and a default
            rules.components({ on: c.bool })                | write bool(), not bool
            rules.system("s", () => {}).sends(c.HIGH, "x")  | no component "x"
            rules.announces("e", c.bool()).to("owner")      | takes an audience
            rules.announces("e", c.bool()).to(c.within(1, "at").from) | or where(test), not a function
            c.within(() => 1, "at")                         | within is called as in
            rules.components({ b: c.bool() }).announces("e", c.bool()).to(c.within(1, "b")) | within needs "b" to be a record
            rules.components({ at: { x: c.real(0, 1), y: c.real(0, 1) } }).announces("e", c.bool()).to(c.within("at", "at")) | the sight "at" to be a range
            """)
    void aFaultyDeclarationNamesItsLineAndCause(String mistake, String cause) {
        assertThatThrownBy(() -> defining(mistake))
                .hasMessageStartingWith("game.js:2: ")
                .hasMessageContaining(cause);
    }

    private static Object seen(TestClient client, int id, String component) {
        return client.replica().entity(id).orElseThrow().get(component);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        rules.ranking((p) => p.id)                  | compares two players
        rules.ranking((a, b) => a.id > b.id)        | subtract, as in b.score - a.score
        rules.statistic("Luck", (p) => p.id + "%")  | the statistic Luck takes a number, not "1%"
        rules.teams("A", "B").teamScore(() => 0.5)  | teamScore takes a whole number
        rules.bots((world, me, controls) => {})     | a function that makes a bot
        rules.bots(() => 1).life.botsFillTo(3)      | a function that returns the bot's
        rules.system("s", function* () {})          | not a generator
        rules.components({ it: c.player })          | the codec of it is made by a call; write player(), not player
        rules.components({ at: { x: "number" } })   | the codec of at.x takes a call such as range(0, 9)
        c.range(999)                                | as in range(0, 999)
        rules.system("s").sends(c.HIGH, "on").to(c.where(() => {})) | a test that returns true or false, not undefined
        """)
    void aMistakenDeclarationNamesItsLineHoweverLateItShows(String mistake, String cause) {
        assertThatThrownBy(() -> {
                    try (TestMatch match = defining(
                            "rules.components({ on: c.bool() }).onJoin((w, p) => p.set({ on: true }));\n" + mistake)) {
                        match.join("Ada");
                        match.join("Bob");
                        match.startWithBots().step(2).standings();
                    }
                })
                .hasMessageStartingWith("game.js:3: ")
                .hasMessageContaining(cause);
    }

    @Test
    void aFaultInALibraryNamesTheAuthorsLineFirst() {
        ScriptException fault = new ScriptException(
                "Invalid move",
                new StackTraceElement("script", "move", "node_modules/chess.js/chess.js", 1697),
                new StackTraceElement("script", "play", "src/moves.ts", 31),
                new StackTraceElement("script", "tick", "src/game.ts", 8));
        assertThat(fault.getMessage() + fault.way())
                .isEqualTo(
                        "src/moves.ts:31: Invalid move (thrown at node_modules/chess.js/chess.js:1697; called from src/game.ts:8)");
    }

    @Test
    void savedDataCrossesBothWaysAndTheSeatsOfOnePersonShareIt() {
        try (TestMatch match = defining("""
            rules.saves("coins", c.range(0, 99), 5).saves("kit", { hats: c.list(3, c.text(9)) }, { hats: [] });
            rules.components({ note: c.text(99) });
            rules.onJoin((world, p) => {
              p.saved.coins += 1;
              p.saved.kit = { hats: [...p.saved.kit.hats, p.identity] };
              p.note = `${world.isPrivate} ${JSON.stringify(p.saved)}`;
            });""")) {
            match.withSaved("Ada", match.savedField("coins"), 40)
                    .inPrivateRoom()
                    .join("Ada");
            TestClient again = match.join("Ada");
            match.start();

            assertThat(again.player().get(match.component("note")))
                    .isEqualTo("true {\"coins\":42,\"kit\":{\"hats\":[\"Ada\",\"Ada\"]}}");
            assertThat(again.player().saved(match.savedField("kit"))).isEqualTo(Map.of("hats", List.of("Ada", "Ada")));
        }
    }

    @Test
    void aComponentCalledSavedIsStillTheScriptsOwn() {
        try (TestMatch match = defining(
                "rules.components({ saved: c.range(0, 9), identity: c.bool() }).onJoin((w, p) => { p.saved = 3; p.saved++; });")) {
            TestClient ada = match.join("Ada");
            match.start();

            assertThat(ada.player().get(match.component("saved"))).isEqualTo(4);
        }
    }

    @Test
    void onEndRunsOnceInTheLastTickAndMaySave() {
        try (TestMatch match = defining("""
            rules.saves("coins", c.range(0, 99), 0).life.lastsAtMost(0.1);
            rules.onEnd((world) => world.players.forEach((p) => { p.saved.coins += world.tick; }));""")) {
            TestClient ada = match.join("Ada");
            match.start().step(9);

            assertThat(ada.player().saved(match.savedField("coins"))).isEqualTo(3);
        }
    }
}
