//! The numbers that steer the proof-number search. They decide its speed and never its verdict.
//!
//! They were set by the nodes needed on wins and failures from Kagetsu's own games. A score is in
//! tenths of a natural logarithm: ten points make a move e times as promising.

use kagetsu_rules::Pattern;

use super::table::Numbers;

/// What a stone scores for making `pattern` on one line.
pub(super) const fn score(pattern: Pattern) -> i32 {
    match pattern {
        Pattern::Dead | Pattern::ClosedOne | Pattern::OpenOne => 0,
        Pattern::ClosedTwo => 2,
        Pattern::OpenTwo | Pattern::WideTwo | Pattern::WidestTwo => 9,
        Pattern::ClosedThree | Pattern::WideClosedThree => 10,
        Pattern::OpenThree | Pattern::WideThree => 23,
        Pattern::Four | Pattern::OpenFour | Pattern::Five | Pattern::DoubleFour | Pattern::Overline => 24,
    }
}

/// What an attack loses for each step away from the attack before it.
pub(super) const SCORE_PER_STEP: i32 = 3;
/// The distance beyond which it loses no more.
pub(super) const FAR: usize = 6;
/// The score of an attack that keeps the initiative. Where even the best falls short of it, all
/// attacks are held back.
pub(super) const SOUND_ATTACK: i32 = 35;
/// The tenths of that shortfall by which they are.
pub(super) const SHORTFALL_TENTHS: i32 = 7;
/// The tenths of an attack's score that come from the policy. The rest come from its patterns.
/// Where the network's `outlook` is poor, its policy is about defending, and says less of an attack.
pub(super) fn policy_tenths(outlook: i32) -> i32 {
    (5 + outlook.div_euclid(5)).clamp(3, 6)
}
/// The least static value that counts, the usual one before a winning attack, and the most, as scores.
pub(super) const OUTLOOK: (i32, i32, i32) = (-30, 40, 60);
/// The points of that value that make the attacks one point easier to prove.
pub(super) const POINTS_PER_EASE: i32 = 2;
/// How far below the best defence the policy scores an ordinary one.
pub(super) const PLAIN_POLICY: i32 = -10;
/// The points of the policy that make a defence one point stronger.
pub(super) const POLICY_PER_STRENGTH: i32 = 2;
/// The two colours' scores together at an ordinary defence.
pub(super) const PLAIN_DEFENCE: i32 = 31;
/// The points of those scores that make a defence one point stronger.
pub(super) const POINTS_PER_STRENGTH: i32 = 4;

/// The numbers of an attack that has not been searched.
pub(super) const ATTACK: Numbers = Numbers { proof: 8.0, disproof: 1.0 };
/// Those of an ordinary defence.
pub(super) const DEFENCE: Numbers = Numbers { proof: 3.0, disproof: 20.0 };
/// Those of a four that breaks the threat.
pub(super) const COUNTER: Numbers = Numbers { proof: 3.0, disproof: 10.0 };
/// Those of a four that only puts it off.
pub(super) const DELAY: Numbers = Numbers { proof: 0.1, disproof: 20.0 };
/// What each stone counts for where every defence must be beaten: most lose just as the pass does.
pub(super) const SLOW_SHARE: f32 = 0.1;

/// How far an attack's number may rise above the next best before the search turns to that one.
pub(super) const ATTACK_PATIENCE: f32 = 1.5;
/// The same for a defence.
pub(super) const DEFENCE_PATIENCE: f32 = 2.5;
/// What each thread that is already below a move adds to the factor on its number.
pub(super) const CROWDING: f32 = 2.0;

/// The nodes of the network's first turn at ordering the moves. The patterns have half as many again,
/// which take about as long, and so the turns grow.
pub(super) const FIRST_TURN: u64 = 10_000;

/// The nodes that a solve without limits spends on fours alone, before it turns to all threats.
pub(super) const FOURS_FIRST: u64 = 10_000_000;
