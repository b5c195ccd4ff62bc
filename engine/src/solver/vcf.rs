//! The depth-first search for a win by continuous fours.
//!
//! Unrelated fours can be played in any subset, which makes a full search exponential in their
//! number. So the first passes follow only fours that share a window with the one before.

use kagetsu_rules::{
    Color, Point, PointSet,
    bitboard::{Bitboard, Four, Rays},
};

use super::{
    budget::{Meter, Spent},
    chain::Chain,
    openings::{Openings, Roots},
};

/// A number of fours or of jumps that no board can hold.
pub(crate) const UNLIMITED: u16 = u16::MAX;

/// One pass of the search.
#[derive(Clone, Copy)]
struct Pass {
    /// How often a four may be unrelated to the one before it.
    jumps: u16,
    /// The nodes after which the pass gives up.
    nodes: u64,
}

/// Most full searches are tiny, so one is tried before the wider of the narrow passes.
const PASSES: [Pass; 4] = [
    Pass { jumps: 0, nodes: 2000 },
    Pass { jumps: UNLIMITED, nodes: 300 },
    Pass { jumps: 1, nodes: 20_000 },
    Pass { jumps: UNLIMITED, nodes: u64::MAX },
];

/// What is to be searched. The attacker is to move and has no five to make.
pub(super) struct Query<'a> {
    pub attacker: Color,
    /// At least the points where the attacker makes a four.
    pub starts: PointSet,
    /// The defender's only five, if there is one.
    pub forced: Option<Point>,
    /// The most fours that the chain may have.
    pub fours: u16,
    /// Whether a failure must mean that there is no chain at all.
    pub exhaustive: bool,
    /// If given, the only fours that a narrow pass begins with.
    pub focus: Option<&'a PointSet>,
    pub openings: Option<&'a mut Openings>,
}

/// A point that may make a four.
#[derive(Clone, Copy)]
struct Candidate {
    point: Point,
    /// Whether it shares a window with the last four.
    related: bool,
}

/// A four that is worth playing.
#[derive(Clone, Copy)]
struct Exchange {
    point: Point,
    block: Point,
    related: bool,
    promise: u8,
}

/// The memory that one thread's searches reuse.
pub(super) struct Vcf {
    candidates: Vec<Candidate>,
    exchanges: Vec<Exchange>,
    /// The keys of positions entered. A search ends at its first win, so all of these have failed.
    seen: Vec<u64>,
    max_seen: usize,
    /// Gives each pass keys of its own, so that `seen` is never cleared.
    passes: u64,
}

/// Spreads a small number over a key.
#[inline]
pub(super) fn scatter(number: u64) -> u64 {
    let product = u128::from(number ^ 0x243f_6a88_85a3_08d3) * 0xa076_1d64_78bd_642f;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xe703_7ed1_a0b4_28db).rotate_left(29)
}

impl Vcf {
    /// Searches that hold at most `bytes` of positions, even while their table grows.
    pub fn new(bytes: usize) -> Vcf {
        let max_seen = bytes / size_of::<u64>() * 2 / 3;
        let (candidates, exchanges) = (Vec::with_capacity(256), Vec::with_capacity(64));
        Vcf { candidates, exchanges, seen: vec![0; 1024], max_seen, passes: 0 }
    }

