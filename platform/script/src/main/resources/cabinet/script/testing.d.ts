/** Steps a match by hand in Node, on the runtime that a host uses. It has no packets: a client sees at once all that it may. */
declare module "cabinet/testing" {
  import type { Define, Entity, Name, Options, Player, ValueNamed, World } from "cabinet";

  export class TestMatch {
    /**
     * A waiting match.
     * @param seed decides `world.random`, `Math.random` and the bots' dice, as on a host; 1 by default
     * @param folder where `rules.text` and `rules.file` read; by default the one with `plugin.properties`
     */
    static of(define: Define, seed?: number, folder?: string): TestMatch;
    /** The whole world, to assert on or to arrange. */
    readonly world: World;
    readonly hasEnded: boolean;
    /** While it is, `join` throws. */
    readonly isClosedToNewcomers: boolean;
    /** Sets a room option, before the start. */
    option<N extends Name<"roomOptions">>(name: N, value: ValueNamed<"roomOptions", N>): this;
    /** Has the rules take the match for a private room's, before the start. */
    inPrivateRoom(): this;
    /** Gives the person of this name saved values, before they join. */
    withSaved(name: string, values: Partial<Options<"saves">>): this;
    /** Gives the person of this name the claims of a site's token, before they join. */
    withClaims(name: string, claims: Record<string, unknown>): this;
    /** Seats and connects a person, before or after the start. One who left and joins under the same name is the same person. */
    join(name: string, options?: Partial<Options<"playerOptions">>): TestClient;
    /** The same, asking for a team by its index. */
    joinTeam(name: string, team: number): TestClient;
    /** Connects a spectator. */
    watch(): TestClient;
    /** Connects a room's shared screen, whose `send` takes the screen's commands. */
    screen(): TestScreen;
    /** In an endless match: the results of those who have left since the last call. */
    takeStays(): Standing[];
    /** Starts play with just the people who have joined. */
    start(): this;
    /** Starts play with bots, as a public match does. */
    startWithBots(): this;
    /** Runs this many ticks, 1 by default, also before the start if the rules run then. The game's promises settle only when the test awaits something. */
    step(ticks?: number): this;
    /** Steps until the condition holds, and throws if it has not within so many ticks. */
    stepUntil(condition: () => boolean, maxTicks: number): this;
    /** Everyone who played, best first, as things stand. */
    standings(): Standing[];
  }

  export interface TestClient {
    /** For a spectator, the one they follow. */
    readonly player: Player;
    /** The reason, if the rules have refused or dismissed this person. One who was refused has no `player`. */
    readonly turnedAway: string | null;
    /** Holds an input from the next tick on. A value outside its codec throws. */
    hold<N extends Name<"inputs">>(input: N, value: ValueNamed<"inputs", N>): this;
    send<N extends Name<"commands">>(command: N, value: ValueNamed<"commands", N>): this;
    /** Says a line of chat to everyone, at once. */
    say(text: string): this;
    sayToTeam(text: string): this;
    /** The lines that the client has been shown, as "Ada: hello", or the text alone for the game's own. */
    readonly chat: readonly string[];
    /** Claims that the player's screen shows others as they were so many ticks before their input applies. */
    lagBy(ticks: number): this;
    /** Has a spectator follow this player. */
    follow(player: Player): this;
    /** An entity's component, or undefined if it has none or this client is not sent it. */
    sees<N extends Name<"components">>(entity: Entity | World, component: N): ValueNamed<"components", N> | undefined;
    /** The same for a component of the world itself. */
    sees<N extends Name<"components">>(component: N): ValueNamed<"components", N> | undefined;
    /** The values of this event that the client has been told, in order. */
    heard<N extends Name<"events">>(event: N): ValueNamed<"events", N>[];
    /** Loses the connection but keeps the seat. */
    drop(): void;
    rejoin(): void;
    leave(): void;
  }

  export interface TestScreen extends Pick<TestClient, "sees" | "heard" | "chat"> {
    send<N extends Name<"screenCommands">>(command: N, value: ValueNamed<"screenCommands", N>): this;
  }

  export interface Standing {
    place: number;
    name: string;
    /** The ID. */
    player: number;
    bot: boolean;
    team: string | null;
    teamScore: number | null;
    /** Whether they quit before their game was over. */
    dropped: boolean;
    statistics: Record<string, number>;
  }
}
