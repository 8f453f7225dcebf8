/**
 * A game's codecs by name, under `components`, `inputs`, `commands`, `screenCommands`, `events`, `saves`, `roomOptions` and `playerOptions`.
 * The game fills it in, as the types/game.d.ts of `cabinet new` does. While it is empty, every name and every value passes.
 */
// biome-ignore lint/suspicious/noEmptyInterface: a game adds to it
interface CabinetGame {}

/** What a JavaScript game type imports. Its entry module's default export is a `Define`. */
declare module "cabinet" {
  /** Runs when the plugin is loaded and again for every match, and must declare the same each time. */
  export type Define = (rules: Rules) => void;

  /** A value shaped as its codec says. Records, lists and grids are frozen: assign a new one to change it. */
  // biome-ignore lint/suspicious/noExplicitAny: only the game's codecs know the shape
  export type Value = any;

  const made: unique symbol;

  /** A codec that a call has made. What it carries exists only for the type checker. */
  export interface Made<Carries> {
    readonly "~codec": Carries;
  }

  /** What a codec's values are in the rules. */
  export type ValueOf<C> = 0 extends 1 & C
    ? Value
    : C extends Made<infer Carries>
      ? Carried<Carries>
      : { readonly [Field in keyof C]: ValueOf<C[Field]> };

  type Carried<It> = It extends { is: infer T }
    ? T
    : It extends { optional: infer C }
      ? ValueOf<C> | null
      : It extends { list: infer C }
        ? readonly ValueOf<C>[]
        : It extends "player"
          ? Player
          : It extends "entity"
            ? Entity
            : Grid;

  type Kind =
    "components" | "inputs" | "commands" | "screenCommands" | "events" | "saves" | "roomOptions" | "playerOptions";

  /** The codecs of one kind in `CabinetGame`. */
  type Codecs<K extends Kind> = [keyof CabinetGame] extends [never]
    ? Record<string, Value>
    : CabinetGame extends Record<K, infer Declared>
      ? Declared
      : Record<never, never>;

  export type Name<K extends Kind> = keyof Codecs<K> & string;
  export type ValueNamed<K extends Kind, N extends Name<K>> = ValueOf<Codecs<K>[N]>;
  export type Options<K extends Kind> = { readonly [N in keyof Codecs<K>]: ValueOf<Codecs<K>[N]> };
  export type Components = { -readonly [N in keyof Codecs<"components">]: ValueOf<Codecs<"components">[N]> };
  export type ComponentName = Name<"components">;

  /** A member that gives way to a component of the same name. */
  type Added<N extends string, Type> = string extends ComponentName
    ? Value
    : N extends keyof Components
      ? Components[N]
      : Type;

  /** The type and range of a value. An object of codecs is a record with those fields. */
  export type Codec = Made<unknown> | { readonly [field: string]: Codec };

  /** A whole number, sent in the fewest bytes that hold both ends. */
  export function range(min: number, max: number): Made<{ is: number }>;
  /** A number with a fraction. Clients get it as a 32-bit float. */
  export function real(min: number, max: number): Made<{ is: number }>;
  export function bool(): Made<{ is: boolean }>;
  /** A string of up to this many bytes of UTF-8. */
  export function text(maxBytes: number): Made<{ is: string }>;
  /** One of these strings. */
  export function choice<Names extends string>(...names: Names[]): Made<{ is: Names }>;
  /** A value, or null. */
  export function optional<C extends Codec>(value: C): Made<{ optional: C }>;
  export function list<C extends Codec>(maxSize: number, element: C): Made<{ list: C }>;
  /** A reference to an entity. Input that names one that does not exist is ignored. */
  export function entity(): Made<"entity">;
  /** A reference to a player. Input that names one that does not exist is ignored. */
  export function player(): Made<"player">;
  /** A `Grid` with cells from 0 to `max`. It is a whole component, never part of another value. */
  export function grid(width: number, height: number, max: number): Made<"grid">;
  /** A codec for an immutable type of your own. Input that `decode` throws on is ignored. */
  export function map<C extends Codec, Own>(
    sentAs: C,
    decode: (sent: ValueOf<C>) => Own,
    encode: (own: Own) => ValueOf<C>,
  ): Made<{ is: Own; sentAs: C }>;

