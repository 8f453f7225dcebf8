import { bool } from "cabinet";
import { mine } from "./rules.js";

export default function define(rules) {
  mine(rules.named("solo", "Solo").players(1, 1));
  rules.roomOption("slow", "Slow", bool(), false).life.sleepsWhenAllAway(3600, "slow");
}
