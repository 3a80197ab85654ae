import type { Colour, Reply, Request } from "./messages.js";

export type { Reply, Request, State } from "./messages.js";

/** `file` comes with a record that is no text. */
export type OnReply = (reply: Reply & { id?: unknown }, file?: Uint8Array<ArrayBuffer>) => void;

export interface Room {
  /** `file` is for `study` and `preview`. */
  send(request: Request, file?: ArrayBuffer): void;
  close(): void;
}

/** A room in a worker, which speaks the server's messages. With `keep`, its games are stored in IndexedDB. */
export function open(onReply: OnReply, options?: { keep?: boolean; onFailure?: (cause: Error) => void }): Room;

/** The fields of a batch request. A point is named as in "h8". The signal ends the work at once. */
export interface Options {
  rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
  size?: number | string;
  rows?: "top" | "bottom";
  after?: number;
  time_ms?: number;
  nodes?: number;
  depth?: number;
  lines?: number;
  vcf?: boolean;
  opening_moves?: number;
  sgf?: boolean;
  signal?: AbortSignal;
}

export interface Score {
  score: number;
  plies_to_five: number | null;
  winning_chance: number;
}

export interface Analysis {
  side: Colour;
  depth: number;
  lines: (Score & { move: string; line: string[] })[];
  nodes: number;
  time_ms: number;
  nodes_per_second: number;
}

export interface Solution {
  result: "win" | "loss" | "unknown";
  side: Colour;
  kind: "vcf" | "vct" | null;
  reason: string | null;
  line: string[];
  nodes: number;
  sgf?: string | null;
}

export type Fault = "inaccuracy" | "mistake" | "blunder" | "missed_win";

export interface Review {
  moves: (Score & {
    number: number;
    side: Colour;
    move: string;
    black_chance: number;
    fault: Fault | null;
    better: (Score & { move: string; line: string[]; proved: boolean }) | null;
  })[];
  faults: Record<Colour, Record<Fault, number>>;
  sgf?: string;
}

export interface Ruling {
  side: Colour;
  legal: string[];
  fouls: { move: string; foul: string }[];
  result: Colour | "draw" | null;
  ending: string | null;
  row: string[];
}

/** It answers one question after another, in a worker. `moves` is such as "h8i9", or any record's text. */
export interface Engine {
  analyze(moves: string, options?: Options): Promise<Analysis>;
  solve(moves: string, options?: Options): Promise<Solution>;
  review(moves: string, options?: Options): Promise<Review>;
  referee(moves: string, options?: Options): Promise<Ruling>;
  close(): void;
}

export function createEngine(): Engine;