  /** An immutable rectangle of cells from 0 to 65,535. As a component, only its changed chunks are sent. */
  export class Grid {
    private constructor();
    static of(width: number, height: number, cellAt: (x: number, y: number) => number): Grid;
    /** A tile layer of a map that Tiled saved as JSON: by default the first. The cells are tile IDs, without their flips. */
    static ofTiles(map: unknown, layer?: string): Grid;
    readonly width: number;
    readonly height: number;
    contains(x: number, y: number): boolean;
    get(x: number, y: number): number;
    /** A copy with one cell changed. */
    with(x: number, y: number, value: number): Grid;
  }

  /** How many ticks pass between sendings, from 1 to 1000. It is not an execution order. */
  export type Priority = number;
  export const HIGH: 1;
  export const MEDIUM: 3;
  export const LOW: 15;

  /** Which players may see something about an entity. A player owns themselves and what they spawned. */
  export type Audience = { readonly [made]: "audience" };
  export const EVERYONE: Audience;
  export const OWNER: Audience;
  /** The owner's team. */
  export const TEAM: Audience;
  /** The owner and whoever targets them. */
  export const TARGETERS: Audience;
  /** The shared screens of a room, and no player. */
  export const SCREENS: Audience;
  /**
   * The owner, and players this near the entity. The position is a record with the numbers `x` and `y`.
   * @param distance a number, or the component that says for each player how far they see
   */
  export function within(
    distance: number | ComponentName,
    position: ComponentName,
  ): Audience & {
    /** Measures from this component of the player, as from a camera or a ship to pellets. */
    from(viewpoint: ComponentName): Audience;
  };
  /** Whoever passes the test. It is asked of every player and entity each time the system sends. */
  export function where(sees: (player: Player, entity: Entity) => boolean): Audience;