    pub fn find(
        &mut self,
        board: &mut Bitboard,
        meter: &mut Meter,
        mut query: Query,
    ) -> Result<Option<Chain>, Spent> {
        if query.fours == 0 || query.starts.is_empty() {
            return Ok(None);
        }
        for pass in &PASSES[..if query.exhaustive { PASSES.len() } else { 1 }] {
            self.passes += 1;
            self.exchanges.clear();
            self.candidates.clear();
            let related = |point| query.focus.is_none_or(|focus| focus.contains(point));
            self.candidates
                .extend(query.starts.iter().map(|point| Candidate { point, related: related(point) }));
            let key = scatter(self.passes << 16);
            let root = Node { first: 0, key, forced: query.forced, fours: query.fours, jumps: pass.jumps };
            let mut search = Search {
                memory: self,
                board,
                meter,
                attacker: query.attacker,
                starts: &query.starts,
                openings: query.openings.as_deref_mut(),
                roots: Roots::ALL,
                entered: 0,
                give_up: pass.nodes,
                narrowed: false,
                chain: Vec::new(),
            };
            if search.node(root)? {
                let mut chain = Chain { attacker: query.attacker, fours: search.chain };
                chain.fours.reverse();
                chain.trim(board, query.forced.is_some());
                return Ok(Some(chain));
            } else if !search.narrowed {
                break;
            }
        }
        Ok(None)
    }

    /// Adds to the exchanges from `first` on, which are in the order to try them in.
    #[inline]
    fn insert(&mut self, first: usize, exchange: Exchange) {
        let rank = |exchange: &Exchange| (exchange.related, exchange.promise);
        let mut at = self.exchanges.len();
        self.exchanges.push(exchange);
        while at > first && rank(&self.exchanges[at - 1]) < rank(&exchange) {
            self.exchanges[at] = self.exchanges[at - 1];
            at -= 1;
        }
        self.exchanges[at] = exchange;
    }

    /// Records a position, and returns whether it is new.
    #[inline]
    fn enter(&mut self, key: u64, entered: u64) -> bool {
        if entered as usize > self.seen.len() / 2 && 2 * self.seen.len() <= self.max_seen {
            self.grow();
        }
        // Two slots, the newer first: a deep line then rarely evicts a position near the root.
        let slot = key as usize & (self.seen.len() - 2);
        let pair = &mut self.seen[slot..slot + 2];
        let new = !pair.contains(&key);
        if new {
            (pair[0], pair[1]) = (key, pair[0]);
        }
        new
    }

    /// A key's new slot is its old one or that plus the old length, so a copy in each serves.
    #[cold]
    fn grow(&mut self) {
        self.seen.extend_from_within(..);
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// Where its candidates begin; they run to the end of the list.
    first: usize,
    key: u64,
    forced: Option<Point>,
    fours: u16,
    jumps: u16,
}

struct Search<'a, 'b> {
    memory: &'a mut Vcf,
    board: &'a mut Bitboard,
    meter: &'a mut Meter<'b>,
    attacker: Color,
    starts: &'a PointSet,
    openings: Option<&'a mut Openings>,
    /// The first four of the line being searched.
    roots: Roots,
    entered: u64,
    give_up: u64,
    /// Whether a four was passed over that a full search would play.
    narrowed: bool,
    /// The winning fours, last first.
    chain: Vec<Point>,
}

impl Search<'_, '_> {
    fn node(&mut self, node: Node) -> Result<bool, Spent> {
        let first = self.memory.exchanges.len();
        if let Some(point) = self.list_exchanges(&node) {
            self.chain.push(point);
            return Ok(true);
        }
        for at in first..self.memory.exchanges.len() {
            let exchange = self.memory.exchanges[at];
            if node.first == 0 && self.openings.is_some() {
                self.roots = Roots::of(exchange.point, self.starts);
            }
            if self.entered >= self.give_up {
                self.narrowed = true;
            } else if self.play(&node, exchange)? {
                self.chain.push(exchange.point);
                return Ok(true);
            }
        }
        self.memory.exchanges.truncate(first);
        Ok(false)
    }

