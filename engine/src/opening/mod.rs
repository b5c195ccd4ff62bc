//! Opening decisions, and the search for stones that balance a position.
//!
//! The steps that are left of a procedure make a small game tree of their own, whose leaves are
//! ordinary searches. A swap is worth the absolute value of what follows it, so whoever places
//! stones before one can do no better than level. `N` offers are worth Black's `N`th-best distinct
//! fifth move. A table stands in for those searches as far as it is deeper.

mod balance;
mod choices;
mod decide;
mod decision;
mod fifths;
mod params;
mod plan;
mod probe;
mod table;
mod tree;
mod trend;

pub use balance::{BalanceStones, balance};
pub use decide::{decide, judge};
pub use decision::{Alternative, Decision, Judgement};
pub use plan::check_only;
pub use table::table_line;
