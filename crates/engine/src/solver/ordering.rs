//! Which move to try first at a deep node. It decides the size of the tree, and never a score.
//!
//! The best move to try is not the strongest, but the one that fails high with the least
//! work. So a move's cost adds the replies that it leaves ("fastest first") to their value, and
//! the larger the tree below, the further it pays to search for that value.
//!
//! The constants were tuned on endgames of our own games, for the least time.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use smallvec::SmallVec;

use crate::evaluation::features::PatternBoard;
use crate::midgame::Node;
use crate::monitor::Aborted;
use crate::score::{DISC, INFINITY};
use crate::selectivity::Selectivity;
use crate::worker::Worker;

/// The ordering search gains a ply for every two empty squares above this.
const SEARCH_FROM_EMPTIES: i32 = 15;
const MAX_SEARCH_DEPTH: i32 = 10;
/// A node valued this many discs under `gamma` will probably need all its moves, in any order.
const HOPELESS: i32 = 4;
/// The ordering search tells moves apart from this many discs under `gamma` to this many over it.
/// A wide lead is worth finding, since it makes for a small proof.
const WINDOW: (i32, i32) = (6, 20);
/// A lead over `gamma` beyond this many discs shortens a proof only three eighths as much.
const AMPLE_LEAD: i32 = 14;
/// A move is not valued if it would have to beat both [`AMPLE_LEAD`] and the best so far by this
/// many discs, to make up for its replies. That spares three evaluations in four.
const SURPRISE: i32 = 3;
/// A node valued this many discs under `gamma` is not ordered at all, unless it is large.
const ALL_NODE_MARGIN: i32 = 10;
/// The cost of an empty square beside the mover's discs, where a reply may open up later.
const POTENTIAL_MOBILITY: i32 = DISC * 3 / 8;

/// The cost of leaving so many half replies: nine discs times the square root of the replies,
/// since the first few multiply the work most.
const REPLIES: [i32; 128] = {
    let mut costs = [0; 128];
    let mut halves = 0;
    while halves < costs.len() {
        costs[halves] = (halves as i32 * (9 * DISC).pow(2) / 2).isqrt();
        halves += 1;
    }
    costs
};

/// What a node's parent expects of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    Unknown,
    /// An all-node: every move will fail low, in any order.
    All,
}

/// A move and the board after it.
#[derive(Clone, Copy)]
pub struct Child<const W: usize> {
    pub board: Board<W>,
    /// The lowest goes first.
    cost: i32,
    /// The part of the cost that comes from the replies.
    mobility_cost: i16,
    static_eval: i16,
    square: u16,
    pub node_type: NodeType,
}

pub type Children<const W: usize> = SmallVec<[Child<W>; 16]>;

impl<const W: usize> Child<W> {
    #[inline(always)]
    pub fn new<C: Cpu>(geometry: &Geometry<W, C>, parent: Board<W>, square: usize) -> Self {
        let board = parent.after(square, geometry.flips(parent, square));
        Self {
            board,
            cost: 0,
            mobility_cost: 0,
            static_eval: 0,
            square: square as u16,
            node_type: NodeType::Unknown,
        }
    }

    #[inline(always)]
    pub fn square(&self) -> usize {
        self.square.into()
    }
}

fn sort<const W: usize>(children: &mut [Child<W>]) {
    children.sort_unstable_by_key(|child| child.cost * 512 + i32::from(child.square));
}

