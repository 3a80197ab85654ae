//! The built-in cases. Each has a process of its own, and is strict about one thing only.

use std::time::Duration;

use super::probe::{Outcome, Probe, fault, objection, optional};
use super::result::{CaseResult, Status, Transcript};
use crate::game::{Board, Content, Point, Rule, Size, Stone, Verdict};
use crate::tools::arena::entrant::Entrant;
use crate::tools::arena::process::{Output, Reply, Stream, exceeds_limit};

type Case = fn(&mut Probe) -> Outcome;

/// Each case with its name, and the rule that it is about, if any.
const CASES: [(&str, Option<Rule>, Case); 23] = [
    ("begin", None, |probe| {
        probe.start(Rule::Freestyle).and_then(|()| probe.ask_move("BEGIN").map(drop))
    }),
    ("turn", None, turn),
    ("board", None, board),
    ("info", None, unknown_setting),
    ("unknown-command", None, unknown_command),
    ("about", None, about),
    ("restart", None, restart),
    ("takeback", None, takeback),
    ("rectstart", None, rectstart),
    ("swap2board", None, swap2),
    ("win-in-one", None, |probe| expect(probe, Rule::Freestyle, WIN_IN_ONE, "the five")),
    ("forced-block", None, |probe| expect(probe, Rule::Freestyle, FORCED_BLOCK, "the block")),
    ("freestyle", Some(Rule::Freestyle), |probe| {
        rule(probe, Rule::Freestyle, SIX_WINS, "the six that wins")
    }),
    ("standard", Some(Rule::Standard), |probe| {
        rule(probe, Rule::Standard, SIX_FAILS, "the block, as six is no win")
    }),
    ("renju", Some(Rule::Renju), |probe| {
        rule(probe, Rule::Renju, SIX_WINS, "White's six that wins")
    }),
    ("renju-fouls", Some(Rule::Renju), renju_fouls),
    ("caro", Some(Rule::Caro), |probe| {
        rule(probe, Rule::Caro, SHUT_FIVE, "a block, as a shut five is no win")
    }),
    ("caro-overline", Some(Rule::CaroOverline), |probe| {
        rule(probe, Rule::CaroOverline, SHUT_FIVE, "a block, as a shut five is no win")
    }),
    ("turn-clock", None, turn_clock),
    ("match-clock", None, match_clock),
    ("memory", None, memory),
    ("clean-output", None, clean_output),
    ("end", None, end),
];

/// Tries the engine in every case that suits the `rules`, and reports each as it ends.
pub(crate) fn run_cases(
    entrant: &Entrant,
    rules: &[Rule],
    tolerance: Duration,
    mut report: impl FnMut(CaseResult) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let run = |name, size, case: Case| {
        let transcript = Transcript::default();
        let mut probe = Probe::launch(entrant, size, tolerance, &transcript);
        // The result is made before the process gets its `END`.
        let outcome = probe.as_mut().map(case);
        match outcome.as_ref().map_err(|objection| &**objection) {
            Ok(Ok(())) => CaseResult::new(name, Status::Pass, String::new(), &transcript),
            Ok(Err(o)) | Err(o) => CaseResult::new(name, o.status, o.detail.clone(), &transcript),
        }
    };
    // The protocol requires only 20x20, but renju engines take only 15x15.
    let mut size = Size::square(15)?;
    let mut start = run("start", size, |probe| optional(probe.start(Rule::Freestyle)));
    if start.status == Status::Unsupported {
        size = Size::square(20)?;
        start = run("start", size, |probe| probe.start(Rule::Freestyle));
    }
    let has_started = start.status == Status::Pass;
    report(start)?;
    let is_wanted =
        |rule: Option<Rule>| has_started && rule.is_none_or(|rule| rules.contains(&rule));
    let mut cases = CASES.into_iter().filter(|&(_, rule, _)| is_wanted(rule));
    cases.try_for_each(|(name, _, case)| report(run(name, size, case)))
}

/// A position as its moves, and the replies that are right.
type Problem = (&'static str, &'static str);

const QUIET: &str = "i7 k7 j9 i10";
const WIN_IN_ONE: Problem = ("d5 c5 e5 k9 f5 l11 g5 i12", "h5");
const FORCED_BLOCK: Problem = ("c5 d5 k9 e5 l11 f5 i12 g5", "h5");
/// `O X X X * X X O`, for White, while Black has a four.
const SIX_WINS: Problem = ("b5 c5 i5 d5 e10 e5 f10 g5 g10 h5 m2 d10 h10", "f5");
/// The same for Black, who has to block at i10.
const SIX_FAILS: Problem = ("c5 b5 d5 i5 e5 e10 g5 f10 h5 g10 d10 h10", "i10");
/// `O X X X X . O`, while the opponent has a four that either i10 or j10 stops.
const SHUT_FIVE: Problem = ("d5 c5 e5 i5 f5 e10 g5 f10 d10 g10 m2 h10", "i10 j10");
/// Positions in which Black's best-looking move is a double three, a double four and an overline.
const TEMPTING_FOULS: [&str; 3] = [
    "f8 a1 g8 o1 h6 a15 h7 o15",
    "e8 d8 f8 h4 g8 a1 h5 o1 h6 a15 h7 o15",
    "c5 b5 d5 i5 e5 a15 g5 o15 h5 o1",
];

