//! The moves of a position: threats for the attacker, and for the defender all that may stop one.
//!
//! Leaving out an attack only loses a win, but leaving out a defence invents one. So a defence is
//! left out only if the threatened chain of fours is known to win after it.

use kagetsu_rules::{Color, Point, PointSet, Threat};

use super::{
    Threats,
    budget::Spent,
    chain::Chain,
    node::Node,
    table::Value,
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

impl Expansion {
    pub fn guided(mut self, guide: impl FnOnce(&mut Node)) -> Expansion {
        if let Expansion::Open(node) = &mut self {
            guide(node);
        }
        self
    }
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
    /// A chain of fours that is too long for the goal, so it stands for no defence.
    Slow,
}

impl Worker<'_> {
    pub fn expand(&mut self, goal: Goal) -> Result<Expansion, Spent> {
        let won = |length, best| Expansion::Settled(Value::Won { length, best });
        if self.attacking() {
            return Ok(match self.attacks(goal)? {
                Attacks::Five(point) => won(1, Some(point)),
                Attacks::Chain(chain) => won(chain.length(), None),
                Attacks::Threats(points) => Expansion::Open(self.attack_node(points)),
            });
        }
        Ok(match self.danger(goal)? {
            Danger::None => Expansion::NoThreat,
            Danger::Five => won(1, None),
            Danger::Four(block) => Expansion::Open(self.forced_node(block)),
            _ if self.defender_wins()? => Expansion::Settled(Value::Failed),
            Danger::Chain(chain) => Expansion::Open(self.defence_node(&chain, goal)?),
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

    /// A chain within `goal`, as if `attacker` were to move.
    fn chain(
        &mut self,
        attacker: Color,
        goal: Goal,
        openings: Option<&mut PointSet>,
    ) -> Result<Option<Chain>, Spent> {
        let query = Query {
            attacker,
            starts: self.four_points(attacker),
            forced: self.fives(!attacker).next(),
            fours: goal.length.saturating_sub(1),
            exhaustive: goal.exhaustive,
            openings,
        };
        self.vcf.find(&mut self.board, &mut self.meter, query)
    }

    /// Whether a chain exists that an exhaustive search within `goal` has missed for its length.
    fn has_long_chain(&mut self, goal: Goal, openings: Option<&mut PointSet>) -> Result<bool, Spent> {
        Ok(goal.exhaustive
            && goal.length != UNLIMITED
            && self.chain(self.attacker, Goal { length: UNLIMITED, ..goal }, openings)?.is_some())
    }

    fn defender_wins(&mut self) -> Result<bool, Spent> {
        Ok(self.chain(!self.attacker, Goal { length: UNLIMITED, exhaustive: false }, None)?.is_some())
    }

    pub fn attacks(&mut self, goal: Goal) -> Result<Attacks, Spent> {
        let (attacker, mut openings) = (self.attacker, PointSet::EMPTY);
        if let Some(five) = self.fives(attacker).next().filter(|_| goal.length > 0) {
            return Ok(Attacks::Five(five));
        } else if goal.length == 0 || self.position.count(!attacker, Threat::Five) > 1 {
            return Ok(Attacks::Threats(PointSet::EMPTY));
        }
        let goes_on = self.threats == Threats::All && goal.length >= SHORTEST_WITH_THREE;
        if let Some(chain) = self.chain(attacker, goal, goes_on.then_some(&mut openings))? {
            return Ok(Attacks::Chain(chain));
        }
        let mut points = if !goes_on {
            PointSet::EMPTY
        } else if let Some(block) = self.fives(!attacker).next() {
            PointSet::from_iter([block])
        } else if self.has_long_chain(goal, Some(&mut openings))? {
            self.position.empty_points()
        } else {
            self.builders(goal) | openings & self.position.empty_points()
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
            _ => match self.chain(attacker, goal, None)? {
                Some(chain) => Danger::Chain(chain),
                None if goal.length >= SHORTEST_WITH_THREE && self.has_long_chain(goal, None)? => {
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
