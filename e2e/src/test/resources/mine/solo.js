import { mine } from "./rules.js";

export default (rules) => mine(rules.named("solo", "Solo").players(1, 1));
