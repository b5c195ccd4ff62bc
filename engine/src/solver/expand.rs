//! The moves of a position: threats for the attacker, and for the defender all that may stop one.
//!
//! Leaving out an attack only loses a win, but leaving out a defence invents one. So a defence is
//! left out only if the threatened chain of fours is known to win after it.

use kagetsu_rules::{Color, Point, PointSet, Threat};

use super::{
    budget::Spent,
    chain::Chain,
    node::Node,
    openings::Roots,
    table::Value,
    task::Threats,
    vcf::{Query, UNLIMITED},
    worker::{Goal, Worker},
};

/// The attacking moves of the shortest win that is not all fours: a three, a four and the five.
const SHORTEST_WITH_THREE: u16 = 3;

pub(super) enum Expansion {
    /// The attacker's last move threatens nothing.
    NoThreat,
    Settled(Value),
    Open(Node),
}

/// What the attacker, to move, can do.
pub(super) enum Attacks {
    Five(Point),
    Chain(Chain),
    /// These points include every threat.
    Threats(PointSet),
}

/// What the defender, to move, faces.
pub(super) enum Danger {
    /// The attack is over.
    None,
    /// A five that cannot be stopped.
    Five,
    /// A four, to be blocked here.
    Four(Point),
    Chain(Chain),
    /// No chain of fours within the goal, but the attack goes on: a longer chain stands, or quiet moves
    /// are allowed. Every defence needs an answer of its own.
    Slow,
}

