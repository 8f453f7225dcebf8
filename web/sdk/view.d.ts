/** A script's codecs by name. See cabinet.d.ts. While it is empty, every name and every value passes. */
// biome-ignore lint/suspicious/noEmptyInterface: a game adds to it
interface CabinetGame {}

/** What a game's browser view is given. See docs/views.md. Every tick here is the game's own: 0 as play begins. */
declare namespace CabinetView {
  /** The default export of a view module: called once, it returns the systems to run on every display frame. */
  type View = (sdk: Sdk) => System[] | Promise<System[]>;

  type System = (world: World, time: Time) => void;

  /** A decoded value, shaped as its codec says. An entity or player is its ID, and an absent optional is null. */
  // biome-ignore lint/suspicious/noExplicitAny: only the game's schema knows the shape
  type Value = any;

  /** What a codec's values are in a view. */
  type Seen<C> = 0 extends 1 & C
    ? Value
    : C extends { "~codec": infer Carries }
      ? Arrived<Carries>
      : { readonly [Field in keyof C]: Seen<C[Field]> };

  /** Stands for a codec in the `CabinetGame` that a host generates from a schema. */
  type Carries<T> = { readonly "~codec": { is: T } };

  type Arrived<It> = It extends { sentAs: infer C }
    ? Seen<C>
    : It extends { is: infer T }
      ? T
      : It extends { optional: infer C }
        ? Seen<C> | null
        : It extends { list: infer C }
          ? readonly Seen<C>[]
          : It extends "grid"
            ? Grid
            : number;

  /** The values of one kind in `CabinetGame`, by name, with those that the platform adds. */
  type Values<Kind extends string, Platform = unknown> = [keyof CabinetGame] extends [never]
    ? Record<string, Value>
    : Platform & (CabinetGame extends Record<Kind, infer Codecs> ? { [N in keyof Codecs]: Seen<Codecs[N]> } : unknown);

  type Components = Values<
    "components",
    {
      player: { name: string; team: number; status: "reserved" | "connected" | "dropped" | "left" | "bot" };
      match: { phase: World["phase"]; startsIn: number | null; startedAt: number };
      you: { player: number | null; target: number | null; spectator: boolean; commands: number; since: number };
    }
  >;
  type ComponentName = keyof Components & string;
  type Events = Values<"events", { result: { outcome: string; place: number | null } }>;

  type Role = "player" | "spectator" | "screen" | "replay";

  /** A player's commands, and those of a room's shared screen. */
  type Commands = Values<"commands"> & Values<"screenCommands">;

  /** The part of the SDK that needs no browser. */
  interface Game {
    readonly schema: Schema;
    readonly role: Role;
    readonly world: World;
    /** Holds an input until it is replaced. Throws if the value is outside its codec. */
    hold<N extends keyof Values<"inputs"> & string>(input: N, value: Values<"inputs">[N]): void;
    /** What was held for a tick; for a tick still to come, what is held now. */
    heldAt(tick: number): Inputs;
    /** Sends a command: once, in order. Throws if the value is outside its codec. */
    command<N extends keyof Commands & string>(name: N, value: Commands[N]): void;
    /** Makes this player `world.me`, for a spectator or a replay. */
    follow(playerId: number): void;
    /** A system that shows this component of every entity as it was at `time.past`. */
    interpolate<N extends ComponentName>(component: N, blend?: Blend<Components[N]>): System;
    /** A system that shows this component of the player's own entities as it will be at `time.present`. Corrections are eased in. */
    predict<N extends ComponentName>(
      component: N,
      step: Step<Components[N]>,
      blend?: Blend<Components[N]>,
    ): Prediction<Components[N]>;
    /** A system that shows what the player is about to spawn with this component, until the host's entity takes its place. */
    predictSpawns<N extends ComponentName>(component: N, blend?: Blend<Components[N]>): Spawns<Components[N]>;
  }