  /** Everything a game type declares. Only `named` and `players` are required. */
  export interface Rules {
    /** The ID is lower-case letters, digits and hyphens; the name is what the lobby shows. */
    named(id: string, name: string): Rules;
    /** Short lines, shown on one card while a match fills. A room option's name in braces stands for its value. */
    howToPlay(...lines: string[]): Rules;
    /** How many play in one match, at most 255. */
    players(min: number, max: number): Rules;
    /** A joining player is put in the smallest team. In a private room people may choose. */
    teams(...names: string[]): Rules;
    /** Gives each team a whole score. Players take their team's place, and `ranking` only orders them within it. */
    teamScore(score: (world: World, team: number) => number): Rules;
    /** From 1 to 120; 30 by default. */
    ticksPerSecond(rate: number): Rules;
    /** How many ticks a client may stay silent before it is dropped; three seconds' worth by default. */
    inputTimeout(ticks: number): Rules;
    /** How many bytes of records a viewer is sent in one tick; 2,400 by default. */
    bytesPerTick(budget: number): Rules;
    /** The browser module that draws the game: a file in the plugin's `view/` folder, which is public. */
    view(path: string): Rules;
    /** What the lobby shows of the game: an image in the `view/` folder, best four wide by three high. */
    picture(path: string): Rules;
    readonly life: Life;
    /** Declares components by name. Each becomes a property of the world, of entities and of players. */
    components(codecs: Partial<Codecs<"components">>): Rules;
    /** A setting for the creator of a private room, read as `world.option.name`. */
    roomOption<N extends Name<"roomOptions">>(
      name: N,
      label: string,
      codec: Codecs<"roomOptions">[N],
      defaultValue: ValueNamed<"roomOptions", N>,
    ): Rules;
    /** The same, which only the creator and the rules can read, such as a list of words to guess. */
    secretRoomOption: Rules["roomOption"];
    /** A setting that each player may choose when joining, read as `player.option.name`. */
    playerOption<N extends Name<"playerOptions">>(
      name: N,
      label: string,
      codec: Codecs<"playerOptions">[N],
      defaultValue: ValueNamed<"playerOptions", N>,
    ): Rules;
    /**
     * Keeps a value for each person from match to match, as `player.saved.name`. It is loaded before `onJoin`, and only these
     * rules write it. The codec has no grid and no reference to an entity.
     */
    saves<N extends Name<"saves">>(name: N, codec: Codecs<"saves">[N], initial: ValueNamed<"saves", N>): Rules;
    /** Lets players hold an input, read as `player.input.name`. */
    accepts<N extends Name<"inputs">>(name: N, codec: Codecs<"inputs">[N], initial: ValueNamed<"inputs", N>): Rules;
    /** Lets players send a command. Handlers run at the start of a tick, before timers and systems. */
    onCommand<N extends Name<"commands">>(
      name: N,
      codec: Codecs<"commands">[N],
      handler: (world: World, player: Player, value: ValueNamed<"commands", N>) => void,
    ): Rules;
    /** Lets a room's shared screen send a command. It runs in turn with the players'. */
    onScreenCommand<N extends Name<"screenCommands">>(
      name: N,
      codec: Codecs<"screenCommands">[N],
      handler: (world: World, value: ValueNamed<"screenCommands", N>) => void,
    ): Rules;
    /** Lets players chat: to EVERYONE, to their TEAM, or with both as they choose. */
    chat(...to: Audience[]): Rules;
    /** Sees each line before anybody else does, while the rules run, and may change the world. It may return who alone is to see the line beside its speaker. */
    onChat(rule: (world: World, speaker: Player, text: string) => readonly Player[] | null | undefined): Rules;
    /** Keeps where entities were for up to a second, so that `player.saw` can say what a player was shown. No client can claim to lag by more. */
    rewinds(position: ComponentName, seconds: number): Rules;
    /** Lets the game `emit` an event, by default to everyone. */
    announces<N extends Name<"events">>(name: N, codec: Codecs<"events">[N]): Delivery;
    /** Adds a system. Systems run every tick, in the order they were added. One with no step only sends. */
    system(name: string, step?: (world: World) => void): Sender;
    /**
     * Is asked about each person who joins, before or after the start, and returns the reason that they are shown if they may
     * not. It may only read the world, which before the start has its options and its waiting players but no components.
     */
    refuses(reason: (world: World, newcomer: Newcomer) => string | false | null | undefined): Rules;
    /** Has the rules run before the start too: commands, and then this step in every tick. Systems, timers and bots still wait. */
    whileWaiting(step: (world: World, ticksWaited: number) => void): Rules;
    /** Runs for each player as they come, also before the start, and always before their `onJoin`. It too has the rules run while waiting. */
    onArrive(callback: (world: World, player: Player) => void): Rules;
    /** Runs once as play begins, with the first players already listed but before their `onJoin`. */
    onStart(callback: (world: World) => void): Rules;
    /** Runs for each player and bot as play begins, and for each who joins later. */
    onJoin(callback: (world: World, player: Player) => void): Rules;
    /** Runs when a player loses the connection. They may yet rejoin. */
    onDrop(callback: (world: World, player: Player) => void): Rules;
    onRejoin(callback: (world: World, player: Player) => void): Rules;
    /** Runs when a player is gone for good, while they are still listed. Afterwards their entities are despawned. */
    onLeave(callback: (world: World, player: Player) => void): Rules;
    /** Runs once, in the last tick, when the rules or the time limit end play. It does not when the host stops the match. */
    onEnd(callback: (world: World) => void): Rules;
    /** Says whether the match waits for this player, who is then shown "your turn". It may only read the world. */
    hasTurn(test: (world: World, player: Player) => boolean): Rules;
    /** Makes each bot, from a seeded generator of its own. */
    bots(factory: (random: Random) => Bot): Rules;
    /** Orders the standings, best first, as for `Array.sort`. Equals share a place. */
    ranking(bestFirst: (a: Player, b: Player) => number): Rules;
    /** Adds a column of whole numbers to the standings. */
    statistic(name: string, value: (player: Player) => number): Rules;
    /** Gives a statistic a leaderboard, of each person's best public match or of their total. */
    leaderboard(statistic: string, leader: "highest" | "lowest" | "highestTotal" | "lowestTotal"): Rules;
    /** Offers ranked play: matches of this many people with close ratings, and no bots. Only those then move ratings. */
    ranked(players: number): Rules;
    /** Reads a file of the plugin. */
    file(path: string): Uint8Array;
    /** Reads a UTF-8 file of the plugin, with every line ending as "\n". */
    text(path: string): string;
  }

