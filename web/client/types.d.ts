/** The package "cabinet-client". See docs/client.md. With a game's `CabinetGame`, names and values are checked. */
/// <reference lib="dom" />
/// <reference path="../sdk/view.d.ts" />
import type {
  Admission,
  Entry,
  GameType,
  Match as ListedMatch,
  OpenMatch,
  Result,
  RoomSettings,
  Room as RoomState,
  Wait,
} from "./api.js";

export type { Admission, Entry, GameType, ListedMatch, OpenMatch, Result, RoomSettings, RoomState, Wait };

type Name = CabinetView.ComponentName;
type Value<N extends Name> = CabinetView.Components[N];
type Entity<Has = never> = CabinetView.Entity<Has>;

/** Takes a listener off again. */
export type Stop = () => void;

/** With neither, the player is a guest whom a browser remembers, and who in Node lasts as long as the `Cabinet`. */
export interface Identity {
  /** A JWT of your site, or a function that gives a valid one for each call. */
  token?: string | (() => string | Promise<string>);
  /** A guest's 32 hex digits, or the secret of an account's session. */
  secret?: string;
}

export interface QueueOptions {
  /** Leaves the queue. */
  signal?: AbortSignal;
  /** Called each second. */
  onWait?: (wait: Wait) => void;
}

/** One player of one host. A call that the host refuses, or does not answer, rejects with a `Problem`. */
export class Cabinet {
  constructor(url: string | URL, identity?: Identity);
  gameTypes(): Promise<GameType[]>;
  /** The public matches that wait or run. */
  matches(): Promise<ListedMatch[]>;
  /** Quick play. */
  play(gameType: string, entry?: Entry): Promise<Match>;
  playRanked(gameType: string, entry?: Entry, options?: QueueOptions): Promise<Match>;
  watch(matchId: string): Promise<Match>;
  createRoom(gameType: string, settings?: RoomSettings): Promise<Room>;
  /** A room by its code. It asks nothing of the host yet. */
  room(code: string, ownerKey?: string): Room;
  /** Takes a seat over WebSocket that somebody else has asked for, such as your backend. */
  connect(admission: Admission): Promise<Match>;
  /** The seat that this tab had before a reload, if it still has it. */
  resume(): Promise<Match | undefined>;
  /** The seat of an admission's ticket, which cuts off whoever is connected to it. */
  rejoin(ticket: string): Promise<Match>;
  /** The running and sleeping matches in which the player has a seat. */
  openMatches(): Promise<OpenMatch[]>;
  /** Their seat in one of those, from any device. It wakes a match that sleeps. */
  returnTo(matchId: string): Promise<Match | undefined>;
  /** Any of the players' routes, as this player. It resolves to the answer's JSON. */
  call(method: string, path: string, body?: unknown): Promise<CabinetView.Value>;
}

/** All from `screen` on need the `ownerKey`, except for moving one's own seat. */
export interface Room {
  readonly code: string;
  readonly ownerKey: string | undefined;
  /** Call it again after a rematch. */
  join(entry: Entry): Promise<Match>;
  watch(): Promise<Match>;
  read(): Promise<RoomState>;
  /** Calls back with the room now and whenever it changes. It is silent for a wrong code, which `read` tells of. */
  onChange(listener: (room: RoomState) => void): Stop;
  /** Makes this the room's shared screen for one match. It takes no seat, and the room may be empty. */
  screen(): Promise<Match>;
  configure(settings: RoomSettings): Promise<RoomState>;
  move(seat: number, team: string): Promise<RoomState>;
  remove(seat: number): Promise<RoomState>;
  start(): Promise<RoomState>;
  rematch(): Promise<RoomState>;
  /** Takes all who wait here into one public match, on one team. Each one's match ends as "moved", with the `next`. */
  playInPublic(): Promise<RoomState>;
}

export type State = "connecting" | "connected" | "reconnecting" | "resting" | "leaving" | "closed";

export interface Ending {
  /** "finished", "left", "dismissed", or another of docs/http.md; or "replaced", "unknown", "unreachable" or "garbled". */
  reason: string;
  /** A sentence for the player, in the game's own words if it turned them away. */
  message: string;
  place: number | null;
  /** After "moved": the party's new match. When an endless match of quick play has gone: the fresh one. */
  next?: Match;
}

/** A seat, or a spectator's place. It rejoins by itself, and waits up to 10 minutes for a host that restarts. */
export interface Match extends CabinetView.Game {
  /** Its ticket changes with each rejoin. */
  readonly admission: Admission;
  readonly state: State;
  readonly roundTripMs: number | undefined;
  /** Resolves when the seat is gone, for whatever reason. It never rejects. */
  readonly ended: Promise<Ending>;

  /** Runs the systems once. Call it on each frame of your engine; `shown` values and `world.events` last as long as it. */
  frame(systems: CabinetView.System[]): void;
  /** Runs them on a timer instead, at the game's tick rate, until the seat is gone or one throws. */
  run(systems: CabinetView.System[]): Promise<Ending>;

  /** For each entity that has the component now, and each that gets it or comes into sight. After a rejoin all come anew. */
  onAdd<N extends Name>(component: N, listener: (entity: Entity<N>, value: Value<N>) => void): Stop;
  onAdd(listener: (entity: Entity) => void): Stop;
  onChange<N extends Name>(
    component: N,
    listener: (entity: Entity<N>, value: Value<N>, before: Value<N>) => void,
  ): Stop;
  /** With the components that the entity has got, changed or lost. */
  onChange(listener: (entity: Entity, components: Name[]) => void): Stop;
  /** For each that loses it, is despawned or goes out of sight, and for all at a rejoin. */
  onRemove<N extends Name>(component: N, listener: (entity: Entity, last: Value<N>) => void): Stop;
  onRemove(listener: (entity: Entity) => void): Stop;
  /** Once for each, in order, beginning with those that have come since the last frame. */
  onEvent<N extends keyof CabinetView.Events & string>(
    name: N,
    listener: (value: CabinetView.Events[N], entity: Entity) => void,
  ): Stop;
  onState(listener: (state: State) => void): Stop;

  /** The recent lines of a game that has chat, oldest first. */
  readonly chat: readonly CabinetView.ChatLine[];
  /** Once for each line, beginning with those. */
  onChat(listener: (line: CabinetView.ChatLine) => void): Stop;
  /** Says a line of up to 160 characters, by default to the first audience that the game allows. */
  say(text: string, to?: "everyone" | "team"): void;
  /** Sends a line to the host's admins, with those around it. */
  report(line: CabinetView.ChatLine): Promise<void>;

  /** The standings, once the match has ended; it rejects if the seat went before that. In an endless match, the stay's. */
  result(): Promise<Result>;
  /** Gives up the seat. */
  leave(): Promise<Ending>;
  /** Closes the connection but keeps the seat, so that a match can sleep. */
  rest(): void;
  comeBack(): void;
}

/** Its `message` names the cause, and can be shown to the player. */
export class Problem extends Error {
  private constructor();
  /** 0 if the host did not answer. */
  readonly status: number;
  /** Such as "refused", "banned", "bad-token", "sign-in-required" or "origin". */
  readonly reason: string | undefined;
  readonly unreachable: boolean;
}
