/** The JSON of docs/http.md. */

export interface Option {
  name: string;
  label: string;
  codec: CabinetView.Codec;
  default: CabinetView.Value;
}

export type Options = Record<string, CabinetView.Value>;

export interface GameType {
  id: string;
  name: string;
  version: string;
  minPlayers: number;
  maxPlayers: number;
  howToPlay: string[];
  bots: boolean;
  joinsMidMatch: boolean;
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

export interface Arcade {
  gameTypes: GameType[];
  matches: Match[];
}

export interface Room {
  code: string;
  link: string;
  gameType: string;
  state: "waiting" | "running" | "ended";
  round: number;
  matchId: string | null;
  options: Options;
  bots: boolean;
  players: { seat: number; name: string; connected: boolean }[];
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

export interface Result {
  matchId: string;
  outcome: string;
  standings: Standing[];
}
