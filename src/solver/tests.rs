//! The search against the checker, and both against brute force with the plain referee.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::check::{Flaw, Rejection, SpanBoard, attack_after, check};
use super::proof::{Attack, Claim, Plan, PlanId, Plans, Proof};
use super::{NoProof, Solution, SolveLimits, SolveResult, Solver, solve};
use crate::engine::patterns::tests::random_board;
use crate::engine::{Engine, Limits};
use crate::game::{Board, Content, Point, Rule, Size, Stone, Verdict};
use crate::util::clock::StopFlag;

/// Far more than any of these positions takes, even on a loaded machine.
const AMPLE: Duration = Duration::from_secs(120);

fn solved(board: &Board) -> Solution {
    solve(board, &SolveLimits { memory: 48 << 20, ..SolveLimits::within(AMPLE) }, &StopFlag::new())
}

/// Spares a test the long search of a position that nobody wins.
fn looks_decided(board: &Board) -> bool {
    let mut engine = Engine::new();
    engine.set_board(board.clone());
    engine.think(&Limits::new().nodes(300)).is_ok_and(|report| report.score().is_decided())
}

fn after<T>(board: &mut Board, point: Point, look: impl FnOnce(&mut Board) -> T) -> T {
    board.play(point).unwrap();
    let result = look(board);
    board.take_back(point).unwrap();
    result
}

/// A small board with no five and about `empties` empty points, most of them together.
fn endgame(seed: u64, empties: usize) -> Board {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let size = Size::new(rng.random_range(5..=7), rng.random_range(6..=7)).unwrap();
    let mut board = Board::new(size, Rule::ALL[seed as usize % Rule::ALL.len()]);
    let mut points: Vec<_> = size.points().collect();
    points.sort_by_cached_key(|p| p.x().abs_diff(3) + p.y().abs_diff(3) + rng.random_range(0..9));
    let black_share = rng.random_range(0.25..0.75);
    for &point in &points[empties..] {
        let wanted = Stone::BOTH[usize::from(!rng.random_bool(black_share))];
        let is_quiet = |&stone: &Stone| {
            let mut next = board.clone();
            next.place(point, stone).unwrap();
            board.verdict(point, stone) == Verdict::Continues
                && five_points(&next, stone).is_empty()
        };
        match [wanted, wanted.opponent()].into_iter().find(is_quiet) {
            Some(stone) => board.place(point, stone),
            None => board.place_dead(point),
        }
        .unwrap();
    }
    board.set_side_to_move(Stone::BOTH[usize::from(rng.random_bool(0.5))]);
    board
}

fn five_points(board: &Board, stone: Stone) -> Vec<Point> {
    board.empty_points().filter(|&p| matches!(board.verdict(p, stone), Verdict::Wins(_))).collect()
}

/// 1, 0 or -1 for the side to move, by trying every move to the end of the game.
fn brute_force(board: &mut Board, known: &mut HashMap<Vec<Content>, i8>) -> i8 {
    let key: Vec<_> = board.size().points().map(|point| board.at(point)).collect();
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let mut best = if board.is_full() { 0 } else { -1 };
    for point in board.empty_points().collect::<Vec<_>>() {
        best = best.max(match board.verdict(point, board.side_to_move()) {
            _ if best == 1 => break,
            Verdict::Wins(_) => 1,
            Verdict::Fouls(_) => -1,
            Verdict::Continues => -after(board, point, |board| brute_force(board, known)),
        });
    }
    known.insert(key, best);
    best
}

/// The plain twin of what a plan says after a reply that allows no five.
fn planned(board: &Board, plans: &Plans, id: PlanId, reply: Point) -> Option<Attack> {
    let (plan, loser) = (plans.get(id), board.side_to_move().opponent());
    let (None, Some(usual)) = (plan.answer(reply), plan.otherwise) else {
        return plan.answer(reply);
    };
    let Some(five) = five_points(board, loser).into_iter().min() else { return Some(usual) };
    let is_stopped = SpanBoard::new(board).stoppers(five, loser).any(|point| point == usual.point);
    Some(if is_stopped || !plans.leaves_out_fours {
        usual
    } else {
        Attack { point: five, plan: id }
    })
}