  interface Sdk extends Game {
    readonly screen: Screen;
    readonly keys: Keys;
    readonly pointer: Pointer;
    readonly audio: Audio;
    readonly settings: Settings;
    readonly reducedMotion: boolean;
    /** False where `playAgain` would do nothing: in a private room or a replay. */
    readonly canPlayAgain: boolean;
    /** The URL of a file, by its path from the view module. Write the name as it is on disk, not percent-encoded. */
    asset(path: string): string;
    /** Loads an image, by its path from the view module. */
    image(path: string): Promise<HTMLImageElement>;
    /** Returns to the lobby, which gives up the seat unless the match may sleep. */
    leave(): void;
    /** Gives up the seat and joins a new match of this game type. */
    playAgain(): void;
    /** Opens or closes the page's chat beside the view, in a game that has chat. */
    showChat(open: boolean): void;
    /** From now on the second click of a double click on a button is dropped, unless that has `data-repeats`. */
    ignoreDoubleClicks(): void;
  }

  interface Time {
    /** The newest tick heard from the host. */
    readonly tick: number;
    /** A smooth, fractional tick just behind `tick`, at which other people's things are drawn. */
    readonly past: number;
    /** A smooth, fractional tick at which input given now takes effect. It is `past` unless the role is "player". */
    readonly present: number;
    /** Real seconds since the last frame, at most 0.1. */
    readonly delta: number;
    /** True for one frame after a seek, a rejoin or a long gap. Captions and effects on the screen are then stale. */
    readonly jumped: boolean;
  }

  interface World {
    readonly phase: "waiting" | "running" | "ended";
    /** The player, or whom a spectator follows. */
    readonly me: Entity | undefined;
    readonly target: Entity | undefined;
    /** In order of ID. Each has the component "player": `{name, team, status}`. */
    readonly players: readonly Entity<"player">[];
    /** What happened since the last frame, oldest first. */
    readonly events: readonly GameEvent[];
    /** The world itself, as entity 0, and everything in it. */
    readonly entities: readonly Entity[];
    /** A component of the world itself. */
    get<N extends ComponentName>(component: N): Components[N] | undefined;
    entity(id: number): Entity | undefined;
    with<N extends ComponentName>(component: N): Entity<N>[];
  }

  /** Naming a component that the schema lacks throws. `Has` is one that the entity is known to have. */
  interface Entity<Has = never> {
    readonly id: number;
    /** A player owns itself. */
    readonly owner: Entity | undefined;
    has(component: ComponentName): boolean;
    /** The newest value from the host, or undefined. Each update is a new object; do not change it. */
    get<N extends ComponentName>(component: N): Components[N] | Unless<N, Has>;
    /** The value to draw: what a system showed this frame, or else `get`. */
    shown<N extends ComponentName>(component: N): Components[N] | Unless<N, Has>;
    show<N extends ComponentName>(component: N, value: Components[N]): void;
    /** The last tick after which `get` is known to have been the host's value. */
    knownAt(component: ComponentName): number;
    /** The entities this player spawned that have the component. */
    owned<N extends ComponentName>(component: N): Entity<N>[];
  }

  type Unless<N, Has> = N extends Has ? never : undefined;

  type GameEvent = { [N in keyof Events & string]: EventNamed<N> }[keyof Events & string];

  interface EventNamed<N extends keyof Events> {
    readonly name: N;
    /** Has no components if the entity is out of sight or gone. */
    readonly entity: Entity;
    readonly value: Events[N];
    /** When it arrived. After a hidden tab returns, this can be long ago. */
    readonly tick: number;
  }

  /** The value of a grid component. */
  interface Grid {
    readonly width: number;
    readonly height: number;
    /** Row by row; of 16 bits each if the codec lets a cell be above 255. */
    readonly cells: Uint8Array | Uint16Array;
  }

  /** By input name. An input that the view has not held yet is absent. */
  type Inputs = Readonly<Partial<Values<"inputs">>>;

