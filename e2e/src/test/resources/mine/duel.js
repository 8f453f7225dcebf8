import { mine } from "./rules.js";

export default (rules) => mine(rules.named("duel", "Duel").players(2, 2).ranked(2));
