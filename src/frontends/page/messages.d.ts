// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib typescript`.

export type Advice = { fault: "inaccuracy" | "mistake" | "blunder" | "missed_win", better: Line, proved: boolean, };

export type Aim = "best" | "defences" | "balance" | "balance_two" | "chosen";

export type Analysis = { aim: Aim, origin: Origin, depth: number, nodes: number, lines: Array<Line>, };

export type BookGame = { black: string | null, white: string | null, event: string | null, date: string | null,
/**
 * `win`, `draw` or `loss`, for Black.
 */
result: string | null,
/**
 * So many moves lead to the position or the shape.
 */
after: number, sgf: string, };

export type BookGames = { total: number,
/**
 * How many of them Black won, drew and lost.
 */
results: Array<number>,
/**
 * What they played next, the most frequent first.
 */
moves: Array<PlayedMove>,
/**
 * The newest first.
 */
games: Array<BookGame>, };

export type BookMove = { x: number, y: number, mirrored: boolean, result: string | null, proved: boolean, chance: number | null, depth: number | null, label: string, comment: string, games: Array<number>, };

export type BookPage = { comment: string, moves: Array<BookMove>, };

export type Choice = "black" | "white" | "add" | "ten";

export type Colour = "black" | "white";

export type Command = { "type": "move", x: number, y: number, } | { "type": "pass" } | { "type": "choose", choice: Choice, } | { "type": "declare", count: number, } | { "type": "undo" } | { "type": "redo" } | { "type": "restart" } | { "type": "draw", ask?: boolean | null, } | { "type": "rematch" } | { "type": "consent", agree: boolean, } | { "type": "resign" } | { "type": "free_seat" } | { "type": "hint" } | { "type": "why" } | { "type": "pause", paused: boolean, } | { "type": "level", level: string, } | { "type": "save", format?: RecordFormat | null, } | { "type": "select", index: number, } | { "type": "rename", name: string, } | { "type": "goto", moves: number, } | { "type": "visit", node: number, } | { "type": "step", by: number, } | { "type": "switch", by: number, } | { "type": "list", query?: string | null, skip?: number | null, } | { "type": "edit" } & Edit | { "type": "analyze", lines?: number | null, time_ms?: number | null, nodes?: number | null, endless?: boolean | null, aim?: Aim | null, only?: Array<Point> | null, avoid?: Array<Point> | null, } | { "type": "prove", time_ms?: number | null, shortest?: boolean | null, all?: boolean | null, } | { "type": "review", time_ms?: number | null, } | { "type": "drill" } & DrillCommand | { "type": "stop", review?: boolean | null, preparation?: boolean | null, } | { "type": "preparation" } | { "type": "swaps", opening?: string | null, declare?: number | null, time_ms?: number | null, } | { "type": "tournament", time_ms?: number | null, } | { "type": "export", file: TournamentFile, } | { "type": "sheet" };

export type Decision = {
/**
 * The place in the line that it follows.
 */
at: number,
/**
 * The colour that its player holds now.
 */
by: Colour, choice: Choice | null, count: number | null, };

export type Delete = { game: string,
/**
 * The host's. The owner of the server needs none.
 */
token?: string | null, };

export type DepartingMove = {
/**
 * The study's game, and its node before the move.
 */
game: number, node: number, number: number, played: Point,
/**
 * The study's moves there.
 */
known: Array<Point>,
/**
 * If not, it was the opponent's move, and the repertoire has a gap.
 */
own: boolean,
/**
 * How many games left so, and the title of the first.
 */
count: number, title: string, };

export type Departures = {
/**
 * How many games were compared, and how many of them left it.
 */
games: number, left: number,
/**
 * The most frequent first.
 */
moves: Array<DepartingMove>, };

export type DrillCommand = { "action": "problems" } | { "action": "position" } | { "action": "mistakes", colour: Colour, } | { "action": "repertoire", colour: Colour, now: number, } | { "action": "previous" } | { "action": "retry" } | { "action": "next" } | { "action": "reveal" } | { "action": "again" } | { "action": "end" };

export type DrillPhase = "preparing" | "asking" | "checking" | "solved" | "unsolvable" | "finished";

