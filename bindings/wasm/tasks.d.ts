// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib typescript`.

export type Advice = { proved: boolean, move: string, line: Array<string>, score: number, plies_to_five: number | null, winning_chance: number, };

export type Analysis = { rule: Rule, side: Colour, depth: number,
/**
 * The outside engine that the command line has named.
 */
engine?: string, lines: Array<BestMove>, candidates?: Array<Candidate>, nodes: number, time_ms: number, nodes_per_second: number, deepest_ply: number, cutoffs: number, first_move_cutoffs: number, table_probes: number, table_hits: number, };

export type Balance = { rule: Rule, side: Colour, move: string, line: Array<string>, score: number, plies_to_five: number | null, winning_chance: number, };

export type BestMove = {
/**
 * The other moves that a symmetry makes equal to this one.
 */
symmetric: Array<string>, move: string, line: Array<string>, score: number, plies_to_five: number | null, winning_chance: number, };

export type Candidate = { move: string, score: number, policy: number, };

export type Colour = "black" | "white";

export type Dual = {
/**
 * The place of `move` in the main line, from 1.
 */
ply: number, move: string, others: Array<string>, };

export type Fault = "inaccuracy" | "mistake" | "blunder" | "missed_win";

export type Foul = { move: string, foul: "overline" | "double_four" | "double_three", };

export type Line = { move: string, line: Array<string>, score: number, plies_to_five: number | null, winning_chance: number, };

export type MoveReview = { number: number, side: Colour, move: string, opening: boolean, black_chance: number, fault: Fault | null, better: Advice | null, score: number, plies_to_five: number | null, winning_chance: number, };

export type Points = string | Array<Word>;

export type ProofKind = "vcf" | "vct";

export type Query = { task?: Task, moves?: Points, after?: number, black?: Points, white?: Points, side?: Colour, rule?: Rule, size?: number | string | [number, number], rows?: "top" | "bottom", time_ms?: number, nodes?: number, depth?: number, lines?: number, only?: Points, avoid?: Points, static?: boolean, vcf?: boolean, shortest?: boolean, all?: boolean, sgf?: boolean, opening_moves?: number, stones?: number, };

export type Review = { rule: Rule, moves: Array<MoveReview>, faults: Record<Colour, Record<Fault, number>>,
/**
 * On request: the game with comments and better lines.
 */
sgf?: string, };

export type Rule = "freestyle" | "standard" | "renju" | "caro-overline" | "caro";

export type Ruling = { rule: Rule, side: Colour, legal: Array<string>, fouls: Array<Foul>, result: Colour | "draw" | null, ending: string | null, row: Array<string>, };

export type Score = { score: number, plies_to_five: number | null, winning_chance: number, };

export type Solution = { rule: Rule, side: Colour, result: "win" | "loss" | "unknown", kind: ProofKind | null, reason: string | null, line: Array<string>, points: Array<Array<number>>, nodes: number, replies_checked: number, time_ms: number,
/**
 * With `shortest`, if there is a proof: its plies against the longest defence.
 */
plies?: number, plies_without_idle_fours?: number,
/**
 * Whether every shorter win has been ruled out.
 */
shortest: boolean,
/**
 * With `all`: the first moves that are proved to win, those not settled, and the duals.
 */
winning_moves?: Array<string>, open_moves?: Array<string>, duals?: Array<Dual>,
/**
 * On request: the proof, or null if there is none.
 */
sgf?: string | null, };

export type Task = "analyze" | "solve" | "review" | "balance" | "referee";

export type Word = string | [number, number];
