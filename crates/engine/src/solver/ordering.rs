//! Which move to try first at a deep node. It decides the size of the tree, and never a score.
//!
//! The best move to try is not the strongest, but the one that clears the bar with the least
//! work. So a move's cost adds the replies that it leaves ("fastest first") to their value, and
//! the larger the tree below, the further it pays to look ahead for that value.
//!
//! The constants were tuned on endgames of our own games, for the least time.

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;
use smallvec::SmallVec;

use super::selective::Certainty;
use crate::evaluation::features::Node;
use crate::evaluation::{DISC, INFINITY};
use crate::midgame::Spot;
use crate::monitor::Abandoned;
use crate::worker::Worker;

/// The look-ahead gains a ply for every two empty squares above this.
const LOOKAHEAD_FROM_EMPTIES: i32 = 15;
const MAX_LOOKAHEAD: i32 = 10;
/// A node valued this many discs under the bar will probably need all its moves, in any order.
const HOPELESS: i32 = 4;
/// The look-ahead tells moves apart from this many discs under the bar to this many over it.
/// A wide lead is worth finding, since it makes for a small proof.
const WINDOW: (i32, i32) = (6, 20);
/// A lead over the bar beyond this many discs shortens a proof only three eighths as much.
const AMPLE_LEAD: i32 = 14;
/// A move is not valued if it would have to beat both [`AMPLE_LEAD`] and the best so far by this
/// many discs, to make up for its replies. That spares three evaluations in four.
const SURPRISE: i32 = 3;
/// A node valued this many discs under the bar is not ordered at all, unless it is large.
const LOST: i32 = 10;
/// The cost of an empty square beside the mover's discs, where a reply may open up later.
const OPENING: i32 = DISC * 3 / 8;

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
pub enum Outlook {
    Open,
    /// Every move will fail, in any order.
    Lost,
}

/// A move and the board after it.
#[derive(Clone, Copy)]
pub struct Child<const W: usize> {
    pub board: Board<W>,
    /// The lowest goes first.
    cost: i32,
    /// The part of the cost that comes from the replies.
    effort: i16,
    glance: i16,
    square: u16,
    pub outlook: Outlook,
}

pub type Children<const W: usize> = SmallVec<[Child<W>; 16]>;

impl<const W: usize> Child<W> {
    #[inline(always)]
    pub fn new<C: Cpu>(geometry: &Geometry<W, C>, parent: Board<W>, square: usize) -> Self {
        let board = parent.after(square, geometry.flips(parent, square));
        Self { board, cost: 0, effort: 0, glance: 0, square: square as u16, outlook: Outlook::Open }
    }

    #[inline(always)]
    pub fn square(&self) -> usize {
        self.square.into()
    }
}

fn sort<const W: usize>(children: &mut [Child<W>]) {
    children.sort_unstable_by_key(|child| child.cost * 512 + i32::from(child.square));
}

/// What a `lead` over the bar takes off a move's cost.
#[inline(always)]
fn worth_of(lead: i32) -> i32 {
    lead - (lead - AMPLE_LEAD * DISC).max(0) * 5 / 8
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// Sorts the children of `board` for a test against `bar`.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        board: Board<W>,
        bar: i32,
        outlook: Outlook,
        children: &mut [Child<W>],
    ) -> Result<(), Abandoned> {
        let empties = self.geometry.empties(board).len();
        let mut depth = ((empties - LOOKAHEAD_FROM_EMPTIES) / 2).min(MAX_LOOKAHEAD);
        if children.len() < 2 || depth <= 0 && outlook == Outlook::Lost {
            return Ok(());
        }
        self.order_by_replies(board, children);
        let node = self.evaluator.features.node(board);
        let lead = self.order_by_value(&node, bar, depth > 0, children);
        depth -= 2 * i32::from(lead < -HOPELESS * DISC);
        // A selective pass has a smaller tree to save.
        depth -= 2 * i32::from(self.certainty < Certainty::PROVED);
        if depth > 0 { self.order_by_lookahead(&node, bar, depth, children) } else { Ok(()) }
    }

    #[inline(always)]
    fn order_by_replies(&self, board: Board<W>, children: &mut [Child<W>]) {
        let geometry = self.geometry;
        let empties = geometry.empties(board);
        // A reply there counts half as much again.
        let outskirts = geometry.rim | geometry.surroundings(geometry.corners);
        for child in children.iter_mut() {
            let replies = geometry.moves(child.board);
            let halves = 2 * replies.len() + (replies & outskirts).len();
            let openings = geometry.surroundings(child.board.other) & empties;
            child.cost = REPLIES[halves.min(127) as usize] + OPENING * openings.len();
            child.effort = child.cost as i16;
        }
        sort(children);
    }

    /// Values `every_child`, or only those that might come first. It gives the best lead found.
    #[inline(always)]
    fn order_by_value(
        &self,
        node: &Node<W>,
        bar: i32,
        every_child: bool,
        children: &mut [Child<W>],
    ) -> i32 {
        let (mut best, mut cheapest) = (-2 * INFINITY, 4 * INFINITY);
        for child in children.iter_mut() {
            let hope = (worth_of(best) + SURPRISE * DISC).max(AMPLE_LEAD * DISC);
            if !every_child && child.cost - hope >= cheapest {
                child.cost = cheapest.max(child.cost - best.min(0)) + 1;
                continue;
            }
            let flips = node.board.other ^ child.board.own;
            let value = self.evaluator.value_of_move(node, child.square(), flips).0;
            let lead = value - bar * DISC;
            (child.cost, child.glance) = (child.cost - worth_of(lead), -value as i16);
            if lead > LOST * DISC {
                child.outlook = Outlook::Lost;
            }
            (best, cheapest) = (best.max(lead), cheapest.min(child.cost));
        }
        sort(children);
        best
    }

    /// Only the first place matters much, so each move is searched just far enough to see whether
    /// it beats the cheapest so far.
    #[inline(always)]
    fn order_by_lookahead(
        &mut self,
        node: &Node<W>,
        bar: i32,
        depth: i32,
        children: &mut [Child<W>],
    ) -> Result<(), Abandoned> {
        let (alpha, ceiling) = (-(bar + WINDOW.1) * DISC, -(bar - WINDOW.0) * DISC);
        let mut cheapest = None;
        for child in children.iter_mut() {
            let flips = node.board.other ^ child.board.own;
            let next = Spot {
                node: self.evaluator.features.after(node, child.square(), flips),
                moves: self.geometry.moves(child.board),
                glance: child.glance.into(),
            };
            let effort = i32::from(child.effort);
            let (mut value, mut beta) = (alpha, ceiling);
            if let Some(cheapest) = cheapest {
                beta = i32::clamp(cheapest - effort, alpha + 2, ceiling) & !1;
                value = self.scout(&next, depth, beta - 1)?;
            }
            if value < beta {
                value = self.principal(&next, depth, alpha, beta)?;
            }
            child.cost = effort + if value >= beta { value.max(next.glance) } else { value };
            cheapest = Some(cheapest.map_or(child.cost, |least| child.cost.min(least)));
        }
        sort(children);
        Ok(())
    }
}