export type DrillState = { phase: DrillPhase, text: string,
/**
 * The sentences of the text, and the points that the coach speaks of.
 */
phrases: Array<Phrase>, points: Array<Point>, title: string, index: number, count: number,
/**
 * The problems that were solved at the first try, and those that were not.
 */
right: number, wrong: number,
/**
 * The mistake of the game, the move that is wrong or being checked, and the revealed one.
 */
played: Point | null, tried: Point | null, answer: Point | null,
/**
 * In a repertoire, `count` is of its positions, and `index` of those that are not due.
 */
repertoire: RepertoireCounts | null, };

export type Edit = { "action": "undo" } | { "action": "redo" } | { "action": "line", moves: Array<Point>, node?: number | null, } | { "action": "promote" } | { "action": "delete" } | { "action": "comment", text: string, node?: number | null, } | { "action": "label", x: number, y: number, text: string, } | { "action": "mark", x: number, y: number, shape?: Shape | null, } | { "action": "name", colour: Colour, name: string, } | { "action": "stone", x: number, y: number, colour?: Colour | null, } | { "action": "turn", colour: Colour, } | { "action": "clear" } | { "action": "rule", rule: string, } | { "action": "transform", symmetry: string, } | { "action": "shift", dx: number, dy: number, };

export type Entry = { "type": "new" } & Settings | { "type": "study" } & Settings | { "type": "join" } & Join | { "type": "copy", at?: number | null, earlier?: number | null, } | { "type": "preview" } & Settings | { "type": "ping" } | { "type": "book" } | { "type": "games" } & GameSearch | { "type": "compare", colour: Colour, rule?: string | number | null, size?: string | number | null, level?: string | number | null,
/**
 * From 0 to 100, in place of a level.
 */
strength?: number | null, clock?: string | number | null, opening?: string | null, black?: string | null, white?: string | null, time_ms?: number | null, name?: string | null, record?: string | null,
/**
 * Stones to set up, in place of a record.
 */
position?: SetUp | null,
/**
 * Of the file, such as `gbk`, in place of what it states or seems to be.
 */
encoding?: string | null,
/**
 * Open a problem or a library at its start.
 */
rewind?: boolean | null, } | { "type": "owner", key: string, } | { "type": "stored" } | { "type": "delete" } & Delete;

export type ErrorCode = "bad_message" | "refused" | "limit" | "no_game";

export type Failure = { code: ErrorCode, message: string,
/**
 * The same for any language. Its `id` names the cause.
 */
phrase: Phrase, };

export type GameEntry = { index: number, title: string, moves: number, };

export type GameList = { query: string, skip: number, total: number, games: Array<GameEntry>, };

export type GameResult = { winner: Colour | null, text: string, reason: string, five: Array<Point>, };

export type GameSearch = { player?: string | null, colour?: Colour | null, event?: string | null, from?: string | null, to?: string | null,
/**
 * Take the stones as a shape, anywhere on the board.
 */
pattern?: boolean | null, limit?: number | null, };

export type Heat = { points: Array<HeatPoint>, };

export type HeatPoint = { x: number, y: number,
/**
 * The policy's chance that this is the best move.
 */
chance: number, };

export type Join = { game: string, token?: string | null, name?: string | null,
/**
 * True leaves a free seat alone, and false moves a watcher to it.
 */
watch?: boolean | null, };

export type Label = { point: Point, text: string, };

export type Line = {
/**
 * For the side to move.
 */
chance: number, score: number,
/**
 * The plies to a forced five, below zero if it is the opponent's.
 */
five_in: number | null, moves: Array<Point>, };

export type LongWork = { kind: LongWorkKind,
/**
 * Of the rows in this round, the games or the diagrams.
 */
done: number, total: number, };

export type LongWorkKind = "swaps" | "tournament" | "sheet";

export type Mark = { point: Point, shape: Shape, };

export type Mode = "local" | "friend" | "study";

export type OpeningState = { rule: string | null, name: string | null, offers: Array<Point>, offers_due: number | null,
/**
 * Whether a swap may still change the colours.
 */
unsettled: boolean,
/**
 * The colour that the player who began holds now.
 */
opener: Colour | null, decisions: Array<Decision>, };

export type Origin = "search" | "neighbour" | "review" | "proof";

export type Phrase = { id: string, args: Record<string, Argument>, };

export type PlayedMove = { point: Point, games: number,
/**
 * How many of them its mover won, drew and lost.
 */
results: Array<number>, };

export type PlayerKind = "human" | "engine" | "open";

export type PlayerState = { name: string | null, kind: PlayerKind,
/**
 * An engine's, from 0 to 100.
 */
strength: number | null, yours: boolean, connected: boolean, time_ms: number, time_left_ms: number | null, };

