/** What the routes under /dev/ answer. */
import type { Option } from "../client/api.js";

export interface Playable {
  id: string;
  name: string;
  /** The fewest people who can start a match, with and without bots. */
  fewestWithBots: number;
  minPlayers: number;
  maxPlayers: number;
  roomOptions: Option[];
  saves: { name: string; initial: unknown }[];
}

export interface Build {
  /** Differs for each save that loads. */
  loadedAt: number;
  gameTypes: Playable[];
  building: boolean;
  /** Why the files as last saved did not load. */
  error: string | null;
  /** Whether a breakpoint may keep the match silent for any time. */
  debugged: boolean;
}

export interface Inspection {
  tick: number;
  entityCount: number;
  entities: {
    id: number;
    owner: number;
    name: string;
    components: { name: string; value: string; bytes: number; audience: string }[];
  }[];
  costs: { system: string; nanos: number; bytes: number }[];
}

export interface LogLine {
  number: number;
  level: string;
  text: string;
}

export interface Look {
  /** Null once the match is gone. */
  inspection: Inspection | null;
  /** The stack trace that ended the match. */
  fault: string | null;
  /** The latest lines, oldest first. */
  log: LogLine[];
}