  /** How the host runs a match from its first player to its end. */
  export interface Life {
    /** A public match starts when it is full, or this long after its first player connected; 10 by default. */
    fillsFor(seconds: number): Life;
    /** Bots bring a match up to this many players, and give way to people who join later. */
    botsFillTo(players: number): Life;
    /** A bot plays for anyone whose seat is reserved: not yet connected, or dropped. */
    botsStandIn(): Life;
    joinsMidMatch(): Life;
    /** How long a dropped player's seat is kept: 60 by default, 600 at most. */
    rejoinsWithin(seconds: number): Life;
    /** The host ends the match after this much play: 30 minutes by default, 4 hours at most. */
    lastsAtMost(seconds: number): Life;
    /** People drop in and out of a match that goes on for as long as any of them is there. Each gets a result for their own stay. */
    endless(): Life;
    /** Once every person has left or lost their seat, the match ends as it stands. By default it is played out. */
    endsWhenAllAway(): Life;
    /**
     * While no player is connected the match sleeps, for up to 30 days at a time. Seats are kept, and no bot stands in.
     * With the name of a bool room option, that holds only where the option is on.
     */
    sleepsWhenAllAway(seconds: number, onlyIf?: Name<"roomOptions">): Life;
  }

  export interface Sender {
    /** Sends these components whenever they change. One that no system sends never leaves the host. */
    sends(priority: Priority, ...components: ComponentName[]): Delivery;
  }

  export interface Delivery {
    /** Narrows the audience from everyone. */
    to(audience: Audience): Delivery;
    /** Shows a spectator what the player they follow sees. Otherwise spectators get only what everyone gets. */
    andSpectators(): Delivery;
    /** Shows it to the shared screens of a room too. Otherwise they get only what everyone gets. */
    andScreens(): Delivery;
  }

  /** What carries components. Reading one that is not there throws, as does a name that was never declared. */
  export interface Holder extends Components {
    has(component: ComponentName): boolean;
    /** Assigns several components. */
    set(components: Partial<Components>): this;
    remove(component: ComponentName): this;
    /** Tells the event's audience, once and in order, that this happened here. */
    emit<N extends Name<"events">>(event: N, value: ValueNamed<"events", N>): void;
  }

  /** All the state of one match. Its arrays are frozen snapshots: spawn and despawn freely while walking one. */
  export interface World extends Holder {
    /** 0 as play begins, 1 in the first run of the systems. */
    readonly tick: number;
    readonly random: Random;
    readonly option: Options<"roomOptions">;
    /** Whether the match is a private room's, whose creator chooses the options and the opponents. */
    readonly isPrivate: Added<"isPrivate", boolean>;
    /** Those who have not left, in order of joining. */
    readonly players: readonly Player[];
    /** The entities and players that have all the components, in the order they got the first. */
    with(component: ComponentName, ...others: ComponentName[]): readonly Entity[];
    /**
     * The entities and players that are at most this far from the point and have the other components too, nearest
     * first and then by ID. The position is a record with the numbers `x` and `y`.
     */
    near(
      point: { x: number; y: number },
      radius: number,
      position: ComponentName,
      ...others: ComponentName[]
    ): readonly Entity[];
    /** Creates an entity that nobody owns. */
    spawn(components?: Partial<Components>): Entity;
    /** Runs the action this many ticks from now (at least 1), before that tick's systems. */
    after(ticks: number, action: (world: World) => void): void;
    /** True until play begins. Only rules that run while waiting ever see that. */
    readonly isWaiting: Added<"isWaiting", boolean>;
    /** Starts a waiting match when this tick is done, if it has enough players. */
    readonly start: Added<"start", () => void>;
    /** Adds a line of the game's own to everybody's chat. */
    readonly say: Added<"say", (text: string) => void>;
    /** Ends the match when this tick is done. */
    end(): void;
    /** From now on nobody new gets a seat. Whoever has one still comes in or comes back, and so do spectators. */
    readonly closeToNewcomers: Added<"closeToNewcomers", () => void>;
    /** Undoes that. A running match takes newcomers only under `life.joinsMidMatch`. */
    readonly openToNewcomers: Added<"openToNewcomers", () => void>;
  }

