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

export type Decision = { number: number,
/**
 * The colour that its player has after all swaps.
 */
side: Colour, played: string, fault: Fault | null, better: string | null, best_chance: number, score: number, plies_to_five: number | null, winning_chance: number, };

export type Dual = {
/**
 * The place of `move` in the main line, from 1.
 */
ply: number, move: string, others: Array<string>, };

export type Fault = "inaccuracy" | "mistake" | "blunder" | "missed_win";

export type Foul = { move: string, foul: "overline" | "double_four" | "double_three", };

export type Games = {
/**
 * With the games beyond the limit, as are the results and the moves.
 */
total: number, black_wins: number, draws: number, white_wins: number,
/**
 * The names that `player` stands for.
 */
players: Array<string>, moves: Array<NextMove>, games: Array<KeptGame>, };

export type KeptGame = { id: number, black: string | null, white: string | null, result: "black" | "white" | "draw" | null,
/**
 * As they were played, which may be a mirror image of the position that was asked for.
 */
moves: Array<string>,
/**
 * So many moves lead to the position or the pattern.
 */
after: number, rule: Rule, size: string, event: string | null, date: string | null, opening_rule: string | null, swaps: string | null, sgf?: string, };

export type Line = { move: string, line: Array<string>, score: number, plies_to_five: number | null, winning_chance: number, };

export type Moment = { game: number, number: number, side: Colour, player: string, fault: Fault | null,
/**
 * The winning chance that was given away.
 */
loss: number, remark: string, };

export type MoveReview = { number: number, side: Colour, move: string, opening: boolean, black_chance: number, fault: Fault | null, better: Advice | null, score: number, plies_to_five: number | null, winning_chance: number, };

export type NextMove = { move: string, symmetric: Array<string>, games: number, wins: number, draws: number, losses: number, };

export type PlayerReview = { name: string, games: number,
/**
 * The moves and decisions that were judged.
 */
moves: number, accuracy: number, faults: Record<Fault, number>, };

export type Points = string | Array<Word>;

export type ProofKind = "vcf" | "vct";

export type Query = { task?: Task, moves?: Points, after?: number, black?: Points, white?: Points, side?: Colour, rule?: Rule, size?: number | string | [number, number], rows?: "top" | "bottom", time_ms?: number, nodes?: number, depth?: number, lines?: number, only?: Points, avoid?: Points, static?: boolean, vcf?: boolean, shortest?: boolean, all?: boolean, sgf?: boolean, opening_moves?: number, stones?: number, opening?: string, declare?: number, player?: string, colour?: Colour, event?: string, from?: number | string, to?: number | string, pattern?: string, limit?: number, report?: boolean, puzzles?: boolean, };

export type Review = { rule: Rule, moves: Array<MoveReview>,
/**
 * Those of the opening rule, if the record tells them.
 */
decisions: Array<Decision>, faults: Record<Colour, Record<Fault, number>>,
/**
 * On request: the game with comments and better lines.
 */
sgf?: string, };

export type ReviewedGame = { game: number, black: PlayerReview, white: PlayerReview, };

export type Rule = "freestyle" | "standard" | "renju" | "caro-overline" | "caro";

export type Ruling = { rule: Rule, side: Colour, legal: Array<string>, fouls: Array<Foul>, result: Colour | "draw" | null, ending: string | null, row: Array<string>, };

export type Score = { score: number, plies_to_five: number | null, winning_chance: number, };

export type Sheet = { html: string, };

export type SkippedGame = { game: number, reason: string, };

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

export type SwapRow = {
/**
 * The fourth move, or the three stones of Swap2 as one word.
 */
move: string, symmetric: Array<string>,
/**
 * All the moves of the row's position.
 */
stones: Array<string>, playable: boolean, fifths: Array<Line>,
/**
 * White's best moves after a Swap2 opening, and how many of them are good.
 */
replies: Array<Line>, good_replies: number | null, declare: number | null, colour: Colour, depth: number, nodes: number, score: number, plies_to_five: number | null, winning_chance: number, };

export type SwapTable = { rule: Rule, opening: string, moves: Array<SwapRow>,
/**
 * Black's score with 1, 2, … offers, against White's best fourth move.
 */
by_offers: Array<Score>,
/**
 * Whether every candidate has had a search.
 */
complete: boolean, };

export type Task = "analyze" | "solve" | "review" | "balance" | "referee" | "swaps" | "games" | "tournament" | "sheet";

export type Tournament = { players: Array<PlayerReview>, games: Array<ReviewedGame>, worst: Array<Moment>, skipped: Array<SkippedGame>,
/**
 * How many of the games an earlier run had reviewed.
 */
resumed: number, complete: boolean,
/**
 * On request: the page in HTML, and the missed wins in SGF.
 */
report?: string, puzzles?: string, };

export type Word = string | [number, number];
