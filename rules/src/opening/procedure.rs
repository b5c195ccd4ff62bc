//! The state machine that runs a rule's script.

use super::{Action, Breach, IllegalStep, OfferShape, OpeningRule, Player, Step, Task, Zone, rule::Stage};
use crate::{Color, Game, IllegalMove, Point, Rule, Size};

/// An opening procedure under way, or finished.
#[derive(Clone, Debug)]
pub struct Procedure {
    rule: OpeningRule,
    game: Game,
    black: Player,
    /// The stages to come, the present one first.
    stages: &'static [Stage],
    /// The stones of the present stage that are already down.
    placed: usize,
    history: Vec<(Step, Action)>,
}

impl Procedure {
    /// The start of `opening` on an empty board. It fails only if the rule asks for no offers or for
    /// more than the board has room for.
    pub fn new(opening: OpeningRule, rule: Rule, size: Size) -> Result<Procedure, IllegalStep> {
        if opening.offers().is_some_and(|count| !(1..=room_for_offers(size)).contains(&count)) {
            return Err(IllegalStep { rule: opening, breach: Breach::Board(size, room_for_offers(size)) });
        }
        Ok(Procedure {
            rule: opening,
            game: Game::new(rule, size),
            black: Player::First,
            stages: opening.script(),
            placed: 0,
            history: Vec::new(),
        })
    }

    /// The opening rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. Offers are not among them until one is kept.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who holds `color` now.
    pub fn holder(&self, color: Color) -> Player {
        if color == Color::Black { self.black } else { !self.black }
    }

    /// The colour that `player` holds now.
    pub fn color_of(&self, player: Player) -> Color {
        if player == self.black { Color::Black } else { Color::White }
    }

    /// Each step taken and its action. Stones that one step placed a few at a time are one action.
    pub fn history(&self) -> &[(Step, Action)] {
        &self.history
    }

    /// The number of fifth moves that a player has declared.
    pub fn declared(&self) -> Option<usize> {
        self.history.iter().find_map(|(_, action)| match action {
            Action::Declare(count) => Some(*count),
            _ => None,
        })
    }

    /// The fifth moves offered, the one kept included. It is empty until they are.
    pub fn offers(&self) -> &[Point] {
        let offer = self.history.iter().find(|(_, action)| matches!(action, Action::Offer(_)));
        offer.map_or(&[], |(_, action)| action.points())
    }

    /// Who acts next and what is allowed, or `None` once the procedure is over.
    pub fn step(&self) -> Option<Step> {
        let (color, task) = self.outlook().next()?;
        Some(Step { player: self.holder(color), color, task })
    }