  export interface Entity extends Holder {
    /** Names the entity on clients. IDs are not reused, except after a million others in an endless match. */
    readonly id: number;
    readonly world: World;
    /** The player who spawned this entity, or the player that it is. Throws for one spawned by the world. */
    readonly owner: Player;
    /** False once despawned or, for a player, gone. The last components stay readable. */
    readonly exists: boolean;
    isOwnedBy(player: Player): boolean;
    despawn(): void;
  }

  /** What the operator's site vouches for: those claims of a token that the host lets through. A guest and a bot have none. */
  export type Claims = { readonly [name: string]: Value };

  /** A person who asks to join. The members mean what a player's do. */
  export interface Newcomer {
    readonly name: string;
    readonly identity: string | null;
    readonly claims: Claims;
    readonly option: Options<"playerOptions">;
    readonly saved: Options<"saves">;
    readonly earlier: Player | null;
  }

  export interface Player extends Entity {
    readonly name: string;
    /** The same for this person in every match and on every device. Null for a bot, and for a client that has no identity. */
    readonly identity: Added<"identity", string | null>;
    readonly claims: Added<"claims", Claims>;
    /** Assign a field to save it. Without an `identity` they begin as the initial values, and are not kept. */
    readonly saved: Added<"saved", { -readonly [N in keyof Codecs<"saves">]: ValueOf<Codecs<"saves">[N]> }>;
    /** False for a person, even while a bot stands in for them. */
    readonly isBot: boolean;
    /** The values held this tick: an input's initial value before the first, and after a drop. */
    readonly input: Options<"inputs">;
    readonly option: Options<"playerOptions">;
    /** An index into `rules.teams`; 0 in a game without teams. */
    team: number;
    target: Player | null;
    /** Whoever targets this player, earliest first. */
    readonly targetedBy: readonly Player[];
    /** Says that this player's own game is over, as after a knock-out, so that leaving from here on is not quitting. */
    markOut(): this;
    /** Where the entity was on this player's screen as they gave the input that is held now. Null if it had no such position then, or is gone. */
    readonly saw: Added<"saw", (entity: Entity, position: ComponentName) => { x: number; y: number } | null>;
    /** Adds a line of the game's own to this player's chat alone. */
    readonly tell: Added<"tell", (text: string) => void>;
    /** Takes this person's seat, and shows them the reason. They leave before the next tick. It does nothing to a bot. */
    readonly dismiss: Added<"dismiss", (reason: string) => void>;
    /** The player that this person was before they left this match and joined it again. */
    readonly earlier: Player | null;
    /** Creates an entity that this player owns. */
    spawn(components?: Partial<Components>): Entity;
    /** The entities this player spawned that have all the components, oldest first. */
    owned(component: ComponentName, ...others: ComponentName[]): readonly Entity[];
  }

  /** Runs before each tick. The world is read-only here, and has nothing that is hidden from `me`. */
  export type Bot = (world: World, me: Player, controls: Controls) => void;

  export interface Controls {
    hold<N extends Name<"inputs">>(input: N, value: ValueNamed<"inputs", N>): void;
    send<N extends Name<"commands">>(command: N, value: ValueNamed<"commands", N>): void;
  }

  /** Seeded, so that a match repeats. Upper bounds are excluded. */
  export interface Random {
    nextInt(bound: number): number;
    nextInt(origin: number, bound: number): number;
    nextDouble(bound?: number): number;
    nextDouble(origin: number, bound: number): number;
    nextBoolean(): boolean;
    nextGaussian(): number;
  }
}

/** A map that Tiled saved as JSON. */
declare module "*.tmj" {
  const map: import("cabinet").Value;
  export default map;
}
