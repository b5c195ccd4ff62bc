//! Every tuned number of the search.
//!
//! Depths are in [`PLY`] units, margins in score points, and surprise in policy points below
//! certainty. With the `tune` feature, an environment variable such as `KAGETSU_RAZOR_BASE`
//! overrides the number of that name.

/// One ply of depth. Reductions and extensions are fractions of it.
pub(crate) const PLY: i32 = 32;

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name() -> i32 {
            #[cfg(feature = "tune")]
            {
                static VALUE: std::sync::LazyLock<i32> = std::sync::LazyLock::new(|| {
                    let name = concat!("KAGETSU_", stringify!($name)).to_uppercase();
                    std::env::var(&name).map_or($value, |text| text.parse().expect(&name))
                });
                *VALUE
            }
            #[cfg(not(feature = "tune"))]
            $value
        }
    )*};
}

params! {
    /// Half the first aspiration window.
    aspiration_window = 20;

    /// Below this depth a node far under alpha only looks for a win by fours.
    razor_depth = 84;
    /// How far under alpha that is: this much...
    razor_base = 50;
    /// ...and this much for each ply.
    razor_per_ply = 50;
    /// A node this far above beta for each ply returns its static value.
    futility_per_ply = 55;
    /// The depth lost by a node with no hash move, from four plies up.
    no_hash_move_reduction = 24;

    /// Below this depth, quiet moves are scored only once the lively ones have run out.
    narrow_depth = 3 * PLY;
    /// Moves tried before the rest are pruned: this many sixteenths...
    move_count_base = 40;
    /// ...this many for each ply...
    move_count_per_ply = 20;
    /// ...and this many for each ply squared.
    move_count_per_ply_squared = 1;
    /// A move is pruned if its surprise is above this...
    surprise_base = 260;
    /// ...plus this much for each ply.
    surprise_per_ply = 40;

    /// The depth that the forced block of a four gives back.
    block_refund = 10;
    /// The depth that the answer to an open three costs.
    defence_cost = 32;
    /// The least depth at which the hash move is tested for being the only good one.
    singular_depth = 7 * PLY;
    /// How far the other moves must fall short, in quarter points for each ply.
    singular_margin = 10;

    /// The reduction for each unit of log2(depth) times log2(move number), in sixteenths.
    reduction_scale = 110;
    /// The surprise at which a move is neither reduced nor spared for its policy.
    reduction_pivot = 140;
    /// The reduction for each 64 points of surprise above the pivot.
    reduction_per_surprise = 20;
    /// The extra reduction at a node that is expected to fail high.
    reduction_at_cut = 32;
    /// The reduction spared at a node that is or was on the main line.
    reduction_off_pv = 28;
    /// The reduction spared for a three or a four that builds something.
    reduction_off_attack = 16;
    /// The extra reduction for a four that only puts off answering a three.
    reduction_for_delay = 40;
    /// The depth lost by the remaining moves once one has raised alpha.
    reduction_after_raise = 24;

    /// The fours that one leaf may try.
    leaf_fours = 24;
    /// History is divided by this to become policy points.
    history_divisor = 128;

    /// The solver gets one part in this many of a search's time or nodes.
    solver_parts = 8;
    /// A move's share of the clock is one part in this many...
    clock_parts = 14;
    /// ...plus one for each so many stones, since long games tend to get longer still.
    clock_stones_per_part = 5;
}
