//! The game tree of a procedure. Every value in it is for the player who holds Black at that ply.
//!
//! The tree is kept from depth to depth. At each ply the leading choices are searched to the full
//! depth and the others less deeply the lower they rank. A player who faces a swap stops looking
//! once a choice is level, since none can be better.

use std::cmp::Reverse;

use kagetsu_rules::{Color, Point, PointSet, Position};
use rand::RngExt;

use super::{
    choices, fifths, params,
    plan::{self, Ply, sign},
    probe::{Probe, Spent},
};
use crate::{Score, search::log2};

/// The stones before a fifth move.
pub(super) const BEFORE_FIFTH: usize = 4;

/// What a player picks at a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Stone(Point),
    Count(usize),
}

struct Child {
    choice: Choice,
    variety: i32,
    /// The depth behind `value`; 0 until it has been searched.
    depth: u32,
    value: i32,
    below: Vec<Child>,
}

/// How hard to look at a ply.
#[derive(Clone, Copy)]
struct Effort {
    depth: u32,
    /// The number of choices to search to the full depth.
    wanted: usize,
    /// The number of fifth moves declared on the way here.
    declared: Option<usize>,
    /// How far from its aim a choice may be and still count as level.
    tolerance: i32,
}

/// A player's choices at the first plies, and their value.
pub(super) struct Path {
    pub(super) choices: Vec<Choice>,
    /// For the player.
    pub(super) value: i32,
    pub(super) depth: u32,
    merit: i32,
}

impl Path {
    pub(super) fn stones(&self) -> Vec<Point> {
        let stone = |choice: &Choice| if let Choice::Stone(point) = *choice { Some(point) } else { None };
        self.choices.iter().filter_map(stone).collect()
    }

    pub(super) fn count(&self) -> Option<usize> {
        self.choices
            .iter()
            .find_map(|choice| if let Choice::Count(count) = *choice { Some(count) } else { None })
    }
}

/// A position and the plies to be played from it.
pub(super) struct Tree {
    cursor: Cursor,
    plies: Vec<Ply>,
    root: Vec<Child>,
    /// The tolerance at the first ply.
    pub(super) tolerance: i32,
}

/// The position at the ply being searched.
struct Cursor {
    position: Position,
    /// The points that may get a stone.
    open: PointSet,
}

impl Tree {
    pub(super) fn new(position: &Position, plies: Vec<Ply>) -> Tree {
        let cursor = Cursor { position: position.clone(), open: position.empty_points() };
        Tree { cursor, plies, root: Vec::new(), tolerance: params::TOLERANCE }
    }

    /// Puts no stone on `points`.
    pub(super) fn bar(&mut self, points: PointSet) {
        self.cursor.open = self.cursor.open - points;
    }

    /// The value for the player who holds Black, with `wanted` of the first player's turns searched
    /// to the full `depth`.
    pub(super) fn deepen(&mut self, probe: &mut Probe<'_>, depth: u32, wanted: usize) -> Result<i32, Spent> {
        let effort = Effort { depth, wanted, declared: None, tolerance: self.tolerance };
        self.cursor.worth(probe, &mut self.root, &self.plies, effort)
    }

    /// Every searched way through the first player's turn, the one to choose first.
    pub(super) fn paths(&self) -> Vec<Path> {
        let mut paths = Vec::new();
        collect(&self.root, &self.plies, &[], &mut paths);
        paths.sort_by_key(|path| Reverse(path.merit));
        paths
    }

    /// The stones that are expected before the fifth move if play begins with `first`, and the number
    /// of fifth moves that then count.
    pub(super) fn before_fifths(&self, first: &[Choice]) -> (Vec<Point>, usize) {
        let (mut children, mut first) = (&self.root[..], first.iter());
        let (mut stones, mut count) = (Vec::new(), None);
        for ply in &self.plies {
            match ply {
                Ply::Offer(offers) | Ply::SwapOrOffer(offers) => return (stones, count.unwrap_or(*offers)),
                Ply::Keep(offers) => return (stones, offers.len()),
                Ply::Stone(..) if self.cursor.position.stone_count() + stones.len() >= BEFORE_FIFTH => break,
                _ => {}
            }
            let Some(player) = chooser(Some(ply)) else { continue };
            let child = match first.next() {
                Some(&choice) => children.iter().find(|child| child.choice == choice),
                None => children
                    .iter()
                    .max_by_key(|child| (child.depth, sign(player) * child.value + child.variety)),
            };
            let Some(child) = child else { break };
            match child.choice {
                Choice::Stone(point) => stones.push(point),
                Choice::Count(declared) => count = Some(declared),
            }
            children = &child.below;
        }
        (stones, count.unwrap_or(1))
    }
}

