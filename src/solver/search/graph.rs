//! The positions of the proof-number search, with transpositions merged.

use std::ops::{Index, IndexMut, Range};

use crate::engine::patterns::Cell;
use crate::solver::proof::{Attack, Claim, PlanId};
use crate::util::table::Table;

/// The proof and disproof numbers: the estimated work to prove the attacker's win, and to show
/// that threats cannot force one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ProofNumbers {
    pub(super) proof: f32,
    pub(super) disproof: f32,
}

impl ProofNumbers {
    pub(super) const PROVED: Self = Self { proof: 0.0, disproof: f32::INFINITY };
    pub(super) const DISPROVED: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
    pub(super) const UNLIMITED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(u32);

#[derive(Clone, Copy, Debug)]
pub(super) enum Status {
    /// An OR node: the attacker is to move. `template` won a similar position.
    Attacking {
        template: Option<Attack>,
    },
    /// An AND node: the defender is to move, and loses to `otherwise` after a move that has no edge.
    Defending {
        otherwise: Option<Attack>,
        template: Option<PlanId>,
    },
    Proved(Claim),
}

pub(super) struct Node {
    pub(super) numbers: ProofNumbers,
    pub(super) status: Status,
    edges: Range<u32>,
}

impl Node {
    pub(super) fn claim(&self) -> Option<Claim> {
        if let Status::Proved(claim) = self.status { Some(claim) } else { None }
    }

    pub(super) fn win(&self) -> Option<Attack> {
        if let Status::Proved(Claim::Win(attack)) = self.status { Some(attack) } else { None }
    }

    pub(super) fn is_open(&self) -> bool {
        self.numbers.proof > 0.0 && self.numbers.disproof > 0.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) cell: Cell,
    pub(super) child: Option<NodeId>,
    /// The child's numbers until it exists.
    pub(super) guess: ProofNumbers,
    /// A lasting factor on the child's proof number, so that unlikely attacks get less work.
    pub(super) weight: f32,
}

pub(super) struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// It may forget a node, which then just comes to exist twice.
    by_key: Table,
}

impl Graph {
    pub(super) fn new(table_bytes: usize) -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), by_key: Table::with_bytes(table_bytes) }
    }

    pub(super) fn find(&self, key: u64) -> Option<NodeId> {
        self.by_key.get(key).map(|data| NodeId(data as u32))
    }

    /// Adds a node. With no edges and no proof it counts as disproved.
    pub(super) fn add(&mut self, key: u64, status: Status, edges: &[Edge]) -> NodeId {
        let (id, start) = (NodeId(self.nodes.len() as u32), self.edges.len() as u32);
        self.edges.extend_from_slice(edges);
        let is_proved = matches!(status, Status::Proved(_));
        let numbers = if is_proved { ProofNumbers::PROVED } else { ProofNumbers::DISPROVED };
        self.nodes.push(Node { numbers, status, edges: start..self.edges.len() as u32 });
        self.by_key.put(key, u64::from(id.0) | 1 << 63, age);
        id
    }

    pub(super) fn edges(&self, id: NodeId) -> &[Edge] {
        let Range { start, end } = self[id].edges;
        &self.edges[start as usize..end as usize]
    }

    pub(super) fn link(&mut self, id: NodeId, edge: usize, child: NodeId) {
        let start = self[id].edges.start as usize;
        self.edges[start + edge].child = Some(child);
    }

    pub(super) fn numbers(&self, edge: &Edge) -> ProofNumbers {
        edge.child.map_or(edge.guess, |child| self[child].numbers)
    }

    /// The bytes that grow with the search.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}

/// Ranks a table's slots: an empty one goes first, and then the one with the oldest number.
pub(super) fn age(data: u64) -> i32 {
    if data == 0 { -1 } else { (data as u32 >> 1) as i32 }
}