export type Point = { x: number, y: number, };

export type Preparation = { work: LongWork | null,
/**
 * The latest one.
 */
swaps: Swaps | null,
/**
 * Once any of the study's games has been reviewed as part of it.
 */
tournament: Standings | null, };

export type Preview = { width: number, height: number, rule: string, stones: Array<Stone>, games: number, states_rule: boolean, states_size: boolean, states_rows: boolean, };

export type Progress = {
/**
 * Black's chance at each step of the line.
 */
graph: Array<number | null>,
/**
 * Of the position on the board, at most one for each aim.
 */
analyses: Array<Analysis>, work: Work | null, review: ReviewProgress | null,
/**
 * What is wrong with the move on the board, if a review has found fault with it.
 */
remark: Remark | null,
/**
 * Once the line has been reviewed.
 */
turning_point: TurningPoint | null, };

export type Proof = {
/**
 * `win`, `loss` or `unknown`, for the side to move.
 */
result: string, text: string, line: Array<Point>, };

export type ProofState = { winner: Colour, line: Array<Point>,
/**
 * The loser's moves that need an answer of their own.
 */
defences: Array<Point>,
/**
 * If the shortest win was asked for in this position.
 */
length: WinLength | null,
/**
 * If all the winning moves were.
 */
alternatives: WinningMoves | null, };

export type Proposal = { kind: ProposalKind, by: Colour,
/**
 * What agreeing does, such as `take back 2 moves`, and the stones that go or come.
 */
text: string, phrase: Phrase, points: Array<Point>, };

export type ProposalKind = "undo" | "redo" | "restart" | "draw" | "rematch";

export type RatedMove = { point: Point, chance: number, };

export type RecordFormat = "sgf" | "psq" | "lib" | "svg";

export type Remark = { phrase: Phrase, points: Array<Point>, };

export type RepertoireCounts = { due: number,
/**
 * Those that were never asked.
 */
new: number, };

export type Reply = { "type": "hello", protocol: number, file_bytes: number, owner: boolean, } | { "type": "joined", game: string, token: string | null, } | { "type": "state" } & State | { "type": "progress" } & Progress | { "type": "thinking" } & Thinking | { "type": "heat" } & Heat | { "type": "hint", text: string, phrase: Phrase, points: Array<Point>, remark: Remark | null, } | { "type": "coach", remarks: Array<Remark>, } | { "type": "proof" } & Proof | { "type": "book" } & BookPage | { "type": "games" } & BookGames | { "type": "preparation" } & Preparation | { "type": "departures" } & Departures | { "type": "file", ending: string, text: string, } | { "type": "record", format: RecordFormat, text: string, } | { "type": "list" } & GameList | { "type": "preview" } & Preview | { "type": "notice", text: string, phrase: Phrase, } | { "type": "stored", rooms: Array<StoredRoom>, } | { "type": "deleted", game: string, } | { "type": "owner" } | { "type": "pong" } | { "type": "error" } & Failure;

export type ReviewProgress = { done: number, total: number,
/**
 * For each move.
 */
time_ms: number, };

export type Role = "host" | "guest" | "watcher";

export type SetUp = { black: Array<Point>, white: Array<Point>, to_move: Colour, };

export type Settings = { rule?: string | number | null, size?: string | number | null, level?: string | number | null,
/**
 * From 0 to 100, in place of a level.
 */
strength?: number | null, clock?: string | number | null, opening?: string | null, black?: string | null, white?: string | null, time_ms?: number | null, name?: string | null, record?: string | null,
/**
 * Stones to set up, in place of a record.
 */
position?: SetUp | null,
/**
 * Of the file, such as `gbk`, in place of what it states or seems to be.
 */
encoding?: string | null,
/**
 * Open a problem or a library at its start.
 */
rewind?: boolean | null, };

export type Shape = "circle" | "cross" | "square" | "triangle";

export type Standing = { name: string, games: number, accuracy: number,
/**
 * Inaccuracies, mistakes, blunders and missed wins.
 */
faults: Array<number>, };

export type Standings = { reviewed: number,
/**
 * How many games are still to be reviewed.
 */
open: number,
/**
 * The most accurate first.
 */
players: Array<Standing>, worst: Array<WorstMoment>,
/**
 * How many proved wins were missed.
 */
puzzles: number, };