/// The checker's plain twin: every reply at every turn, with no counts and no memory.
fn holds(proof: &Proof) -> bool {
    fn attack_wins(board: &mut Board, plans: &Plans, attack: Attack) -> bool {
        board.at(attack.point) == Content::Empty
            && match board.verdict(attack.point, board.side_to_move()) {
                Verdict::Continues => {
                    after(board, attack.point, |board| plan_wins(board, plans, attack.plan))
                }
                verdict => matches!(verdict, Verdict::Wins(_)),
            }
    }
    fn plan_wins(board: &mut Board, plans: &Plans, plan: PlanId) -> bool {
        let replies: Vec<_> = board.empty_points().collect();
        let loses = |reply| match board.verdict(reply, board.side_to_move()) {
            Verdict::Continues => after(board, reply, |board| {
                let next = planned(board, plans, plan, reply);
                !five_points(board, board.side_to_move()).is_empty()
                    || next.is_some_and(|attack| attack_wins(board, plans, attack))
            }),
            verdict => matches!(verdict, Verdict::Fouls(_)),
        };
        !replies.is_empty() && replies.into_iter().all(loses)
    }
    match proof.claim {
        Claim::Win(attack) => attack_wins(&mut proof.board.clone(), &proof.plans, attack),
        Claim::Loss(plan) => plan_wins(&mut proof.board.clone(), &proof.plans, plan),
    }
}

/// A twin that is quick enough for larger boards: it answers a four with its blocks alone, but
/// plays out every other reply, with no pass and no zone.
fn holds_without_zones(proof: &Proof) -> bool {
    fn attack_wins(spans: &mut SpanBoard, plans: &Plans, attack: Attack) -> bool {
        if spans.board().at(attack.point) != Content::Empty || spans.is_foul(attack.point) {
            return false;
        }
        let is_five = spans.wins_at(attack.point, spans.board().side_to_move());
        spans.play(attack.point);
        let wins = is_five || plan_wins(spans, plans, attack.plan);
        spans.undo();
        wins
    }
    fn plan_wins(spans: &mut SpanBoard, plans: &Plans, plan: PlanId) -> bool {
        let loser = spans.board().side_to_move();
        let replies: Vec<_> = match spans.five_point(loser.opponent()) {
            Some(five) => spans.stoppers(five, loser.opponent()).collect(),
            None => spans.board().empty_points().collect(),
        };
        let is_open = spans.five_point(loser).is_none() && !replies.is_empty();
        let loses = |reply| {
            let is_foul = spans.is_foul(reply);
            spans.play(reply);
            let next = attack_after(spans, plans, plan, reply);
            let loses = is_foul
                || spans.five_point(loser.opponent()).is_some()
                || next.is_some_and(|attack| attack_wins(spans, plans, attack));
            spans.undo();
            loses
        };
        is_open && replies.into_iter().all(loses)
    }
    match proof.claim {
        Claim::Win(attack) => attack_wins(&mut SpanBoard::new(&proof.board), &proof.plans, attack),
        Claim::Loss(plan) => plan_wins(&mut SpanBoard::new(&proof.board), &proof.plans, plan),
    }
}

/// Whether a strategy with a free reply in it stands for the loser's other replies somewhere.
fn has_quiet_move(proof: &Proof) -> bool {
    let is_quiet = |plan: Plan| plan.otherwise.is_some_and(|usual| !proof.plans.is_vcf(usual.plan));
    proof.plans.measure(|plan, _| is_quiet(plan)).contains(&true)
}

/// A few stones on a board of 8x8 or 9x9, most of them of the side to move.
fn head_start(seed: u64) -> Board {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let size = Size::square(rng.random_range(8..=9)).unwrap();
    let mut board = Board::new(size, Rule::ALL[seed as usize % Rule::ALL.len()]);
    let leader = Stone::BOTH[usize::from(rng.random_bool(0.5))];
    let mut points: Vec<_> = size.points().collect();
    points.sort_by_cached_key(|p| p.x().abs_diff(4) + p.y().abs_diff(4) + rng.random_range(0..8));
    points[..4].iter().for_each(|&point| board.place(point, leader).unwrap());
    for &point in points[4..].sample(&mut rng, 4) {
        board.place(point, leader.opponent()).unwrap();
    }
    board.set_side_to_move(leader.opponent());
    board
}

