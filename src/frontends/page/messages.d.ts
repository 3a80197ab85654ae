// The server's messages, for the type checker. docs/web.md describes them.

export type Colour = "black" | "white";
export type Point = { x: number; y: number };
export type Line = { chance: number; five_in: number | null; moves: Point[] };

export type Player = {
  name: string | null;
  kind: "human" | "engine" | "open";
  yours: boolean;
  connected: boolean;
  time_ms: number;
};

export type State = {
  type: "state";
  mode: "local" | "friend" | "study";
  role: "host" | "guest" | "watcher";
  rule: string;
  width: number;
  height: number;
  moves: Point[];
  undone: Point[];
  forbidden: Point[];
  players: [Player, Player];
  turn: { player: Colour; task: "move" | "place" | "choose"; choices: string[] } | null;
  result: { winner: Colour | null; text: string; reason: string; five: Point[] } | null;
  request: { kind: "undo" | "redo" | "restart"; by: Colour } | null;
  can_undo: boolean;
  can_redo: boolean;
  paused: boolean;
  watchers: number;
  comment: string;
  chances: (number | null)[];
};

export type Thinking = { type: "thinking"; depth: number; nodes: number; done: boolean; lines: Line[] };
export type Heat = { type: "heat"; points: (Point & { chance: number })[] };
export type Proof = { type: "proof"; result: "win" | "loss" | "unknown"; text: string; line: Point[] };

export type Reply =
  | State
  | Thinking
  | Heat
  | Proof
  | { type: "hello"; protocol: number }
  | { type: "joined"; game: string; token: string | null }
  | { type: "chances"; chances: (number | null)[] }
  | { type: "hint"; text: string; points: Point[] }
  | { type: "record"; format: string; text: string }
  | { type: "notice"; text: string }
  | { type: "error"; code: string; message: string };

export type Request = { type: string } & Record<string, unknown>;