impl Worker<'_> {
    /// `focus` holds the fours that the last attack has made worth a look, if that is known.
    pub fn expand(&mut self, goal: Goal, focus: Option<&PointSet>) -> Result<Expansion, Spent> {
        let won = |length, best| Expansion::Settled(Value::Won { length, best });
        if self.attacking() {
            return Ok(match self.attacks(goal)? {
                Attacks::Five(point) => won(1, Some(point)),
                Attacks::Chain(chain) => won(chain.length(), None),
                Attacks::Threats(points) => Expansion::Open(self.attack_node(points, goal)),
            });
        }
        Ok(match self.danger(goal)? {
            Danger::None => Expansion::NoThreat,
            Danger::Five => won(1, None),
            Danger::Four(block) => Expansion::Open(Self::block_node(block)),
            _ if self.defender_wins()? => Expansion::Settled(Value::Failed),
            Danger::Chain(chain) => Expansion::Open(self.defence_node(&chain, goal, focus)?),
            Danger::Slow => Expansion::Open(self.slow_node()),
        })
    }

    pub fn fives(&self, color: Color) -> impl Iterator<Item = Point> + use<> {
        let any = self.position.has_at_least(color, Threat::Five);
        any.then(|| self.position.points_at_least(color, Threat::Five)).into_iter().flatten()
    }

    /// At least the points where `color` makes a four. A foul may cease to be one later in a chain.
    pub fn four_points(&self, color: Color) -> PointSet {
        let weakest = if self.board.restricts(color) { Threat::Foul } else { Threat::Four };
        if self.position.has_at_least(color, weakest) {
            self.position.points_at_least(color, weakest)
        } else {
            PointSet::EMPTY
        }
    }

    /// A chain within `goal`, as if `attacker` were to move. A failure may add to the `openings`.
    fn chain(&mut self, attacker: Color, goal: Goal, openings: bool) -> Result<Option<Chain>, Spent> {
        let query = Query {
            attacker,
            starts: self.four_points(attacker),
            forced: self.fives(!attacker).next(),
            fours: goal.length.saturating_sub(1),
            exhaustive: goal.exhaustive,
            focus: None,
            openings: openings.then_some(&mut self.openings),
        };
        self.vcf.find(&mut self.board, &mut self.meter, query)
    }

    /// Whether a chain exists that an exhaustive search within `goal` has missed for its length.
    fn has_long_chain(&mut self, goal: Goal, openings: bool) -> Result<bool, Spent> {
        Ok(goal.exhaustive
            && self.threats == Threats::All
            && goal.length != UNLIMITED
            && self.chain(self.attacker, Goal { length: UNLIMITED, ..goal }, openings)?.is_some())
    }

    /// Whether an attack that leaves `goal` may be quiet, since a win without a chain still fits after it.
    fn has_time_for_a_quiet_move(&self, goal: Goal) -> bool {
        self.threats == Threats::Any && goal.exhaustive && goal.length >= SHORTEST_WITH_THREE
    }

    /// The fours with which a chain may begin after an attack on `point` that helps `roots`.
    pub fn focus(&self, point: Point, roots: Roots) -> PointSet {
        let mut focus: PointSet = roots.among(&self.four_points(self.attacker)).collect();
        self.board.view(point, self.attacker).gaps(3).add_to(point, &mut focus);
        focus
    }

    /// Whether an attack on `point`, which is no four, threatens a chain that begins in `focus`.
    /// Most do not, and this finds that out without making the move in the position.
    pub fn threatens(&mut self, point: Point, focus: &PointSet, next: Goal) -> Result<bool, Spent> {
        self.meter.tick()?;
        Ok(self.chain_after(point, self.attacker, Some(focus), next)?.is_some())
    }

    /// The attacker's chain, by a narrow search, once a stone of `color` is on `point`.
    pub fn chain_after(
        &mut self,
        point: Point,
        color: Color,
        focus: Option<&PointSet>,
        goal: Goal,
    ) -> Result<Option<Chain>, Spent> {
        let mut starts = self.four_points(self.attacker) | focus.copied().unwrap_or_default();
        starts.remove(point);
        let (attacker, fours) = (self.attacker, goal.length.saturating_sub(1));
        let query = Query { attacker, starts, forced: None, fours, exhaustive: false, focus, openings: None };
        self.board.with(point, color, |board| self.vcf.find(board, &mut self.meter, query))
    }

    fn defender_wins(&mut self) -> Result<bool, Spent> {
        Ok(self.chain(!self.attacker, Goal { length: UNLIMITED, exhaustive: false }, false)?.is_some())
    }

    pub fn attacks(&mut self, goal: Goal) -> Result<Attacks, Spent> {
        let attacker = self.attacker;
        self.openings.clear();
        if let Some(five) = self.fives(attacker).next().filter(|_| goal.length > 0) {
            return Ok(Attacks::Five(five));
        } else if goal.length == 0 || self.position.count(!attacker, Threat::Five) > 1 {
            return Ok(Attacks::Threats(PointSet::EMPTY));
        }
        let goes_on = self.threats != Threats::Fours && goal.length >= SHORTEST_WITH_THREE;
        if let Some(chain) = self.chain(attacker, goal, goes_on)? {
            return Ok(Attacks::Chain(chain));
        }
        let mut points = if !goes_on {
            PointSet::EMPTY
        } else if let Some(block) = self.fives(!attacker).next() {
            PointSet::from_iter([block])
        } else if self.has_time_for_a_quiet_move(goal.after(true)) || self.has_long_chain(goal, true)? {
            self.position.empty_points()
        } else {
            self.builders(goal) | self.openings.points() & self.position.empty_points()
        };
        if self.board.restricts(attacker) && self.position.has_at_least(attacker, Threat::Foul) {
            let suspects = points & self.position.points_at_least(attacker, Threat::Foul);
            suspects
                .iter()
                .filter(|&point| self.position.is_forbidden(point))
                .for_each(|point| points.remove(point));
        }
        Ok(Attacks::Threats(points))
    }

    /// The points where the attacker gets three or four stones into a window.
    fn builders(&self, goal: Goal) -> PointSet {
        let builds = |point: &Point| {
            let view = self.board.view(*point, self.attacker);
            !view.gaps(3).is_empty() || !view.gaps(4).is_empty()
        };
        // The patterns overlook a three whose fours are all fouls for now.
        let points = match goal.exhaustive {
            true => self.position.empty_points(),
            false => self.position.points_at_least(self.attacker, Threat::ClosedThree),
        };
        points.iter().filter(builds).collect()
    }

    pub fn danger(&mut self, goal: Goal) -> Result<Danger, Spent> {
        let (attacker, mut fives) = (self.attacker, self.fives(self.attacker));
        if goal.length == 0 || self.position.has_at_least(!attacker, Threat::Five) {
            return Ok(Danger::None);
        }
        Ok(match (fives.next(), fives.next()) {
            (Some(block), None) if self.position.allows(!attacker, block) => Danger::Four(block),
            (Some(_), _) => Danger::Five,
            _ if self.threats == Threats::Fours => Danger::None,
            _ => match self.chain(attacker, goal, false)? {
                Some(chain) => Danger::Chain(chain),
                None if self.has_time_for_a_quiet_move(goal) => Danger::Slow,
                None if goal.length >= SHORTEST_WITH_THREE && self.has_long_chain(goal, false)? => {
                    Danger::Slow
                }
                None => Danger::None,
            },
        })
    }

    /// The defender's legal moves that `chain` does not beat.
    pub fn defences(&mut self, chain: &Chain) -> PointSet {
        let points = chain.weak_points(&mut self.board) | self.four_points(!self.attacker);
        let holds = |point: &Point| {
            self.position.allows(!self.attacker, *point) && !chain.beats(&mut self.board, *point)
        };
        points.iter().filter(holds).collect()
    }

    /// Every legal move of the side to move.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.position.empty_points().iter().filter(|&point| self.position.allows(self.position.side(), point))
    }
}