fn checked(proof: &Proof) -> Result<(), Rejection> {
    check(proof, 1 << 20, &|| true).map(drop)
}

/// The proof with one stone added or taken away, or with one move of a plan changed or dropped.
fn damaged(proof: &Proof, rng: &mut ChaCha8Rng) -> Proof {
    let (mut board, mut plans) = (proof.board.clone(), Plans::new());
    plans.leaves_out_fours = proof.plans.leaves_out_fours || rng.random_bool(0.5);
    let anywhere = board.empty_points().choose(rng).unwrap();
    let count = proof.plans.measure(|_, _: &[()]| ()).len() as u32;
    let (kind, victim) = (rng.random_range(0..5), rng.random_range(0..count));
    match kind {
        0 if board.verdict(anywhere, proof.winner().opponent()) == Verdict::Continues => {
            board.place(anywhere, proof.winner().opponent()).unwrap();
        }
        1 => {
            board.take_back(*proof.board.stones().choose(rng).unwrap()).unwrap();
            board.set_side_to_move(proof.board.side_to_move());
        }
        _ => {}
    }
    for id in 1..count {
        let plan = proof.plans.get(PlanId(id));
        let (mut answers, mut otherwise) = (plan.answers.to_vec(), plan.otherwise);
        answers.shuffle(rng);
        match (id == victim, kind, answers.last_mut()) {
            (true, 2, Some(answer)) => answer.1.point = anywhere,
            (true, 3, _) => answers.truncate(answers.len().saturating_sub(1)),
            (true, 4, _) => otherwise = None,
            _ => {}
        }
        plans.add(Plan { answers: &answers, otherwise });
    }
    Proof { board, claim: proof.claim, plans }
}

#[test]
fn results_on_small_boards_equal_brute_force() {
    let mut counts = HashMap::new();
    for seed in 0..150 {
        let mut board = endgame(seed, 8);
        let value = brute_force(&mut board, &mut HashMap::new());
        let expected =
            [SolveResult::Loss, SolveResult::Unknown(NoProof::Exhausted), SolveResult::Win];
        let result = solved(&board).result;
        assert_eq!(result, expected[(value + 1) as usize], "seed {seed}\n{board}");
        *counts.entry(result.name()).or_insert(0) += 1;
    }
    assert!(counts.len() == 3, "{counts:?}");
}

/// The fewest moves with which the side to move wins against every defence, by trying them all.
/// A defender who has only fouls left counts as one who allows a five.
fn fewest_moves(board: &mut Board, known: &mut HashMap<Vec<Content>, Option<u32>>) -> Option<u32> {
    let key: Vec<_> = board.size().points().map(|point| board.at(point)).collect();
    if let Some(&moves) = known.get(&key) {
        return moves;
    }
    let points: Vec<_> = board.empty_points().collect();
    let fewest = points.into_iter().filter_map(|point| moves_with(board, point, known)).min();
    known.insert(key, fewest);
    fewest
}

fn moves_with(
    board: &mut Board,
    first: Point,
    known: &mut HashMap<Vec<Content>, Option<u32>>,
) -> Option<u32> {
    match board.verdict(first, board.side_to_move()) {
        Verdict::Wins(_) => Some(1),
        Verdict::Fouls(_) => None,
        Verdict::Continues => Some(1 + after(board, first, |board| most_moves(board, known))?),
    }
}

/// The winner's moves against the longest defence of the side to move, if that side loses.
fn most_moves(board: &mut Board, known: &mut HashMap<Vec<Content>, Option<u32>>) -> Option<u32> {
    let mut most = None;
    for reply in board.empty_points().collect::<Vec<_>>() {
        most = most.max(Some(match board.verdict(reply, board.side_to_move()) {
            Verdict::Wins(_) => return None,
            Verdict::Fouls(_) => 1,
            Verdict::Continues => after(board, reply, |board| fewest_moves(board, known))?,
        }));
    }
    most
}