  /** One tick of the host's rule: from the value before `tick` to a new value after it. */
  type Step<T = Value> = (value: T, inputs: Inputs, tick: number, entity: Entity) => T;

  type Blend<T = Value> = (from: T, to: T, fraction: number) => T;

  interface Prediction<T = Value> extends System {
    /** The value expected after a whole tick. For a tick already heard, the host's newest. */
    at(entity: Entity, tick: number): T;
  }

  interface Spawns<T = Value> extends System {
    /** Says that the rules will spawn an entity with this value for the player in this tick. If none comes, it is dropped. */
    expect(value: T, tick: number): void;
    /** What to draw of the player's own: those that the host has, and those that are expected. */
    readonly values: readonly T[];
  }

  interface ChatLine {
    /** Counts the match's lines. It is 0 for a notice of the host. */
    readonly id: number;
    /** The speaker's player ID, or 0 for the game. */
    readonly from: number;
    readonly name: string;
    /** "some" if the rules picked who sees it. */
    readonly to: "everyone" | "team" | "some";
    readonly text: string;
  }

  interface Screen {
    /** Fills the frame, with one pixel for each of the display's. */
    readonly canvas: HTMLCanvasElement;
    /** The canvas's 2D context, scaled to CSS pixels at the start of each frame. */
    readonly context: CanvasRenderingContext2D;
    /** In CSS pixels. */
    readonly width: number;
    readonly height: number;
    readonly pixelRatio: number;
  }

  /** Keys are named by `KeyboardEvent.code`. */
  interface Keys {
    down(...codes: string[]): boolean;
    /** Whether one went down since the last frame. */
    pressed(...codes: string[]): boolean;
  }

  /** In CSS pixels of the screen. */
  interface Point {
    readonly x: number;
    readonly y: number;
  }

  /** The mouse, or the first finger. */
  interface Pointer extends Point {
    readonly down: boolean;
    /** Whether it moved or went down since the last frame. */
    readonly moved: boolean;
    /** Whether the player uses a touch screen. */
    readonly touch: boolean;
    /** Where a button or any finger went down since the last frame. */
    readonly presses: readonly Point[];
    /** Everything that is down, earliest first. */
    readonly contacts: readonly Point[];
  }

  interface Audio {
    /** Shared with the page's sound button, and saved. */
    muted: boolean;
    /** Calls back at once if sound can be heard, and otherwise not at all. Connect nodes to `output`. */
    play(sound: AudioBuffer | ((context: AudioContext, output: AudioNode) => void)): void;
    /** Loads a sound file, by its path from the view module. */
    load(path: string): Promise<AudioBuffer>;
  }

  /** JSON values that the browser keeps for this game type, 8,000 characters in all. */
  interface Settings {
    get<T>(name: string, fallback: T): T;
    set(name: string, value: unknown): void;
  }

  interface Schema {
    id: string;
    name: string;
    tickRate: number;
    teams: string[];
    howToPlay: string[];
    components: (Declaration & { system: number; function: number; everyTicks: number; audience: string })[];
    events: (Declaration & { audience: string })[];
    inputs: Declaration[];
    commands: Declaration[];
    features?: { endless: boolean; runsWhileWaiting: boolean; screens: boolean; screenCommands: Declaration[] };
  }

  interface Declaration {
    name: string;
    codec: Codec;
  }

  /** `large` marks that of a whole component, event or command that may be more than a packet holds. */
  type Codec = Shape & { large?: true };

  type Shape =
    | { type: "int"; wire: "u8" | "i8" | "u16" | "i16" | "i32"; min: number; max: number }
    | { type: "float"; min: number; max: number }
    | { type: "bool" }
    | { type: "string"; maxBytes: number }
    | { type: "enum"; values: string[] }
    | { type: "optional"; of: Codec }
    | { type: "list"; max: number; of: Codec }
    | { type: "entity" | "player" }
    | { type: "struct"; fields: Declaration[] }
    | { type: "grid"; width: number; height: number; max: number; chunk: number };
}
