//! Every tuned number of the search, of its use of the clock, and of play below full strength.
//!
//! Depths are in [`PLY`] units, margins in score points, and surprise in policy points below
//! certainty. The number after `by` is the step in which tuning tries a parameter; 0 leaves it out.

/// One ply of depth. Reductions and extensions are fractions of it.
pub(crate) const PLY: i32 = 32;

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal by $step:literal;)*) => {
        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Place {
            $($name),*
        }

        #[cfg(feature = "tune")]
        pub(crate) const ALL: &[crate::tuning::Parameter] =
            &[$(crate::tuning::Parameter { name: stringify!($name), value: $value, step: $step }),*];

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return crate::tuning::get(Place::$name as usize);
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*
    };
}

params! {
    /// Half the first aspiration window.
    aspiration_window = 29 by 10;
    /// It is wider by one part in this many of the score.
    aspiration_score_part = 16 by 0;
    /// The first depth, in whole plies, that has a window.
    aspiration_depth = 4 by 0;
    /// The sixteenths by which the window grows after each failure.
    aspiration_growth = 8 by 0;
    /// The depth that each fail high takes off the next try...
    aspiration_reduction = 16 by 0;
    /// ...for up to this many in a row.
    aspiration_fail_highs = 3 by 0;
    /// A pass must beat every move by this much: evaluations have never seen one.
    pass_penalty = 400 by 0;
    /// A forced result that has stood for this many depths ends the search of a move...
    mate_depths_in_play = 3 by 0;
    /// ...and for this many, an analysis.
    mate_depths_in_analysis = 8 by 0;
    /// How deep, in whole plies, to look for a quicker win than one that the solver has proved.
    depth_after_proof = 24 by 0;
    /// The root tries this many moves that do not lose...
    root_width_base = 9 by 3;
    /// ...and this many sixteenths for each ply squared.
    root_width_per_ply_squared = 4 by 2;

    /// Razoring: below this depth a node far under alpha returns without a search.
    razor_depth = 109 by 32;
    /// How far under alpha that is: this much...
    razor_base = -32 by 40;
    /// ...this much for each ply...
    razor_per_ply = 102 by 20;
    /// ...this much for each logit of the chance of a rise...
    razor_per_rise = 55 by 35;
    /// ...and this much if the mover has a four that builds something.
    razor_with_attack = 64 by 40;
    /// Reverse futility pruning: a node this far above beta returns without a search...
    futility_base = 5 by 25;
    /// ...plus this much for each ply...
    futility_per_ply = 59 by 14;
    /// ...plus this much for each logit of the chance of a fall...
    futility_per_fall = 70 by 25;
    /// ...and this much more of that for each ply...
    futility_per_fall_and_ply = 18 by 10;
    /// ...less this much if its value is rising...
    futility_improving = 48 by 20;
    /// ...plus this much if the opponent has a four that builds something...
    futility_under_attack = 33 by 30;
    /// ...and this much if the opponent has an open three.
    futility_in_defence = 105 by 70;
    /// Such a node's score keeps this many sixteenths of its lead over beta.
    futility_lead_kept = 8 by 0;
    /// A search that fails high at this depth keeps half of its lead, and a deeper one more.
    fail_high_half_depth = 32 by 0;
    /// Internal iterative reduction: the depth lost by a node with no hash move...
    no_hash_move_reduction = 24 by 16;
    /// ...from this depth up.
    no_hash_move_depth = 65 by 40;

    /// Below this depth, quiet moves are scored only once the lively ones have run out.
    narrow_depth = 208 by 48;
    /// Late move pruning: the moves tried before the rest are pruned are this many sixteenths...
    move_count_base = 43 by 16;
    /// ...this many for each ply...
    move_count_per_ply = 28 by 8;
    /// ...and a quarter of this many for each ply squared.
    move_count_per_ply_squared = 5 by 3;
    /// A move is pruned if its surprise is above this...
    surprise_base = 60 by 60;
    /// ...plus this much for each ply...
    surprise_per_ply = 68 by 18;
    /// ...plus this much for each logit of the chance of a rise...
    surprise_per_rise = 37 by 30;
    /// ...less this much for each 64 points that the node is under alpha.
    surprise_under_alpha = 43 by 20;
    /// At most this many points under alpha count...
    surprise_most_deficit = 400 by 0;
    /// ...and this many above it.
    surprise_most_lead = 100 by 0;
    /// How much more surprise is allowed while every move has lost.
    surprise_when_losing = 226 by 110;

    /// The depth that a three costs.
    three_cost = 22 by 7;
    /// The depth that a four costs.
    four_cost = 36 by 9;
    /// The depth that the forced block of a four gives back.
    block_refund = 10 by 0;
    /// The depth that the answer to an open three costs.
    defence_cost = 17 by 8;
    /// The depth that a quiet move costs while the opponent has a four-three to play.
    four_three_defence_cost = 20 by 7;
    /// The depth that a position gains for each logit of the chance of a fall...
    depth_per_fall = 6 by 7;
    /// ...and of a rise.
    depth_per_rise = 3 by 7;
    /// The most that it gains by both.
    depth_most_gain = 9 by 0;
    /// Singular extension: the least depth at which the hash move is tested for being the only good one.
    singular_depth = 256 by 56;
    /// How much shallower its entry may be.
    singular_entry_slack = 96 by 0;
    /// The sixteenths of the depth to which the other moves are searched.
    singular_search_share = 8 by 0;
    /// How far the other moves must fall short, in quarter points for each ply.
    singular_margin = 21 by 8;
    /// The depth that it then gains.
    singular_extension = 20 by 14;
    /// The depth that it loses if it is expected to fail high but is not the only good move.
    singular_negative_extension = 34 by 0;

    /// Late move reductions: the reduction for each unit of log2(depth) times log2(move number), in sixteenths.
    reduction_scale = 110 by 45;
    /// The surprise at which a move is neither reduced nor spared for its policy.
    reduction_pivot = 52 by 55;
    /// The reduction for each 64 points of surprise above the pivot.
    reduction_per_surprise = 32 by 8;
    /// The most surprise above the pivot that counts.
    reduction_most_surprise = 390 by 0;
    /// No move is reduced below this depth.
    reduction_least_depth = 16 by 0;
    /// The extra reduction at a node that is expected to fail high.
    reduction_at_cut = 15 by 18;
    /// The reduction spared at a node that is or was on the main line.
    reduction_off_pv = 39 by 16;
    /// The reduction spared at the root.
    reduction_off_root = 76 by 30;
    /// The reduction spared for a three or a four that builds something.
    reduction_off_attack = 19 by 16;
    /// The reduction spared for each logit of the chance of a rise.
    reduction_off_rise = 24 by 14;
    /// The extra reduction for a four that only puts off answering a three.
    reduction_for_delay = 65 by 28;
    /// The depth lost by the remaining moves once one has raised alpha...
    reduction_after_raise = 42 by 16;
    /// ...at a node deeper than this.
    reduction_after_raise_depth = 64 by 0;

    /// The fours that a new position may try, in the look for a win by fours.
    vcf_fours = 45 by 20;
    /// The static value of a position that has such a win, and so is not evaluated.
    vcf_value = 1000 by 0;
    /// The most policy points that a move gains or loses by its history.
    history_weight = 62 by 36;
    /// The same for the opponent's history on that point.
    history_of_opponent = 25 by 30;
    /// What a cut-off adds to a move's history for each ply, of 8192 at most.
    history_pace = 450 by 90;
    /// The most that one cut-off adds.
    history_most_pace = 2500 by 0;
    /// The sixteenths of that which each move tried before it loses.
    history_blame = 26 by 8;
    /// The policy points for the point where the opponent last cut off, a ply further down.
    threat_bonus = 42 by 30;
    /// The policy points for the move that last cut off after the same two moves.
    pair_bonus = 82 by 40;
    /// The policy points for the move that last cut off at this ply.
    killer_bonus = 52 by 30;
    /// The policy points for the move that last refuted the opponent's move.
    countermove_bonus = 82 by 30;
    /// The policy points for the move that last followed up the mover's own.
    follow_up_bonus = 18 by 30;
    /// The 64ths of the usual error after the opponent's move by which a value is corrected.
    correction_by_last = 28 by 20;
    /// The same for the mover's own last move.
    correction_by_own = 14 by 20;
    /// The same for the two moves together.
    correction_by_pair = 17 by 30;
    /// The 1024ths by which a search moves those errors, for each ply.
    correction_pace = 16 by 8;
    /// The error that all positions share moves this many times as slowly.
    correction_usual_slowness = 2 by 0;
    /// The most depth that counts for that.
    correction_most_depth = 256 by 0;
    /// No one search counts as further from its static value than this.
    correction_most_error = 220 by 0;

    /// An entry of this search stays if it is this much deeper than a new one of the same position.
    table_keep_depth = 96 by 0;
    /// The depth that an entry counts for less, with each later search, when one has to make room.
    table_age_depth = 128 by 0;
    /// Beyond this depth, in whole plies, a helper thread skips...
    helper_skip_depth = 4 by 0;
    /// ...one depth in this many.
    helper_skip_period = 3 by 0;

    /// The nodes at strength 0...
    weak_least_nodes = 150 by 0;
    /// ...which each level raises by one part in this many.
    weak_growth_part = 10 by 0;
    /// The best moves that play below full strength chooses among.
    weak_choices = 6 by 0;
    /// The noise on their scores is up to this many points...
    weak_least_noise = 10 by 0;
    /// ...plus the square of the missing levels, divided by this.
    weak_noise_part = 10 by 0;
    /// Scores are told apart up to one logit, and one more for each so many levels.
    weak_levels_per_logit = 4 by 0;
    /// A forced result is played out without noise from one ply away, and one more for each so many points of that.
    weak_points_per_ply = 100 by 0;

    /// The solver gets one part in this many of a search's time or nodes...
    solver_parts = 8 by 0;
    /// ...but no more nodes than this.
    solver_most_nodes = 2_000_000 by 0;
    /// With fewer nodes than this, threats other than fours prove nothing that the search would miss...
    solver_least_nodes = 5000 by 0;
    /// ...nor with less time than this.
    solver_least_milliseconds = 2 by 0;
    /// In a game it runs only if the move has a fixed time of this many milliseconds.
    solver_least_turn = 500 by 0;
    /// Once a thread has searched this many nodes, the solver works between depths too. So it needs no
    /// more than this before the search.
    consult_least_nodes = 400_000 by 0;
    /// It looks for a win with one node for every so many of that thread's...
    consult_win_parts = 4 by 0;
    /// ...and for a refutation of the best move with one for this many.
    consult_refutation_parts = 8 by 0;
    /// From this score, either way, a position looks decided.
    consult_decided = 600 by 0;
    /// A main line is an attack if, of this many first moves of the side to move...
    consult_attack_moves = 6 by 0;
    /// ...this many are threes or fours.
    consult_attack_threats = 4 by 0;
    /// In either case the search for a win gets one node for every so many...
    consult_decided_parts = 1 by 0;
    /// ...and up to one part in this many of the limits.
    consult_decided_limit_parts = 2 by 0;
    /// In a game it does so only if the move has a fixed time of this many seconds.
    consult_least_turn = 60 by 0;

    /// A move's share of the clock is one part in this many...
    clock_parts = 7 by 0;
    /// ...plus one for each so many stones, since long games tend to get longer still.
    clock_stones_per_part = 6 by 0;
    /// No move takes more than this many shares...
    clock_most_shares = 4 by 0;
    /// ...or more than one part in this many of the clock.
    clock_most_part = 3 by 0;
    /// No depth starts after this percentage of the share, since the last one overruns it.
    clock_target_percent = 67 by 0;
    /// That time is scaled by this percentage, less the best move's percentage of the nodes.
    clock_by_rivals = 160 by 0;
    /// It is scaled by this percentage when the best move has just changed...
    clock_after_change = 140 by 0;
    /// ...less this for each depth since then...
    clock_per_stable_depth = 10 by 0;
    /// ...for up to this many depths.
    clock_stable_depths = 6 by 0;
    /// It grows by a hundredth for each point that the score has just fallen, up to this many...
    clock_most_drop = 50 by 0;
    /// ...and shrinks by as much for a rise, up to this many.
    clock_most_rise = 10 by 0;
}
