//! Counts the lines of play of a given length, to check and time the move generator.

use std::io::{self, Write};
use std::time::Instant;

use super::cells::{Cells, each, grow};
use super::cpu;
use super::position::{Outcome, Position, QUIET_PLY_LIMIT, Side};

/// Prints the count as the last word. `divide` first prints the position,
/// its result and the count after each move.
pub(crate) fn print(
    position: &Position,
    depth: u8,
    divide: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let started = Instant::now();
    if divide {
        let result = match position.outcome() {
            None => "*",
            Some(Outcome::Win(Side::Black)) => "1-0",
            Some(Outcome::Win(Side::White)) => "0-1",
            Some(Outcome::Draw) => "1/2-1/2",
        };
        writeln!(out, "fen {position}\nresult {result}")?;
    }
    let mut nodes = 0;
    if divide && depth > 0 {
        for first in position.legal_moves() {
            let lines = count(&position.after(first), depth - 1);
            writeln!(out, "move {first} {lines}")?;
            nodes += lines;
        }
    } else {
        nodes = count(position, depth);
    }
    writeln!(out, "depth {depth} time {} nodes {nodes}", started.elapsed().as_millis())
}

fn count(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        _ if position.outcome().is_some() => 0,
        2 if position.quiet_plies + 1 < QUIET_PLY_LIMIT && !position.is_stuck() => cpu::run(
            #[inline(always)]
            || count_replies(position),
        ),
        _ => {
            let mut nodes = 0;
            position.for_each_move(|next| nodes += count(&position.after(next), depth - 1));
            nodes
        }
    }
}

/// The last two plies, without playing them. The enemy's jumps are counted once; a landing
/// takes some away, and the cell that a jump leaves adds some.
#[inline(always)]
fn count_replies(position: &Position) -> u64 {
    let Position { own, enemy, empty, .. } = *position;
    let size = |cells: Cells| cells.count_ones();
    let mut jumps_from = [0; 64];
    let mut all_jumps = 0;
    for stone in each(enemy) {
        jumps_from[stone.index()] = size(stone.jumps() & empty);
        all_jumps += jumps_from[stone.index()];
    }
    let mut total = 0;
    for to in each(grow(grow(own)) & empty) {
        let captured = position.captures(to);
        let (survivors, still_empty) = (enemy ^ captured, empty ^ to.bit());
        if survivors == 0 {
            continue;
        }
        let mut replies = all_jumps - size(to.jumps() & enemy);
        for stone in each(captured) {
            replies -= jumps_from[stone.index()];
        }
        let beside_survivors = grow(survivors);
        replies += size(beside_survivors & still_empty);
        if own & to.neighbours() != 0 {
            // With no reply the enemy passes, unless nobody can move.
            let can_go_on = || grow(grow(own | captured | to.bit())) & still_empty != 0;
            total += if replies > 0 { replies } else { u32::from(can_go_on()) };
        }
        for from in each(own & to.jumps()) {
            let into_hole = size(from.jumps() & survivors) + size(beside_survivors & from.bit());
            // The jumper can always jump back, so the game goes on.
            total += (replies + into_hole).max(1);
        }
    }
    total.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ataxx::tests::random_positions;

    fn plain_count(position: &Position, depth: u8) -> u64 {
        let after = |next| plain_count(&position.after(next), depth - 1);
        if depth == 0 { 1 } else { position.legal_moves().into_iter().map(after).sum() }
    }

    #[test]
    fn the_shortcut_counts_what_playing_every_move_counts() {
        for (index, position) in random_positions(3000).enumerate() {
            let depth = if index % 50 == 0 { 3 } else { 2 };
            assert_eq!(count(&position, depth), plain_count(&position, depth), "{position}");
        }
    }
}