/// Seeded small positions, each with the solver's proof of a win or a loss.
fn decided_endgames(seeds: Range<u64>) -> impl Iterator<Item = (u64, Board, Solution)> {
    let boards = seeds.map(|seed| (seed, endgame(seed, 8 + seed as usize % 3)));
    let decided = boards.filter(|(_, board)| looks_decided(board));
    decided.map(|(seed, board)| (seed, board.clone(), solved(&board)))
}

/// The longest test of all, so it shares its thousand positions between two threads.
#[test]
fn the_shortest_win_and_the_winning_moves_equal_brute_force() {
    std::thread::scope(|scope| {
        for seeds in [0..1 << 32, 1 << 32..u64::MAX] {
            scope.spawn(|| compare_with_brute_force(decided_endgames(seeds).take(500)));
        }
    });
}

fn compare_with_brute_force(positions: impl Iterator<Item = (u64, Board, Solution)>) {
    let (solver, mut lengths, mut duals) = (Solver::new().memory(26 << 20), HashMap::new(), 0);
    for (seed, mut board, mut solution) in positions {
        let known = &mut HashMap::new();
        let plies = match solution.result {
            SolveResult::Win => 2 * fewest_moves(&mut board, known).unwrap() - 1,
            _ => 2 * most_moves(&mut board, known).unwrap(),
        };
        let length = solver.shorten(&mut solution).unwrap();
        assert_eq!((length.plies, length.is_shortest), (plies, true), "seed {seed}\n{board}");
        assert!(holds(solution.proof().unwrap()), "seed {seed}");
        *lengths.entry(plies).or_insert(0) += 1;

        let found = solver.alternatives(&board, &mut solution);
        let (mut winning_moves, is_loss) = (Vec::new(), solution.result == SolveResult::Loss);
        for (index, &played) in solution.line[..solution.line.len() - 1].iter().enumerate() {
            if index % 2 == usize::from(is_loss) {
                let mut wins: Vec<_> = board.empty_points().collect();
                wins.retain(|&point| moves_with(&mut board, point, known).is_some());
                winning_moves.push((index, wins));
            }
            board.play(played).unwrap();
        }
        for (index, wins) in winning_moves {
            let mut listed =
                if index == 0 { found.winning.clone() } else { vec![solution.line[index]] };
            listed
                .extend(found.duals.iter().filter(|dual| dual.0 == index).flat_map(|dual| &dual.1));
            listed.sort_unstable();
            // Only the first move has every point tried.
            assert!(
                listed == wins || index > 0 && listed.iter().all(|p| wins.contains(p)),
                "seed {seed}, ply {index}: {listed:?} and not {wins:?}"
            );
        }
        duals += found.duals.len();
    }
    assert!(lengths.len() >= 6 && duals > 10, "{lengths:?} {duals}");
}

#[test]
fn the_main_line_is_the_longest_defence_that_the_proof_names() {
    /// The winner's moves in the longest line, by playing out every named reply.
    fn longest(board: &mut Board, plans: &Plans, attack: Attack) -> u32 {
        if board.wins_at(attack.point, board.side_to_move()) {
            return 1;
        }
        after(board, attack.point, |board| {
            let mut most = 1;
            for &(reply, next) in plans.get(attack.plan).answers {
                if board.at(reply) == Content::Empty
                    && board.verdict(reply, board.side_to_move()) == Verdict::Continues
                {
                    most = most.max(after(board, reply, |board| {
                        let has_five = !five_points(board, board.side_to_move()).is_empty();
                        if has_five { 1 } else { longest(board, plans, next) }
                    }));
                }
            }
            1 + most
        })
    }
    let mut long_lines = 0;
    for seed in 0..100 {
        let mut board = head_start(seed);
        board.set_side_to_move(board.side_to_move().opponent());
        let solution = Solver::new().memory(48 << 20).nodes(30_000).solve(&board);
        let Some(proof) = solution.proof() else { continue };
        if let Claim::Win(first) = proof.claim
            && solution.replies_checked < 2000
        {
            let moves = solution.line.len() as u32 / 2 + 1;
            assert!(moves >= longest(&mut board, &proof.plans, first), "seed {seed}");
            long_lines += usize::from(moves > 3);
        }
    }
    assert!(long_lines > 10, "{long_lines}");
}