    /// Returns an unstoppable four, or lists the others, best first. Drops the candidates that have
    /// ceased to be fours.
    #[inline]
    fn list_exchanges(&mut self, node: &Node) -> Option<Point> {
        let first = self.memory.exchanges.len();
        // Black's own blocks can turn any old four of White's into a win.
        let traps = self.board.restricts(!self.attacker);
        let mut kept = node.first;
        for at in node.first..self.memory.candidates.len() {
            let Candidate { point, related } = self.memory.candidates[at];
            let related = related || node.forced.is_some();
            let playable = related || node.jumps > 0;
            if node.forced.is_none_or(|forced| forced == point) {
                self.narrowed |= !playable;
                match if playable || traps { self.examine(point) } else { (Four::Foul, 0) } {
                    (Four::No, _) => continue,
                    (Four::Unstoppable, _) => return Some(point),
                    (Four::Blocked(block), promise) if playable && node.fours > 1 => {
                        let exchange = Exchange { point, block, related, promise };
                        self.memory.insert(first, exchange);
                    }
                    _ => {}
                }
            }
            self.memory.candidates[kept].point = point;
            kept += 1;
        }
        self.memory.candidates.truncate(kept);

        None
    }

    #[inline(always)]
    fn examine(&mut self, point: Point) -> (Four, u8) {
        let view = self.board.view(point, self.attacker);
        let mut judged = 0;
        let four = self.board.four(point, self.attacker, &view, &mut |_| judged += 1);
        // Only a foul that another stone could lift, or a false three that it could make true, matters.
        if four == Four::Foul || (judged > 1 && self.attacker == Color::White) {
            self.open_foul(point);
        }
        (four, view.promise())
    }

    #[cold]
    fn open_foul(&mut self, point: Point) {
        let Some(openings) = self.openings.as_deref_mut() else { return };
        let (view, mut judged) = (self.board.view(point, self.attacker), Vec::new());
        self.board.four(point, self.attacker, &view, &mut |point| judged.push(point));
        openings.add(judged.iter().flat_map(|&point| self.board.reach(point)), self.roots);
    }

    #[inline]
    fn play(&mut self, node: &Node, exchange: Exchange) -> Result<bool, Spent> {
        let (Exchange { point, block, related, .. }, attacker) = (exchange, self.attacker);
        let key = node.key ^ scatter(point.index() as u64) ^ scatter((Point::INDICES + block.index()) as u64);
        let (jumps, state) = match node.jumps {
            UNLIMITED => (UNLIMITED, 0),
            jumps => (jumps - u16::from(!related), (point.index() as u64) << 1 | u64::from(related)),
        };
        if !self.memory.enter(key ^ state, self.entered) {
            return Ok(false);
        }
        self.meter.tick()?;
        self.entered += 1;

        self.board.flip(point, attacker);
        self.board.flip(block, !attacker);
        let counters = self.board.view(block, !attacker).gaps(4);
        let view = self.board.view(point, attacker);
        let (fresh, near) = (view.gaps(3), view.gaps(2));
        if let Some(openings) = self.openings.as_deref_mut() {
            openings.add(counters.points(block), self.roots);
            openings.add((fresh | near).points(point), self.roots);
        }
        let mut won = Ok(false);
        if !counters.has_several() {
            let first = self.inherit(node.first, exchange, fresh, near);
            let forced = counters.points(block).next();
            // The block of a counter-four is not chosen, so whatever went before may go on after it.
            if node.forced.is_some() {
                self.memory.candidates[first..].iter_mut().for_each(|candidate| candidate.related = true);
            }
            won = self.node(Node { first, key, forced, fours: node.fours - 1, jumps });
            self.memory.candidates.truncate(first);
        }
        self.board.flip(block, !attacker);
        self.board.flip(point, attacker);
        won
    }

    /// Appends the candidates after `exchange`, and returns where they begin.
    #[inline]
    fn inherit(&mut self, from: usize, exchange: Exchange, fresh: Rays, near: Rays) -> usize {
        let (centre, candidates) = (exchange.point, &mut self.memory.candidates);
        let first = candidates.len();
        candidates.extend(fresh.points(centre).map(|point| Candidate { point, related: true }));
        for at in from..first {
            let point = candidates[at].point;
            if point != centre && point != exchange.block && !fresh.contains(centre, point) {
                candidates.push(Candidate { point, related: near.contains(centre, point) });
            }
        }
        first
    }
}