/// Who chooses among children at `ply`, if anyone does.
fn chooser(ply: Option<&Ply>) -> Option<Color> {
    match ply? {
        Ply::Stone(color, _) | Ply::Declare(color, _) => Some(*color),
        Ply::Keep(_) => Some(Color::White),
        _ => None,
    }
}

fn collect(children: &[Child], plies: &[Ply], above: &[Choice], paths: &mut Vec<Path>) {
    let Some(player) = chooser(plies.first()) else { return };
    for child in children {
        let choices = [above, &[child.choice]].concat();
        if chooser(plies.get(1)) == Some(player) && !child.below.is_empty() {
            collect(&child.below, &plies[1..], &choices, paths);
        } else if child.depth > 0 {
            let value = sign(player) * child.value;
            let merit = value + child.variety + params::DEPTH_BONUS * child.depth as i32;
            paths.push(Path { choices, value, depth: child.depth, merit });
        }
    }
}

/// Black's score with `count` offers.
pub(super) fn offers_value(
    probe: &mut Probe<'_>,
    position: &Position,
    count: usize,
    depth: u32,
) -> Result<i32, Spent> {
    let (_, last) = probe.fifths(position, count, count, depth)?[count - 1];
    Ok(worst_offer(probe, position, count, last))
}

/// Black's score if White may keep any of `count` offers, of which the worst scores `last`. Each was
/// chosen for scoring well, and the more there are, the surer it is that one was overrated.
pub(super) fn worst_offer(probe: &Probe<'_>, position: &Position, count: usize, last: Score) -> i32 {
    let overrating = match probe.listing(position) {
        _ if last.mate().is_some() => 0,
        Some(_) => params::TABLE_OVERRATING,
        None => params::OVERRATING,
    };
    last.points() - overrating * log2(count as u32) / 16
}

/// The depth that offers deserve when Black may pick a colour instead.
pub(super) fn optional_offers_depth(
    probe: &mut Probe<'_>,
    position: &Position,
    count: usize,
    depth: u32,
) -> Result<u32, Spent> {
    let (reduction, margin) = params::OFFER_REDUCTION;
    let reduced = depth.saturating_sub(reduction).max(1);
    Ok(if offers_value(probe, position, count, reduced)? < -margin { reduced } else { depth })
}

impl Cursor {
    fn worth(
        &mut self,
        probe: &mut Probe<'_>,
        children: &mut Vec<Child>,
        plies: &[Ply],
        effort: Effort,
    ) -> Result<i32, Spent> {
        let Some((ply, rest)) = plies.split_first() else {
            return probe.value(&self.position, effort.depth);
        };
        match *ply {
            Ply::Swap(player) => Ok(sign(player) * self.worth(probe, children, rest, effort)?.abs()),
            Ply::Aim(player, aim) => {
                Ok(sign(player) * (self.worth(probe, children, rest, effort)? - aim).abs())
            }
            Ply::Offer(count) => {
                offers_value(probe, &self.position, effort.declared.unwrap_or(count), effort.depth)
            }
            Ply::SwapOrOffer(count) => {
                let depth = optional_offers_depth(probe, &self.position, count, effort.depth)?;
                let offers = offers_value(probe, &self.position, count, depth)?;
                Ok(offers.max(self.worth(probe, children, rest, effort)?.abs()))
            }
            Ply::Stone(player, _) | Ply::Declare(player, _) => {
                self.choose(probe, children, plies, effort, player)
            }
            Ply::Keep(_) => self.choose(probe, children, plies, effort, Color::White),
        }
    }