/// What a `lead` over `gamma` takes off a move's cost.
#[inline(always)]
fn discount(lead: i32) -> i32 {
    lead - (lead - AMPLE_LEAD * DISC).max(0) * 5 / 8
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// Sorts the children of `board` for a search at `gamma`.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        board: Board<W>,
        gamma: i32,
        node_type: NodeType,
        children: &mut [Child<W>],
    ) -> Result<(), Aborted> {
        let empties = self.geometry.empties(board).len();
        let mut depth = ((empties - SEARCH_FROM_EMPTIES) / 2).min(MAX_SEARCH_DEPTH);
        if children.len() < 2 || depth <= 0 && node_type == NodeType::All {
            return Ok(());
        }
        self.order_by_mobility(board, children);
        let patterns = self.evaluator.features.read(board);
        let lead = self.order_by_value(&patterns, gamma, depth > 0, children);
        depth -= 2 * i32::from(lead < -HOPELESS * DISC);
        // A selective search has a smaller tree to save.
        depth -= 2 * i32::from(self.selectivity < Selectivity::EXACT);
        if depth > 0 { self.order_by_search(&patterns, gamma, depth, children) } else { Ok(()) }
    }

    #[inline(always)]
    fn order_by_mobility(&self, board: Board<W>, children: &mut [Child<W>]) {
        let geometry = self.geometry;
        let empties = geometry.empties(board);
        // A reply there counts half as much again.
        let outskirts = geometry.edges | geometry.surroundings(geometry.corners);
        for child in children.iter_mut() {
            let replies = geometry.moves(child.board);
            let halves = 2 * replies.len() + (replies & outskirts).len();
            let potential = geometry.surroundings(child.board.other) & empties;
            child.cost = REPLIES[halves.min(127) as usize] + POTENTIAL_MOBILITY * potential.len();
            child.mobility_cost = child.cost as i16;
        }
        sort(children);
    }

    /// Values `every_child`, or only those that might come first. It gives the best lead found.
    #[inline(always)]
    fn order_by_value(
        &self,
        patterns: &PatternBoard<W>,
        gamma: i32,
        every_child: bool,
        children: &mut [Child<W>],
    ) -> i32 {
        let (mut best, mut cheapest) = (-2 * INFINITY, 4 * INFINITY);
        for child in children.iter_mut() {
            let hope = (discount(best) + SURPRISE * DISC).max(AMPLE_LEAD * DISC);
            if !every_child && child.cost - hope >= cheapest {
                child.cost = cheapest.max(child.cost - best.min(0)) + 1;
                continue;
            }
            let flips = patterns.board.other ^ child.board.own;
            let value = self.evaluator.value_of_move(patterns, child.square(), flips).0;
            let lead = value - gamma * DISC;
            (child.cost, child.static_eval) = (child.cost - discount(lead), -value as i16);
            if lead > ALL_NODE_MARGIN * DISC {
                child.node_type = NodeType::All;
            }
            (best, cheapest) = (best.max(lead), cheapest.min(child.cost));
        }
        sort(children);
        best
    }

    /// Only the first place matters much, so each move is searched just far enough to see whether
    /// it beats the cheapest so far.
    #[inline(always)]
    fn order_by_search(
        &mut self,
        patterns: &PatternBoard<W>,
        gamma: i32,
        depth: i32,
        children: &mut [Child<W>],
    ) -> Result<(), Aborted> {
        let (alpha, ceiling) = (-(gamma + WINDOW.1) * DISC, -(gamma - WINDOW.0) * DISC);
        let mut cheapest = None;
        for child in children.iter_mut() {
            let flips = patterns.board.other ^ child.board.own;
            let next = Node {
                patterns: self.evaluator.features.after(patterns, child.square(), flips),
                moves: self.geometry.moves(child.board),
                static_eval: child.static_eval.into(),
            };
            let mobility_cost = i32::from(child.mobility_cost);
            let (mut value, mut beta) = (alpha, ceiling);
            if let Some(cheapest) = cheapest {
                beta = i32::clamp(cheapest - mobility_cost, alpha + 2, ceiling) & !1;
                value = self.null_window(&next, depth, beta - 1)?;
            }
            if value < beta {
                value = self.pvs(&next, depth, alpha, beta)?;
            }
            child.cost =
                mobility_cost + if value >= beta { value.max(next.static_eval) } else { value };
            cheapest = Some(cheapest.map_or(child.cost, |least| child.cost.min(least)));
        }
        sort(children);
        Ok(())
    }
}
