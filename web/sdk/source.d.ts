/** The seam between what feeds a view (a connection, a replay) and the view. All of it survives `postMessage`. */

export interface EntityRecord {
  entity: number;
  owner?: number;
  component: string;
  /** For a grid: which chunk `value` holds. For a large value: which segment, whose bytes it holds. */
  chunk?: number;
  /** Undefined when the record is gone. */
  value: CabinetView.Value;
}

export interface EventRecord {
  name: string;
  entity: number;
  owner?: number;
  value: CabinetView.Value;
}

export interface Update {
  /** The host tick, unwrapped. */
  tick: number;
  records: EntityRecord[];
  events: EventRecord[];
  /** Start again from an empty replica and a new clock. */
  reset?: boolean;
  /** Packets just before this one never came. */
  lost?: boolean;
  /** How many ticks early held input has been reaching the host. */
  timing?: number;
  roundTripMs?: number;
  /** How fast ticks pass: 1 unless given, and 0 while paused. */
  speed?: number;
  /** No ticks pass until an update without this, and play then goes on from the picture that is on the screen. */
  still?: boolean;
}

/** What a view may ask of its source. */
export interface Controls {
  /** Holds these inputs, by name, from a host tick on. */
  hold(tick: number, inputs: CabinetView.Inputs): void;
  command(name: string, value: CabinetView.Value): void;
  follow(playerId: number): void;
}

export interface Source extends Controls {
  readonly schema: CabinetView.Schema;
  readonly role: CabinetView.Role;
  /** Calls back with the whole state so far, if any, then with each update. Returns how to stop. */
  subscribe(listener: (update: Update) => void): () => void;
}

/** The first message to a frame, which comes with the port for all the others. */
export interface Opening {
  schema: CabinetView.Schema;
  role: CabinetView.Role;
  viewUrl: string | null;
  settings: Record<string, unknown>;
  muted: boolean;
  /** Whether the page has had the gesture that lets sound start. */
  activated: boolean;
  canPlayAgain: boolean;
}

/** What a view threw, and where in its own files, if that is known. */
export interface Fault {
  message: string;
  /** Such as `view/main.js`. */
  file?: string;
  line?: number;
  column?: number;
}

export type ToFrame = { type: "update"; update: Update } | { type: "mute"; muted: boolean };

export type FromFrame =
  | { type: "hold"; tick: number; inputs: CabinetView.Inputs }
  | { type: "command"; name: string; value: CabinetView.Value }
  | { type: "follow"; playerId: number }
  | { type: "settings"; json: string }
  | { type: "mute"; muted: boolean }
  | { type: "showChat"; open: boolean }
  | { type: "threw"; fault: Fault }
  /** Without a fault, a file did not come. */
  | { type: "unstarted"; fault?: Fault; mayPass: boolean }
  | { type: "ready" | "unloaded" | "leave" | "playAgain" | "escape" | "touched" };
