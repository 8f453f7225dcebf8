import { mine } from "./rules.js";

export default (rules) => mine(rules.named("gangs", "Gangs").players(4, 4).teams("Red", "Blue"));