#[cfg(test)]
#[path = "../../tests/solver/crowds.rs"]
mod crowds;

#[cfg(test)]
mod tests {
    use super::{
        super::{
            budget::{Budget, Meter},
            task::Task,
        },
        *,
    };
    use crate::Stop;

    const GOAL: Goal = Goal { length: UNLIMITED, exhaustive: true };

    /// Adds up what `check` counts in random positions, each with a budget that a few will spend.
    fn total(positions: usize, check: impl Fn(&mut Worker) -> Result<usize, Spent>) -> usize {
        let (task, stop) = (Task { nodes: Some(10_000), ..Task::default() }, Stop::new());
        let count = |position| {
            let budget = Budget::new(&task, &stop, &|_| {});
            check(&mut Worker::new(&position, position.side(), Threats::All, Meter::new(&budget), 1 << 20))
                .unwrap_or(0)
        };
        crowds::crowds(7, &[9, 15]).take(positions).map(count).sum()
    }

    #[test]
    fn no_threat_is_left_out() {
        let threats = total(3000, |worker| {
            let Attacks::Threats(points) = worker.attacks(GOAL)? else { return Ok(0) };
            let mut threats = 0;
            for point in worker.legal_points().collect::<Vec<_>>() {
                worker.play(point.into());
                let threatens = !matches!(worker.danger(GOAL)?, Danger::None);
                worker.undo();
                assert!(!threatens || points.contains(point), "{:?}: {point}", worker.position);
                threats += usize::from(threatens);
            }
            Ok(threats)
        });
        assert!(threats > 5000, "{threats}");
    }

    #[test]
    fn no_defence_is_left_out() {
        let chains = total(10_000, |worker| {
            worker.play(kagetsu_rules::Move::Pass);
            let Danger::Chain(chain) = worker.danger(GOAL)? else { return Ok(0) };
            let listed = worker.defences(&chain);
            for point in worker.legal_points().collect::<Vec<_>>() {
                // A stone may also make the chain win early, by a foul.
                let start = |fours| Chain { fours: chain.fours[..fours].to_vec(), ..chain };
                let beaten =
                    (1..=chain.fours.len()).any(|fours| start(fours).beats(&mut worker.board, point));
                assert!(beaten || listed.contains(point), "{:?}: {point} ", worker.position);
            }
            Ok(1)
        });
        assert!(chains > 1000, "{chains}");
    }
}
