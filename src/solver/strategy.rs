//! A proof apart from its position: as bytes for the book, and played out move by move.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::check::{SpanBoard, attack_after};
use super::proof::{Attack, Claim, Plan, PlanId, Plans, Proof};
use crate::game::{Board, Point};

/// Version 1 named each plan by its number, and had no idle fours.
const VERSION: u8 = 2;
/// In place of a point's column.
const NO_POINT: u8 = u8::MAX;
/// SQLite's limit on a value, and far more than one search makes.
const MAX_BYTES: u64 = 1_000_000_000;

impl Proof {
    /// The winner's first move, unless the loser is to move.
    pub(crate) fn first_move(&self) -> Option<Point> {
        match self.claim {
            Claim::Win(attack) => Some(attack.point),
            Claim::Loss(_) => None,
        }
    }

    /// What is left of the proof after these moves, if the winner has kept to it.
    pub(crate) fn follow(self, moves: &[Point]) -> Option<Self> {
        let (mut board, mut claim) = (self.board.clone(), self.claim);
        for &point in moves {
            board.play(point).ok()?;
            claim = match claim {
                Claim::Win(attack) => {
                    (attack.point == point).then_some(Claim::Loss(attack.plan))?
                }
                Claim::Loss(plan) => {
                    Claim::Win(attack_after(&SpanBoard::new(&board), &self.plans, plan, point)?)
                }
            };
        }
        Some(Self { board, claim, ..self })
    }

    /// The strategy with each point mapped, deflated: the version, the claim, and then each plan
    /// as its answers, a `NO_POINT` and its attack for other replies. An attack is a point and
    /// a little-endian number: 0 for the empty plan, or else how many plans back its plan lies.
    /// The claim has its plan's own number.
    pub(crate) fn pack(&self, map: impl Fn(Point) -> Point) -> Vec<u8> {
        let point = |point: Option<Point>| {
            point.map(&map).map_or([NO_POINT; 2], |point| [point.x() as u8, point.y() as u8])
        };
        let attack = |first, number: u32| point(first).into_iter().chain(number.to_le_bytes());
        let (Claim::Win(Attack { plan: top, .. }) | Claim::Loss(top)) = self.claim;
        let mut bytes: Vec<u8> =
            [VERSION].into_iter().chain(attack(self.first_move(), top.0)).collect();
        let plans = self.plans.measure(|plan, earlier: &[Vec<u8>]| {
            // Distances repeat where numbers do not, and so deflate better.
            let back =
                |id: PlanId| if id == PlanId::EMPTY { 0 } else { earlier.len() as u32 - id.0 };
            let answers = plan.answers.iter().flat_map(|&(reply, next)| {
                point(Some(reply)).into_iter().chain(attack(Some(next.point), back(next.plan)))
            });
            let other = plan.otherwise.map_or(0, |other| back(other.plan));
            answers
                .chain(point(None))
                .chain(attack(plan.otherwise.map(|o| o.point), other))
                .collect()
        });
        bytes.extend(plans.iter().skip(1).flatten());
        let mut packed = DeflateEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&bytes).and_then(|()| packed.finish()).expect("a vector takes all")
    }

    /// A packed strategy, with each point mapped, as a claim about `board`. It is not judged.
    pub(crate) fn unpack(
        board: &Board,
        packed: &[u8],
        map: impl Fn(usize, usize) -> Option<Point>,
    ) -> Option<Self> {
        let mut bytes = Vec::new();
        DeflateDecoder::new(packed).take(MAX_BYTES).read_to_end(&mut bytes).ok()?;
        let [version @ 1..=VERSION, ref bytes @ ..] = bytes[..] else { return None };
        let mut input = Unpacker { bytes, map, version };
        let (first, top) = (input.point()?, PlanId(u32::from_le_bytes(input.take()?)));
        let (mut plans, mut last) = (Plans::new(), PlanId::EMPTY);
        // A strategy may be tried in another position, where the loser has other fours.
        plans.leaves_out_fours = true;
        while !input.bytes.is_empty() {
            let mut answers = Vec::new();
            while let Some(reply) = input.point()? {
                answers.push((reply, Attack { point: input.point()??, plan: input.plan(last.0)? }));
            }
            let (other, plan) = (input.point()?, input.plan(last.0)?);
            let otherwise = other.map(|point| Attack { point, plan });
            last = plans.add(Plan { answers: &answers, otherwise });
        }
        let claim = first.map_or(Claim::Loss(top), |point| Claim::Win(Attack { point, plan: top }));
        (top.0 <= last.0).then(|| Self { board: board.clone(), claim, plans })
    }
}

struct Unpacker<'a, M> {
    bytes: &'a [u8],
    map: M,
    version: u8,
}

impl<M: Fn(usize, usize) -> Option<Point>> Unpacker<'_, M> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let taken;
        (taken, self.bytes) = self.bytes.split_first_chunk()?;
        Some(*taken)
    }

    fn point(&mut self) -> Option<Option<Point>> {
        match self.take()? {
            [NO_POINT, NO_POINT] => Some(None),
            [x, y] => (self.map)(x.into(), y.into()).map(Some),
        }
    }

    /// A plan refers only to earlier ones.
    fn plan(&mut self, last: u32) -> Option<PlanId> {
        match u32::from_le_bytes(self.take()?) {
            number if number > last => None,
            number if number == 0 || self.version == 1 => Some(PlanId(number)),
            back => Some(PlanId(last + 1 - back)),
        }
    }
}