#[test]
fn the_checker_judges_damaged_proofs_as_its_plain_twin_does() {
    let (mut rng, mut verdicts) = (ChaCha8Rng::seed_from_u64(0), [0; 2]);
    for board in (0..300).map(|seed| endgame(seed, 14)).filter(looks_decided) {
        let (proof, _) = solved(&board).proof.unwrap();
        assert!(holds(&proof), "{proof:?}");
        for _ in 0..12 {
            let proof = damaged(&proof, &mut rng);
            assert_eq!(checked(&proof).is_ok(), holds(&proof), "{proof:?}");
            verdicts[usize::from(holds(&proof))] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn relevance_zones_leave_out_no_reply_that_matters() {
    let (mut rng, mut verdicts, mut quiet) = (ChaCha8Rng::seed_from_u64(0), [0; 2], 0);
    for seed in 0..100 {
        let limits =
            SolveLimits { memory: 48 << 20, nodes: Some(30_000), ..SolveLimits::within(AMPLE) };
        let solution = solve(&head_start(seed), &limits, &StopFlag::new());
        assert!(!matches!(solution.result, SolveResult::Unknown(NoProof::Rejected(..))), "{seed}");
        let Some((proof, _)) = solution.proof.filter(|_| solution.replies_checked < 5000) else {
            continue;
        };
        assert!(holds_without_zones(&proof), "seed {seed}");
        quiet += usize::from(has_quiet_move(&proof));
        for _ in 0..12 {
            let proof = damaged(&proof, &mut rng);
            let holds = holds_without_zones(&proof);
            assert_eq!(checked(&proof).is_ok(), holds, "seed {seed}: {proof:?}");
            verdicts[usize::from(holds)] += 1;
        }
    }
    assert!(quiet > 5 && verdicts.iter().all(|&count| count > 30), "{quiet} {verdicts:?}");
}

/// A head start in which the loser also has two rows of three, and the solver's proof of it.
fn with_fours_to_play(seed: u64) -> Option<Solution> {
    let (mut board, rng) = (head_start(seed), &mut ChaCha8Rng::seed_from_u64(seed));
    let (loser, last) = (board.side_to_move(), board.size().width() - 1);
    let y = rng.random_range(0..2);
    for point in (0..3).flat_map(|n| [Point::new(n, y), Point::new(last, last - n)]) {
        board.place(point, loser).ok()?;
    }
    board.set_side_to_move(loser.opponent());
    let solution = Solver::new().memory(48 << 20).nodes(30_000).solve(&board);
    (solution.proof.is_some() && solution.replies_checked < 5000).then_some(solution)
}

#[test]
fn a_proof_without_its_idle_fours_is_smaller_and_is_judged_as_the_twins_judge_it() {
    let (mut rng, mut verdicts, mut bytes) = (ChaCha8Rng::seed_from_u64(0), [0; 2], [0; 2]);
    for (seed, mut solution) in (0..150).filter_map(|seed| Some((seed, with_fours_to_play(seed)?)))
    {
        let before = solution.proof().unwrap().plans.bytes();
        Solver::new().compact(&mut solution);
        let proof = solution.proof().unwrap();
        if !proof.plans.leaves_out_fours {
            continue;
        }
        bytes = [bytes[0] + before, bytes[1] + proof.plans.bytes()];
        assert!(holds_without_zones(proof), "seed {seed}");
        let (file, packed) = (proof.to_sgf(), proof.pack(|point| point));
        assert!(file.contains("PROOF[2]"));
        let unpacked = Proof::unpack(&proof.board, &packed, |x, y| proof.board.size().point(x, y));
        for copy in [Proof::from_sgf(file.as_bytes()).unwrap(), unpacked.unwrap()] {
            assert_eq!(Solver::new().check(copy).line.len(), solution.line.len(), "seed {seed}");
        }
        // The main line is followed to its end, whatever the order of its stones.
        let mut end = proof.board.clone();
        let (last, earlier) = solution.line.split_last().unwrap();
        earlier.iter().for_each(|&point| end.play(point).unwrap());
        let rest = proof.clone().follow_to(&end).unwrap();
        assert!(rest.first_move().is_none_or(|five| five == *last), "seed {seed}");
        for _ in 0..12 {
            let proof = damaged(proof, &mut rng);
            let holds = holds_without_zones(&proof);
            assert_eq!(checked(&proof).is_ok(), holds, "seed {seed}: {proof:?}");
            verdicts[usize::from(holds)] += 1;
        }
    }
    assert!(3 * bytes[1] < 2 * bytes[0], "{bytes:?}");
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn an_idle_four_is_blocked_and_any_other_four_is_a_flaw() {
    // Black's e5 makes two open threes, and White can make fours.
    let judged = |rule, white: &str| {
        let file = format!(
            "(;SZ[10]RU[{rule}]AB[ce][de][ec][ed]AW{white}PL[B]PROOF[2]RE[B+];B[ee]
            (;W[fe];B[ef])(;W[be];B[ef])(;W[ge];B[ef])(;W[];B[fe]))"
        );
        let proof = Proof::from_sgf(file.as_bytes()).unwrap();
        let solution = Solver::new().check(proof.clone());
        assert_eq!(solution.proof.is_some(), holds(&proof), "{white}");
        solution.proof.is_some().then_some(solution.line.len())
    };
    assert_eq!(judged("freestyle", "[jj]"), Some(5));
    assert_eq!(judged("freestyle", "[jj][ji][jh]"), Some(7));
    assert_eq!(judged("standard", "[jj][ji][jh][ij][hj]"), Some(9));
    // A straight four, a four that also makes an open three, and one on a point that Black needs.
    assert_eq!(judged("freestyle", "[fi][gi][hi]"), None);
    assert_eq!(judged("freestyle", "[ji][ii][hi][gh][gg]"), None);
    assert_eq!(judged("freestyle", "[ff][fg][fh]"), None);
}

#[test]
fn the_span_board_sees_the_fives_and_fouls_that_the_referee_does() {
    let mut fouls = 0;
    for seed in 0..400 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut start = random_board(seed, 10);
        if seed % 2 == 0 {
            start.set_rule(Rule::Renju);
        }
        let mut spans = SpanBoard::new(&start);
        for _ in 0..12 {
            let board = spans.board().clone();
            let verdict = |point| board.verdict(point, board.side_to_move());
            for point in board.empty_points() {
                assert_eq!(spans.is_foul(point), matches!(verdict(point), Verdict::Fouls(_)));
                fouls += usize::from(spans.is_foul(point));
            }
            for stone in Stone::BOTH {
                let found: Vec<_> =
                    board.empty_points().filter(|&point| spans.wins_at(point, stone)).collect();
                assert_eq!(found, five_points(&board, stone));
                assert_eq!(spans.five_point(stone).is_none(), found.is_empty());
            }
            let ordinary = board.empty_points().filter(|&p| verdict(p) == Verdict::Continues);
            match ordinary.choose(&mut rng) {
                _ if !spans.moves().is_empty() && rng.random_bool(0.3) => spans.undo(),
                Some(point) => spans.play(point),
                None => {}
            }
        }
    }
    assert!(fouls > 50, "{fouls}");
}

/// The checker would reject a proof whose list of replies has a hole.
#[test]
fn the_search_finds_no_flawed_proof_and_each_main_line_ends_the_game() {
    let mut proofs = 0;
    for seed in 0..600 {
        let mut board = random_board(seed, 12);
        if !looks_decided(&board) {
            continue;
        }
        let limits = SolveLimits { memory: 48 << 20, ..SolveLimits::within(AMPLE / 100) };
        let solution = solve(&board, &limits, &StopFlag::new());
        assert!(!matches!(solution.result, SolveResult::Unknown(NoProof::Rejected(..))), "{seed}");
        let Some((proof, _)) = solution.proof else { continue };
        let (&last, earlier) = solution.line.split_last().unwrap();
        for &point in earlier {
            assert_eq!(board.verdict(point, board.side_to_move()), Verdict::Continues);
            board.play(point).unwrap();
        }
        let winner = match board.verdict(last, board.side_to_move()) {
            Verdict::Wins(_) => board.side_to_move(),
            Verdict::Fouls(_) => Stone::White,
            Verdict::Continues => panic!("seed {seed}: the game goes on"),
        };
        assert_eq!(winner, proof.winner());
        proofs += 1;
    }
    assert!(proofs > 20, "{proofs}");
}

fn claim_of_one_move(rule: Rule, black: &str, white: &str, point: &str) -> Result<(), Flaw> {
    let mut board = Board::new(Size::default(), rule);
    for (stone, names) in Stone::BOTH.into_iter().zip([black, white]) {
        names.split(' ').for_each(|name| board.place(name.parse().unwrap(), stone).unwrap());
    }
    let claim = Claim::Win(Attack { point: point.parse().unwrap(), plan: PlanId::EMPTY });
    checked(&Proof { board, claim, plans: Plans::new() }).map_err(|rejection| match rejection {
        Rejection::Flawed(_, flaw) => flaw,
        Rejection::Interrupted => unreachable!(),
    })
}

#[test]
fn a_straight_four_is_no_proof_where_the_rule_or_the_opponent_spoils_it() {
    let [a5, h8] = ["a5", "h8"].map(|name| name.parse().unwrap());
    for (rule, black, white, verdict) in [
        (Rule::Freestyle, "e8 f8 g8 j8", "a1", Ok(())),
        (Rule::Standard, "e8 f8 g8 j8", "a1", Err(Flaw::Unanswered)),
        (Rule::Freestyle, "e8 f8 g8", "j8", Ok(())),
        (Rule::Caro, "e8 f8 g8", "j8", Err(Flaw::Unanswered)),
        (Rule::Renju, "e8 f8 g8 h5 h6 h7", "a1", Err(Flaw::Illegal(h8))),
        (Rule::Freestyle, "e8 f8 g8", "h8", Err(Flaw::Illegal(h8))),
        (Rule::Freestyle, "e8 f8 g8", "a1 a2 a3 a4", Err(Flaw::LoserMakesFive(a5))),
        (Rule::Freestyle, "e8 f8 g8", "a1 a2 a3 a4 a5", Err(Flaw::AlreadyOver)),
    ] {
        assert_eq!(claim_of_one_move(rule, black, white, "h8"), verdict, "{rule} {black} {white}");
    }
}

#[test]
fn several_threads_give_the_results_of_one() {
    let mut results = HashMap::new();
    for seed in 0..30 {
        let (board, threads) = (endgame(seed, 8), 2 + seed as usize % 3);
        let limits = SolveLimits { memory: 48 << 20, threads, ..SolveLimits::within(AMPLE) };
        let result = solve(&board, &limits, &StopFlag::new()).result;
        assert_eq!(result, solved(&board).result, "seed {seed}");
        *results.entry(result.name()).or_insert(0) += 1;
    }
    assert!(results.len() > 1, "{results:?}");
}

#[test]
fn each_limit_gives_unknown_with_its_reason() {
    let mut board = Board::new(Size::default(), Rule::Renju);
    "h8 i9 h7 j8 f8 h9 g9 h10".split(' ').for_each(|p| board.play(p.parse().unwrap()).unwrap());
    let (ample, raised) = (SolveLimits::within(AMPLE), StopFlag::new());
    raised.raise();
    for (limits, stop, reason) in [
        (SolveLimits::within(Duration::ZERO), StopFlag::new(), NoProof::Time),
        (SolveLimits { memory: 0, ..ample }, StopFlag::new(), NoProof::Memory),
        (SolveLimits { fours_only: true, ..ample }, StopFlag::new(), NoProof::Exhausted),
        (SolveLimits { threads: 3, ..ample }, raised.clone(), NoProof::Stopped),
        (ample, raised, NoProof::Stopped),
    ] {
        assert_eq!(solve(&board, &limits, &stop).result, SolveResult::Unknown(reason));
    }
}