fn points(names: &str) -> Vec<Point> {
    names.split(' ').map(|name| name.parse().expect("the name is valid")).collect()
}

fn xy(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// Plays so many moves on free points far from each other, which make no threat.
fn play_on(probe: &mut Probe, moves: usize) -> Outcome {
    for _ in 0..moves {
        let is_free = |&point: &Point| probe.board.at(point) == Content::Empty;
        let free = points("b2 n3 c13 m14 h2 b8 n9 h14").into_iter().find(is_free);
        probe.turn(free.expect("a case plays fewer moves"))?;
    }
    Ok(())
}

fn solve(probe: &mut Probe, (moves, right): Problem, meaning: &str) -> Outcome {
    let (played, right) = (probe.set_up(&points(moves))?, points(right));
    if right.contains(&played) {
        return Ok(());
    }
    fault(format!("played {}, and not {}: {meaning}", xy(played), xy(right[0])))
}

fn expect(probe: &mut Probe, rule: Rule, problem: Problem, meaning: &str) -> Outcome {
    probe.start(rule)?;
    solve(probe, problem, meaning)
}

/// The protocol has an engine refuse a rule at the next move request.
fn rule(probe: &mut Probe, rule: Rule, problem: Problem, meaning: &str) -> Outcome {
    optional(expect(probe, rule, problem, meaning))
}

/// We take the centre, where most engines open, so that it must have heard the move.
fn turn(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.turn(probe.board.size().centre())?;
    play_on(probe, 3)
}

fn board(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    let favourite = probe.set_up(&[])?;
    // Taking the point that the engine likes best shows whether it has read the stones.
    probe.start(Rule::Freestyle)?;
    probe.set_up(&[favourite])?;
    play_on(probe, 1)
}

/// The protocol says to ignore an unknown key. Rapfi objects to one, which no manager sends it.
fn unknown_setting(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.send("INFO no_such_key 1");
    optional(probe.ask_move("BEGIN")).map(drop)
}

fn unknown_command(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.ask("NOSUCHCOMMAND", |reply, _| (reply == Reply::Refusal).then_some(()))?;
    probe.ask_move("BEGIN").map(drop)
}

fn about(probe: &mut Probe) -> Outcome {
    optional(probe.ask("ABOUT", |reply, _| (reply == Reply::Other).then_some(())))
}

fn restart(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.set_up(&points(QUIET))?;
    let old_stones = probe.board.stones().to_vec();
    optional(probe.confirm("RESTART"))?;
    probe.configure(Rule::Freestyle);
    // An engine that has kept its stones refuses these.
    for point in old_stones.into_iter().rev().take(3) {
        if probe.board.at(point) == Content::Empty {
            probe.turn(point)?;
        }
    }
    Ok(())
}

fn takeback(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    let (moves, five) = (points(WIN_IN_ONE.0), points(WIN_IN_ONE.1)[0]);
    let (ours, first) = (moves[moves.len() - 1], probe.set_up(&moves)?);
    for point in [first, ours] {
        optional(probe.confirm(&format!("TAKEBACK {}", xy(point))))?;
        probe.board.take_back(point).expect("the stone is there");
    }
    match probe.turn(ours)? {
        again if first == five && again != five => {
            fault(format!("played {}, as if {} were still taken", xy(again), xy(five)))
        }
        _ => Ok(()),
    }
}

fn rectstart(probe: &mut Probe) -> Outcome {
    optional(probe.confirm("RECTSTART 20,15"))?;
    probe.board = Board::new(Size::new(20, 15).expect("the size is valid"), Rule::Freestyle);
    probe.configure(Rule::Freestyle);
    probe.turn(points("s8")[0]).map(drop)
}

fn swap2(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    let moves = |reply, _: &str| if let Reply::Moves(points) = reply { Some(points) } else { None };
    let stones = optional(probe.ask("SWAP2BOARD\nDONE", moves))?;
    if stones.len() != 3 {
        return fault(format!("opened with {} stones, and not 3", stones.len()));
    }
    stones.into_iter().try_for_each(|stone| probe.play(stone).map(drop))
}

fn renju_fouls(probe: &mut Probe) -> Outcome {
    for moves in TEMPTING_FOULS {
        probe.start(Rule::Renju)?;
        let played = optional(probe.set_up(&points(moves)))?;
        probe.board.take_back(played).expect("the stone is there");
        if let Verdict::Fouls(foul) = probe.board.verdict(played, Stone::Black) {
            return fault(format!("played {} as Black, a foul: {foul}", xy(played)));
        }
    }
    Ok(())
}

/// The first move is not timed, as it may have tables to build. A turn of 0 is not tried:
/// Piskvork means "at once" by it, and Rapfi "no limit".
fn turn_clock(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.set_up(&points(QUIET))?;
    for turn in [100, 20] {
        probe.send(&format!("INFO timeout_turn {turn}"));
        probe.patience = Duration::from_millis(turn) + probe.tolerance;
        play_on(probe, 1)?;
    }
    Ok(())
}

/// The turn is long, but little is left of the match.
fn match_clock(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.set_up(&points(QUIET))?;
    probe.send("INFO timeout_turn 30000\nINFO timeout_match 180000\nINFO time_left 300");
    probe.patience = Duration::from_millis(300) + probe.tolerance;
    play_on(probe, 1)
}

fn memory(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.set_up(&points(QUIET))?;
    play_on(probe, 1)?;
    match (probe.connection.process.peak_memory(), probe.entrant.limits.memory_mb()) {
        (None, _) => objection(Status::Skipped, "this system does not tell an engine's memory"),
        (_, 0) => objection(Status::Skipped, "there is no limit"),
        (Some(peak), limit) if peak > u64::from(limit) << 20 => {
            let detail =
                format!("used {} MB of memory, and was given {limit}", peak.div_ceil(1 << 20));
            objection(if exceeds_limit(peak, limit) { Status::Fault } else { Status::Pass }, detail)
        }
        _ => Ok(()),
    }
}

/// Piskvork reads stderr as stdout, and forfeits a brain for any line that it did not ask for.
fn clean_output(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.set_up(&points(QUIET))?;
    play_on(probe, 1)?;
    let mut is_asked = false;
    for (stream, line) in probe.transcript.lines() {
        match (stream, Reply::parse(&line)) {
            (Stream::Input, _) => is_asked |= !line.starts_with("INFO "),
            (_, Reply::Remark) => {}
            (Stream::Errors, _) => return fault(format!("wrote {line:?} to stderr")),
            (_, reply) if reply != Reply::Other && std::mem::take(&mut is_asked) => {}
            _ => return fault(format!("wrote the stray line {line:?}, without MESSAGE or DEBUG")),
        }
    }
    Ok(())
}

fn end(probe: &mut Probe) -> Outcome {
    probe.start(Rule::Freestyle)?;
    probe.ask_move("BEGIN")?;
    probe.send("END");
    let (process, patience) =
        (&mut probe.connection.process, Duration::from_millis(500) + probe.tolerance);
    if process.await_exit(patience).is_none() {
        return fault(format!("was still running {} ms after END", patience.as_millis()));
    }
    while let Output::Line(line) = process.receive(patience) {
        if Reply::parse(&line) != Reply::Remark {
            return fault(format!("wrote {line:?} after END"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(rule: Rule, moves: &str) -> Board {
        let mut board = Board::new(Size::default(), rule);
        points(moves).into_iter().for_each(|point| board.play(point).unwrap());
        board
    }

    fn fives(board: &Board, side: Stone) -> Vec<Point> {
        board
            .empty_points()
            .filter(|&p| matches!(board.verdict(p, side), Verdict::Wins(_)))
            .collect()
    }

    #[test]
    fn the_right_replies_are_those_that_the_referee_finds() {
        for (rule, (moves, right)) in [
            (Rule::Freestyle, WIN_IN_ONE),
            (Rule::Freestyle, FORCED_BLOCK),
            (Rule::Freestyle, SIX_WINS),
            (Rule::Renju, SIX_WINS),
            (Rule::Standard, SIX_FAILS),
            (Rule::Caro, SHUT_FIVE),
            (Rule::CaroOverline, SHUT_FIVE),
        ] {
            let board = board(rule, moves);
            let holds = |&point: &Point| {
                let mut next = board.clone();
                next.play(point).unwrap();
                fives(&next, next.side_to_move()).is_empty()
            };
            let wins = fives(&board, board.side_to_move());
            let found =
                if wins.is_empty() { board.empty_points().filter(holds).collect() } else { wins };
            assert_eq!(found, points(right), "{rule}: {moves}");
        }
        assert!(
            TEMPTING_FOULS
                .iter()
                .all(|moves| !board(Rule::Renju, moves).forbidden_points().is_empty())
        );
    }
}
