//! The tuned numbers of opening decisions.

/// The random points added to each stone's distance from the aim, so that the seed decides which
/// of the many balanced stones is found first.
pub(super) const ORDER_NOISE: i32 = 120;
/// The points of policy that count as one of distance: natural moves come a little earlier.
pub(super) const POLICY_PARTS: i32 = 5;
/// Swap2's two stones never beat the better colour, so they are searched this much less deeply.
pub(super) const TWO_STONES_REDUCTION: u32 = 3;
/// No larger number of fifth moves is considered for a declaration. By then White wins any opening.
pub(super) const MOST_DECLARED: usize = 12;
/// An opening step gets this part of the game's remaining time, somewhat more than a move does.
pub(super) const CLOCK_PARTS: u32 = 16;
/// An early step gets this part of what another would.
pub(super) const EARLY_PARTS: u32 = 4;
/// A score this close to the aim is as good as level: searches differ by more from depth to depth.
pub(super) const TOLERANCE: i32 = 18;
/// The tolerance for a fourth stone that is played from the opening table. Its scores never vary, so
/// with less an opening would nearly always get the same one.
pub(super) const TABLE_TOLERANCE: i32 = 45;
/// The tolerance at depth 1. It shrinks with the depth, as the scores become worth matching closely.
pub(super) const FIRST_TOLERANCE: i32 = 90;
/// The choices that each further depth adds to those tried at a ply.
pub(super) const WIDTH_PER_DEPTH: usize = 12;
/// The same for a stone that only prepares the balance, and has a whole ply of choices below it.
pub(super) const PREPARING_WIDTH_PER_DEPTH: usize = 3;
/// The most that the seed adds to a stone's value where the best stone is wanted.
pub(super) const VARIETY: i32 = 24;
/// What a depth of search counts for in the final choice. It is above [`TOLERANCE`], so that a level
/// choice beats any that only looked level a depth earlier.
pub(super) const DEPTH_BONUS: i32 = 24;
/// What a deeper search takes off the worst offer, on average, each time the offers are doubled.
pub(super) const OVERRATING: i32 = 30;
/// The same for the opening table's moves, which were searched again after they were chosen.
pub(super) const TABLE_OVERRATING: i32 = 15;
/// Taraguchi's offers are searched this much less deeply while they are this far from level.
pub(super) const OFFER_REDUCTION: (u32, i32) = (3, 180);
/// Up to this depth one search of the four stones ranks the fifth moves.
pub(super) const RANKING_DEPTH: u32 = 10;
/// Beyond it that search is this much less deep, and names this many more candidates than are wanted.
pub(super) const CANDIDATES: (u32, usize) = (4, 2);
/// Those spare candidates are searched this much less deeply than the others.
pub(super) const SPARE_REDUCTION: u32 = 2;
/// From this far below level and below the best, a fifth move loses a depth for each so many points,
/// up to so many depths.
pub(super) const HOPELESS_FIFTH: (i32, i32, u32) = (225, 112, 5);
/// The fifth moves that are listed where none is offered.
pub(super) const LISTED_FIFTHS: usize = 8;
/// A game that is drawn at fewer stones than this is not the one that the opening table is for.
pub(super) const TABLE_STONES: usize = 100;
/// A book gets the searches of the last so many depths.
pub(super) const TAUGHT_DEPTHS: u32 = 3;
/// Advice is settled from this depth on, if it has held for so many depths, and its score has stayed
/// within so many points.
pub(super) const SETTLED: (u32, usize, i32) = (16, 4, 120);
