// Prints the standings of a match in the JavaScript test kit. TwinTest does the same in the Java one.
import { TestMatch } from "cabinet/testing";
import define from "./game.js";

const match = TestMatch.of(define, Number(process.argv[2]));
const [ada, bob, cy] = ["Ada", "Bob", "Cy"].map((name) => match.join(name, { handicap: name.length }));
match.option("plenty", 90).startWithBots();
ada.hold("goal", { x: 7, y: 190.1 }).send("drop", 0.3);
match.step(20);
bob.drop();
cy.leave();
match.step(20);
match.join("Cy");
match.joinTeam("Di", 2);
match.step(20);
console.log(JSON.stringify({ standings: match.standings(), heard: ada.heard("ate"), rotted: ada.heard("rotted") }));