    /// The present task and those that follow it, each with the colour whose holder will do it. After
    /// [`Task::SwapOrPlace`] they are those that follow the stones, and after [`Task::SwapOrOffer`]
    /// those that follow a swap or a stay. Offers not yet declared are given as the most allowed.
    pub fn outlook(&self) -> impl Iterator<Item = (Color, Task)> + '_ {
        let most = self.rule.offers().unwrap_or(room_for_offers(self.game.size()));
        self.stages.iter().enumerate().map(move |(ahead, stage)| match *stage {
            Stage::Place(color, zones) if ahead == 0 => (color, Task::Place(&zones[self.placed..])),
            Stage::Place(color, zones) => (color, Task::Place(zones)),
            Stage::Declare(color) => (color, Task::Declare(most)),
            Stage::Swap(color) => (color, Task::Swap),
            Stage::SwapOrPlace => (Color::White, Task::SwapOrPlace),
            Stage::SwapOrOffer => (Color::Black, Task::SwapOrOffer(most)),
            Stage::Offer => (Color::Black, Task::Offer(self.declared().unwrap_or(most))),
            Stage::Keep => (Color::White, Task::Keep),
        })
    }

    /// Takes the next step. An illegal one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), IllegalStep> {
        let step = self.check(&action).map_err(|breach| IllegalStep { rule: self.rule, breach })?;
        if let Action::Place(_) | Action::Keep(_) = action {
            for &point in action.points() {
                self.game.play(point.into()).expect("five stones on empty points end no game");
            }
        }
        if action == Action::Swap {
            self.black = !self.black;
        }
        let continued = self.placed > 0;
        (self.stages, self.placed) = match (step.task, &action) {
            (Task::Place(zones), Action::Place(stones)) if stones.len() < zones.len() => {
                (self.stages, self.placed + stones.len())
            }
            (Task::SwapOrPlace, Action::Swap | Action::Stay) => (&[][..], 0),
            (Task::SwapOrOffer(_), Action::Offer(_)) => (&[Stage::Keep][..], 0),
            _ => (&self.stages[1..], 0),
        };
        match self.history.last_mut() {
            Some((_, Action::Place(earlier))) if continued => earlier.extend(action.points()),
            _ => self.history.push((step, action)),
        }
        Ok(())
    }

    /// Places `stones` for a caller who knows the board but not the swaps: wherever a stone follows
    /// a chance to swap, the player stayed. `declared` is used when a declaration is reached, also
    /// just after the last stone. Steps taken before an illegal one stand.
    pub fn place_all(&mut self, mut stones: &[Point], declared: Option<usize>) -> Result<(), IllegalStep> {
        loop {
            let action = match (self.step().map(|step| step.task), declared, stones.len()) {
                (Some(Task::Declare(_)), Some(count), _) => Action::Declare(count),
                (_, _, 0) => return Ok(()),
                (Some(Task::Place(zones)), _, left) => {
                    Action::Place(stones[..left.min(zones.len())].to_vec())
                }
                (Some(Task::SwapOrPlace), _, 2..) => Action::Place(stones[..2].to_vec()),
                (Some(task), _, _) if task.allows_swap() => Action::Stay,
                _ => Action::Place(stones.to_vec()),
            };
            stones = &stones[action.points().len()..];
            self.apply(action)?;
        }
    }

    /// The step that `action` would take, if it is legal.
    fn check(&self, action: &Action) -> Result<Step, Breach> {
        let step = self.step().ok_or_else(|| Breach::Over(action.clone()))?;
        match (step.task, action) {
            (Task::Place(zones), Action::Place(stones)) if (1..=zones.len()).contains(&stones.len()) => {
                self.check_stones(stones, zones)?;
            }
            (Task::SwapOrPlace, Action::Place(stones)) if stones.len() == 2 => {
                self.check_stones(stones, &[Zone::Anywhere; 2])?;
            }
            (task, Action::Swap | Action::Stay) if task.allows_swap() => {}
            (Task::Declare(most), &Action::Declare(declared)) => {
                if !(1..=most).contains(&declared) {
                    return Err(Breach::Declared { declared, most });
                }
            }
            (Task::Offer(due) | Task::SwapOrOffer(due), Action::Offer(offers)) => {
                self.check_offers(offers, due)?;
            }
            (Task::Keep, &Action::Keep(point)) => {
                if !self.offers().contains(&point) {
                    return Err(Breach::NotOffered(point));
                }
            }
            _ => return Err(Breach::Task(step, action.clone())),
        }
        Ok(step)
    }

    fn check_empty(&self, point: Point) -> Result<(), Breach> {
        if !self.game.size().contains(point) {
            Err(Breach::Point(point, IllegalMove::OffBoard(self.game.size())))
        } else if !self.game.position().is_empty(point) {
            Err(Breach::Point(point, IllegalMove::Occupied))
        } else {
            Ok(())
        }
    }

    fn check_stones(&self, stones: &[Point], zones: &[Zone]) -> Result<(), Breach> {
        for (index, (&point, &zone)) in stones.iter().zip(zones).enumerate() {
            self.check_empty(point)?;
            if stones[..index].contains(&point) {
                return Err(Breach::Point(point, IllegalMove::Occupied));
            }
            if !zone.contains(point, self.game.size()) {
                return Err(Breach::Zone(self.game.moves().len() + index + 1, zone, point));
            }
        }
        Ok(())
    }

    fn check_offers(&self, offers: &[Point], due: usize) -> Result<(), Breach> {
        if offers.len() != due {
            return Err(Breach::OfferCount { offered: offers.len(), due });
        }
        let mut shapes = Vec::new();
        for &offer in offers {
            self.check_empty(offer)?;
            let shape = OfferShape::new(self.game.position(), offer);
            if let Some(twin) = shapes.iter().position(|earlier| *earlier == shape) {
                return Err(Breach::SameOffer(offers[twin], offer));
            }
            shapes.push(shape);
        }
        Ok(())
    }
}

/// How many distinct offers every four stones leave. At most four symmetries keep the two white
/// stones in place, so at most four points share a shape.
fn room_for_offers(size: Size) -> usize {
    (size.area() - 4) / 4
}