    fn expand(&mut self, probe: &mut Probe<'_>, plies: &[Ply]) -> Vec<Child> {
        let aim = plan::aim(plies);
        let choices: Vec<_> = match plies[0] {
            Ply::Stone(_, zone) => {
                let open = probe.narrow(&self.position, self.open);
                let stones = choices::stones(probe, &mut self.position, open, zone, aim);
                stones.into_iter().map(Choice::Stone).collect()
            }
            // The search for the largest number of offers answers for all the smaller ones.
            Ply::Declare(_, most) => {
                let only = probe.only(&self.position).filter(|_| self.position.stone_count() == BEFORE_FIFTH);
                let room = only.map_or(most, |only| fifths::distinct(&self.position, 0, Some(only)).len());
                (1..=most.min(room)).rev().map(Choice::Count).collect()
            }
            Ply::Keep(ref offers) => {
                let open = probe.narrow(&self.position, self.open);
                offers.iter().copied().filter(|&offer| open.contains(offer)).map(Choice::Stone).collect()
            }
            _ => Vec::new(),
        };
        let most = if aim.is_none() && matches!(plies[0], Ply::Stone(..)) { params::VARIETY } else { 0 };
        let child = |choice| Child {
            choice,
            variety: probe.rng.random_range(0..=most),
            depth: 0,
            value: 0,
            below: Vec::new(),
        };
        choices.into_iter().map(child).collect()
    }

    /// The value of `player`'s best choice at the first of `plies`.
    fn choose(
        &mut self,
        probe: &mut Probe<'_>,
        children: &mut Vec<Child>,
        plies: &[Ply],
        effort: Effort,
        player: Color,
    ) -> Result<i32, Spent> {
        if children.is_empty() {
            *children = self.expand(probe, plies);
        }
        if children.is_empty() {
            return self.worth(probe, &mut Vec::new(), &plies[1..], effort);
        }
        let wanted = effort.wanted.min(children.len());
        let width = if probe.has_answer { wanted.max(width(plies, effort.depth)) } else { 1 };
        let tolerance =
            plan::aim(plies).map(|_| effort.tolerance.max(params::FIRST_TOLERANCE / effort.depth as i32));
        let same_turn = chooser(plies.get(1)) == Some(player);
        let wanted_below = if same_turn { effort.wanted.div_ceil(wanted) } else { 1 };
        let below = Effort { wanted: wanted_below, tolerance: params::TOLERANCE, ..effort };
        let merit = |child: &Child| sign(player) * child.value + child.variety;
        let is_deep = |child: &&Child| child.depth >= effort.depth;
        let is_level = |child: &&Child| tolerance.is_some_and(|most| merit(child) >= -most);
        while children.iter().filter(is_deep).filter(is_level).count() < wanted {
            children.sort_by_key(|child| Reverse((child.depth > 0).then(|| merit(child))));
            let mut due = children.iter_mut().take(width).enumerate().filter_map(|(rank, child)| {
                let depth = effort.depth.saturating_sub(reduction(rank / wanted)).max(1);
                // A few depths at a time, since the choice may fall back in the ranking on the way.
                (child.depth < depth).then(|| (depth.min(child.depth + 2), child))
            });
            let Some((depth, child)) = due.next() else { break };
            self.search_child(probe, child, &plies[1..], Effort { depth, ..below })?;
        }
        let best = children.iter().filter(is_deep).max_by_key(|child| merit(child));
        let best = best.expect("the leading choice has been searched to the full depth");
        // What is left of an imbalance that later stones can mend is noise, and must not sway a swap.
        Ok(if is_level(&best) && plan::goes_on_after_swap(plies) { 0 } else { best.value })
    }

    fn search_child(
        &mut self,
        probe: &mut Probe<'_>,
        child: &mut Child,
        plies: &[Ply],
        effort: Effort,
    ) -> Result<(), Spent> {
        child.value = match child.choice {
            Choice::Count(count) => {
                self.worth(probe, &mut child.below, plies, Effort { declared: Some(count), ..effort })?
            }
            Choice::Stone(point) => {
                self.position.make(point);
                let value = self.worth(probe, &mut child.below, plies, effort);
                self.position.undo();
                value?
            }
        };
        child.depth = effort.depth;
        Ok(())
    }
}

/// How many choices are tried at the first of `plies`.
fn width(plies: &[Ply], depth: u32) -> usize {
    let prepares =
        matches!(plies[0], Ply::Stone(..)) && plies[1..].iter().any(|ply| matches!(ply, Ply::Stone(..)));
    depth as usize * if prepares { params::PREPARING_WIDTH_PER_DEPTH } else { params::WIDTH_PER_DEPTH }
}

/// How much less deeply the choice of this rank, from 0, is searched.
fn reduction(rank: usize) -> u32 {
    (rank + 1).ilog2() * 3 / 2
}
