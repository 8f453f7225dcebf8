/** The JSON of docs/http.md. */

export interface Admission {
  userId: number;
  ticket: string;
  host: string;
  port: number;
  socketUrl: string;
  schemaUrl: string;
  viewUrl: string | null;
  matchId: string;
  gameType: string;
  name: string;
  /** Only from a backend: the code of its room. */
  room?: string;
  /** In an endless match: the ID that this seat's result will have. */
  stayId?: string;
  /** For a room's shared screen. */
  screen?: true;
}

/** What a player asks of a seat. */
export interface Entry {
  /** Not needed under an account, or a token that has one. */
  name?: string;
  /** The game type's player options. */
  options?: Options;
  /** Only in a room. */
  team?: string;
}

export interface RoomSettings {
  options?: Options;
  bots?: boolean;
}

export interface Option {
  name: string;
  label: string;
  codec: CabinetView.Codec;
  default: CabinetView.Value;
  /** Whether only the room's owner is told its value. */
  secret: boolean;
}

export type Options = Record<string, CabinetView.Value>;

export interface GameType {
  id: string;
  name: string;
  version: string;
  minPlayers: number;
  maxPlayers: number;
  howToPlay: string[];
  teams: string[];
  bots: boolean;
  joinsMidMatch: boolean;
  endless: boolean;
  /** Whether a room can have a shared screen. */
  screens: boolean;
  /** Its path from the host's root. */
  picture: string | null;
  sleepsForSeconds: number | null;
  rankedPlayers: number | null;
  leaderboards: Board[];
  roomOptions: Option[];
  playerOptions: Option[];
}

export interface Match {
  matchId: string;
  gameType: string;
  state: "waiting" | "running";
  players: number;
  bots: number;
  maxPlayers: number;
  spectators: number;
  startedAt: string | null;
}

export interface OpenMatch {
  matchId: string;
  gameType: string;
  gameName: string;
  room: string | null;
  startedAt: string;
  players: string[];
  asleep: boolean;
  sleepsUntil: string | null;
  yourTurn: boolean;
}

export interface Arcade {
  gameTypes: GameType[];
  matches: Match[];
}

export interface Room {
  code: string;
  link: string;
  gameType: string;
  game: GameType | null;
  state: "waiting" | "running" | "ended";
  asleep: boolean;
  arranged: boolean;
  round: number;
  matchId: string | null;
  options: Options;
  bots: boolean;
  players: Occupant[];
  openTeams: string[];
  removed: { id: string; name: string }[];
  obstacle: string | null;
}

export interface Occupant {
  seat: number;
  name: string;
  connected: boolean;
  team: string | null;
}

export interface Standing {
  place: number;
  name: string;
  player: number;
  bot: boolean;
  team: string | null;
  dropped: boolean;
  statistics: Record<string, number>;
}

export interface Verdict {
  draw: boolean;
  teams: { name: string; place: number; score: number | null }[];
}

export interface Result extends Verdict {
  matchId: string;
  gameName: string;
  outcome: string;
  inPrivateRoom: boolean;
  startedAt: string;
  endedAt: string | null;
  standings: Standing[];
  ratings: Record<number, { before: number; after: number }> | null;
  you: number | null;
  link: string;
  /** If it is one person's stay in an endless match. */
  stay?: Stay;
  /** If it is such a match itself, which has no replay. */
  endless?: true;
}

export interface Stay {
  matchId: string;
  /** How many were there as it ended, with the bots. */
  among: number;
}

export interface Board {
  id: string;
  name: string;
  leader: string | null;
}

export interface Profile {
  name: string | null;
  claimed: boolean;
  since: string | null;
  games: {
    gameType: string;
    gameName: string;
    rating: number | null;
    ratedMatches: number;
    bests: (Board & { value: number })[];
  }[];
}

export interface Wait {
  ticket: string | null;
  rating: number;
  range: number | null;
  waitedSeconds: number;
  usualSeconds: number | null;
  waiting: number;
}
