//! One thread's board, stack and node count.

use std::sync::atomic::Ordering::Relaxed;

use kagetsu_eval::Evaluator;
use kagetsu_rules::{Move, Point, Position, Size, bitboard::Bitboard};

use super::{history::History, scored_move::ScoredMove, shared::Shared};

/// No line is searched beyond this many moves from the root.
pub(super) const MAX_PLY: usize = 200;
/// The nodes between two looks at the clock and the stop flag.
const POLL_INTERVAL: u64 = 512;
/// The nodes that the first depth may take whatever the limits.
const GRACE: u64 = 4096;

/// What a node leaves for those above and below it.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The static value, corrected by the history.
    pub(super) value: i32,
    /// The move that last cut off here.
    pub(super) killer: Option<Point>,
    /// Whether the move being searched from here makes a four.
    pub(super) made_four: bool,
    /// The best line from here, last move first.
    pub(super) pv: Vec<Point>,
}

pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) position: Position,
    /// The same stones, to play runs of fours on.
    pub(super) board: Bitboard,
    pub(super) evaluator: Evaluator,
    pub(super) history: &'a mut History,
    pub(super) frames: Vec<Frame>,
    /// The move lists of all open nodes, one after the other.
    pub(super) candidates: Vec<ScoredMove>,
    /// The policy's input and output.
    pub(super) scratch: Box<([Point; Size::MAX.area()], [i32; Size::MAX.area()])>,
    /// The depth of the iteration under way, which bounds extensions.
    pub(super) root_depth: i32,
    pub(super) deepest: usize,
    /// Once set, every score is meaningless and the search unwinds.
    pub(super) aborted: bool,
    /// The first depth always finishes, so that there is a sound move to give.
    pub(super) may_abort: bool,
    /// Set when the first depth has outlasted both a limit and its grace. Every node is then a leaf.
    pub(super) hurried: bool,
    stone_limit: usize,
    /// Keeps apart the scores of searches that draw at different limits.
    salt: u64,
    /// The moves that this thread has made.
    pub(super) nodes: u64,
    /// The `nodes` at which it stops, even if the request allows more.
    pub(super) most_nodes: u64,
    /// How many of `nodes` the shared count holds.
    reported: u64,
    poll_at: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, history: &'a mut History) -> Worker<'a> {
        let position = shared.job.position.clone();
        let stone_limit = shared.job.request.stone_limit(&position);
        let terms = 2 * stone_limit as u64 + u64::from(shared.job.request.allow_pass);
        Worker {
            shared,
            evaluator: Evaluator::with_weights(&position, shared.weights),
            board: Bitboard::new(&position),
            position,
            history,
            frames: vec![Frame::default(); MAX_PLY + 2],
            candidates: Vec::new(),
            scratch: Box::new(([Size::MAX.centre(); _], [0; _])),
            root_depth: 0,
            deepest: 0,
            aborted: false,
            may_abort: false,
            hurried: false,
            stone_limit,
            salt: terms.wrapping_mul(0x9e37_79b9_7f4a_7c15),
            nodes: 0,
            most_nodes: u64::MAX,
            reported: 0,
            poll_at: 0,
        }
    }

    /// The stones that can still be played before the game is drawn.
    #[inline]
    pub(super) fn room(&self) -> usize {
        self.stone_limit - self.position.stone_count()
    }

    #[inline]
    pub(super) fn key(&self) -> u64 {
        self.position.key() ^ self.salt
    }

    #[inline]
    pub(super) fn make(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.shared.table.prefetch(self.position.key_after(point) ^ self.salt);
        }
        self.play(played);
        self.nodes += 1;
    }

    /// Makes a move that is no node of the search.
    #[inline]
    pub(super) fn play(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.board.flip(point, self.position.side());
        }
        self.evaluator.push(self.position.play(played));
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        if let Some(Move::Place(point)) = self.position.undo() {
            self.board.flip(point, self.position.side());
        }
        self.evaluator.pop();
    }

    /// When tuning, counts work that takes as long as making `moves`, so that a limit on nodes
    /// stands for one on time.
    #[inline]
    pub(super) fn charge(&mut self, moves: usize) {
        if cfg!(feature = "tune") {
            self.nodes += moves as u64;
        }
    }

    /// Answers `question` after a move that the evaluator and the bitboard are not told of.
    #[inline]
    pub(super) fn trying<T>(&mut self, point: Point, question: impl FnOnce(&mut Self) -> T) -> T {
        self.position.make(point);
        self.nodes += 1;
        let answer = question(self);
        self.position.undo();
        answer
    }

    /// Makes `point`, and the line found below it, the best line at `ply`.
    pub(super) fn extend_pv(&mut self, ply: usize, point: Point) {
        let [frame, below] = self.frames.get_disjoint_mut([ply, ply + 1]).expect("frames outnumber plies");
        frame.pv.clone_from(&below.pv);
        frame.pv.push(point);
    }

    /// Adds this thread's latest nodes to the search's, and returns the total.
    pub(super) fn report_nodes(&mut self) -> u64 {
        let nodes = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        if !(self.shared.job.go_on)(nodes) {
            self.shared.finished.store(true, Relaxed);
        }
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// Whether the search must unwind.
    #[inline]
    pub(super) fn must_abort(&mut self) -> bool {
        if self.nodes >= self.poll_at {
            self.poll();
        }
        self.aborted
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let shared = self.shared;
        let left = shared.job.request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.report_nodes());
        self.poll_at = self.nodes + left.min(POLL_INTERVAL);
        if left == 0
            || self.nodes >= self.most_nodes
            || shared.job.stop.is_stopped()
            || shared.finished.load(Relaxed)
            || shared.job.timer.is_out()
        {
            self.aborted = self.may_abort;
            self.hurried = self.nodes >= GRACE;
        }
    }
}
