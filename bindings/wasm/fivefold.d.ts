import type { Reply, Request } from "./messages.js";
import type { Analysis, Balance, Query, Review, Ruling, Solution, SwapTable, Tournament } from "./tasks.js";

export type { Reply, Request, State } from "./messages.js";
export type { Analysis, Balance, Fault, Review, Ruling, Score, Solution, SwapTable, Tournament } from "./tasks.js";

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
export type Options = Omit<Query, "task" | "moves"> & { signal?: AbortSignal };

/** It answers one question after another, in a worker. `moves` is such as "h8i9", or any record's text. */
export interface Engine {
  analyze(moves: string, options?: Options): Promise<Analysis>;
  solve(moves: string, options?: Options): Promise<Solution>;
  review(moves: string, options?: Options): Promise<Review>;
  balance(moves: string, options?: Options): Promise<Balance>;
  referee(moves: string, options?: Options): Promise<Ruling>;
  swaps(moves: string, options?: Options): Promise<SwapTable>;
  tournament(games: string, options?: Options): Promise<Tournament>;
  close(): void;
}

export function createEngine(): Engine;
