// Generated from src/session/messages by `UPDATE_TYPES=1 cargo test --lib typescript`.

export type Choice = "black" | "white" | "add" | "ten";

export type Colour = "black" | "white";

export type Command = { "type": "move", x: number, y: number, } | { "type": "choose", choice: Choice, } | { "type": "undo" } | { "type": "redo" } | { "type": "restart" } | { "type": "consent", agree: boolean, } | { "type": "resign" } | { "type": "hint" } | { "type": "pause", paused: boolean, } | { "type": "save", format?: RecordFormat | null, } | { "type": "goto", moves: number, } | { "type": "analyze", lines?: number | null, time_ms?: number | null, } | { "type": "prove", time_ms?: number | null, } | { "type": "stop" };

export type Entry = { "type": "new" } & Settings | { "type": "study" } & Settings | { "type": "join" } & Join;

export type ErrorCode = "bad_message" | "refused" | "limit" | "no_game";

export type Failure = { code: ErrorCode, message: string, };

export type GameResult = { winner: Colour | null, text: string, reason: string, five: Array<Point>, };

export type Heat = { points: Array<HeatPoint>, };

export type HeatPoint = { x: number, y: number,
/**
 * The policy's chance that this is the best move.
 */
chance: number, };

export type Join = { game: string, token?: string | null, name?: string | null, };

export type Line = {
/**
 * For the side to move.
 */
chance: number,
/**
 * The plies to a forced five, below zero if it is the opponent's.
 */
five_in: number | null, moves: Array<Point>, };

export type Mode = "local" | "friend" | "study";

export type PlayerKind = "human" | "engine" | "open";

export type PlayerState = { name: string | null, kind: PlayerKind, yours: boolean, connected: boolean, time_ms: number, };

export type Point = { x: number, y: number, };

export type Proof = {
/**
 * `win`, `loss` or `unknown`, for the side to move.
 */
result: string, text: string, line: Array<Point>, };

export type Proposal = { kind: ProposalKind, by: Colour, };

export type ProposalKind = "undo" | "redo" | "restart";

export type RecordFormat = "sgf" | "psq";

export type Reply = { "type": "hello", protocol: number, } | { "type": "joined", game: string, token: string | null, } | { "type": "state" } & State | { "type": "chances", chances: Array<number | null>, } | { "type": "thinking" } & Thinking | { "type": "heat" } & Heat | { "type": "hint", text: string, points: Array<Point>, } | { "type": "proof" } & Proof | { "type": "record", format: RecordFormat, text: string, } | { "type": "notice", text: string, } | { "type": "error" } & Failure;

export type Role = "host" | "guest" | "watcher";

export type Settings = { rule?: string | number | null, size?: string | number | null, level?: string | number | null, black?: string | null, white?: string | null, time_ms?: number | null, swap2?: boolean | null, name?: string | null, record?: string | null,
/**
 * A record in any encoding.
 */
record_bytes?: Array<number> | null, };

export type State = { mode: Mode, role: Role, rule: string, width: number, height: number, moves: Array<Point>, undone: Array<Point>, forbidden: Array<Point>,
/**
 * Black first.
 */
players: [PlayerState, PlayerState], turn: Turn | null, result: GameResult | null, request: Proposal | null, can_undo: boolean, can_redo: boolean, paused: boolean, watchers: number, comment: string, chances: Array<number | null>, };

export type TaskKind = "move" | "place" | "choose";

export type Thinking = { depth: number, nodes: number, done: boolean, lines: Array<Line>, };

export type Turn = { player: Colour, task: TaskKind, choices: Array<Choice>, };

export type Request = Entry | Command;