export type State = { mode: Mode, role: Role, rule: string, width: number, height: number, moves: Array<Point>, forbidden: Array<Point>,
/**
 * Black first.
 */
players: [PlayerState, PlayerState], turn: Turn | null, result: GameResult | null, request: Proposal | null, can_undo: boolean, can_redo: boolean, paused: boolean, watchers: number, comment: string, stones: Array<Stone>, to_move: Colour, line: Array<Step>,
/**
 * The place in `line` of the position on the board.
 */
at: number, opening: OpeningState,
/**
 * Such as `5+3`.
 */
clock: string | null, clock_runs: boolean, can_pass: boolean, progress: Progress, study: StudyState | null, summary: Summary,
/**
 * A warning, for as long as the room cannot be stored.
 */
storage_fault: string | null,
/**
 * In a game against the engine, the threes and fours that the person to move must answer.
 */
threats: Array<Remark>, };

export type Step = { node: number, colour: Colour | null, point: Point | null, reviewed: boolean, advice: Advice | null, };

export type Stone = { x: number, y: number, colour: Colour,
/**
 * Of its move. A set-up stone has none.
 */
number: number | null, };

export type StoredRoom = { game: string,
/**
 * The host's, on a server.
 */
token: string | null, summary: Summary,
/**
 * Of the last change, since 1970.
 */
time_ms: number, bytes: number, };

export type StudyState = {
/**
 * As its file or its owner has named it, or else empty.
 */
name: string,
/**
 * What to call it: its name or else its players, and whether it is a copy.
 */
heading: Phrase, title: string,
/**
 * The place of this game in its file, and how many that has.
 */
game: number, games: number, tree: Array<TreeNode>,
/**
 * Whether the position on the board is on the main line.
 */
is_main: boolean,
/**
 * The moves that the tree has from here, the main one first.
 */
next: Array<Point>, labels: Array<Label>, marks: Array<Mark>,
/**
 * At its full length.
 */
comment: string, unsaved: boolean, can_undo: boolean, can_redo: boolean, proof: ProofState | null, drill: DrillState | null, };

export type Summary = { title: string, study: boolean,
/**
 * Whether it has nothing but an empty board.
 */
blank: boolean,
/**
 * The titles of the games that a restart or a rematch has replaced, the oldest first.
 */
earlier: Array<string>,
/**
 * The title and then the earlier ones, for any language.
 */
phrases: Array<Phrase>, };

export type Swaps = { opening: string,
/**
 * The moves of the position that it is for.
 */
start: Array<Point>, rows: Array<SwapsRow>, };

export type SwapsRow = {
/**
 * All the moves of its position.
 */
stones: Array<Point>, playable: boolean, declare: number | null, good_replies: number | null, colour: Colour, chance: number,
/**
 * The best fifth moves, or under Swap2 the best replies.
 */
next: Array<RatedMove>, };

export type TaskKind = "move" | "place" | "choose" | "declare" | "offer" | "keep";

export type Thinking = { aim: Aim, depth: number, nodes: number, done: boolean, lines: Array<Line>, };

export type TournamentFile = "report" | "puzzles";

export type TreeNode = { node: number, parent: number | null, colour: Colour | null, point: Point | null, commented: boolean,
/**
 * How many of its children are left out.
 */
hidden: number, };

export type Turn = { player: Colour, task: TaskKind, choices: Array<Choice>,
/**
 * The side of the central square that the stone must be within, or outside of.
 */
within: number | null, outside: number | null,
/**
 * The stones that are left to place, or the most that can be declared.
 */
count: number, };

export type TurningPoint = {
/**
 * Its place in the line, unless no one move turned the game.
 */
at: number | null, phrase: Phrase, };

export type WinLength = { plies: number, plies_without_idle_fours: number,
/**
 * Whether every shorter win has been ruled out.
 */
shortest: boolean, };

export type WinningMoves = { winning: Array<Point>,
/**
 * Those that are not settled.
 */
open: Array<Point>,
/**
 * A later ply of the main line, from 1, and the other moves that win there.
 */
duals: Array<[number, Array<Point>]>, };

export type Work = "analysis" | "proof";

export type WorstMoment = {
/**
 * The study's game, and its node before the move.
 */
game: number, node: number, number: number, player: string, opponent: string, fault: string | null,
/**
 * The winning chance that it gives away.
 */
loss: number, };

export type Argument = number | string | Point | Phrase | Array<Argument>;

export type Request = (Entry | Command) & { id?: unknown, rows?: string | null };
