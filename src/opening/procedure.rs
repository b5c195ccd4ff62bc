//! An opening rule, and its procedure under way.

use std::{fmt, str::FromStr};

use kagetsu_rules::{self as rules, Setup, opening as inner};

use super::{Action, Player, Step};
use crate::{Color, Error, Point, Position, Rule, json, rule::board_size};

json::as_text!(OpeningRule);

/// A way to start a game. It is read from its name and prints as it: `rif`, `yamaguchi`,
/// `soosyrv-8`, `taraguchi-10`, `tarannikov`, `sakata`, `swap2`, `swap1`, or the default, `none`.
/// Soosyrv and Taraguchi take any number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct OpeningRule(pub(crate) inner::OpeningRule);

impl OpeningRule {
    /// Every rule, with the numbers in use today.
    pub fn all() -> impl Iterator<Item = OpeningRule> {
        inner::OpeningRule::ALL.into_iter().map(OpeningRule)
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<OpeningRule, Error> {
        text.parse().map(OpeningRule).map_err(Error::new)
    }
}

/// An opening procedure under way, or finished. It prints as the text that [`Procedure::parse`]
/// reads.
#[derive(Clone, Debug)]
pub struct Procedure(pub(crate) inner::Procedure);

impl Procedure {
    /// The start of `opening_rule` on an empty board of `size` by `size` points.
    pub fn new(opening_rule: OpeningRule, rule: Rule, size: usize) -> Result<Procedure, Error> {
        inner::Procedure::new(opening_rule.0, rule.inner(), board_size(size)?)
            .map(Procedure)
            .map_err(Error::new)
    }

    /// Reads an opening rule's name and the actions taken, such as `rif h8h9i9 swap g8`.
    pub fn parse(text: &str, rule: Rule, size: usize) -> Result<Procedure, Error> {
        inner::Procedure::parse(text, rule.inner(), board_size(size)?).map(Procedure).map_err(Error::new)
    }

    /// The opening rule.
    pub fn opening_rule(&self) -> OpeningRule {
        OpeningRule(self.0.rule())
    }

    /// The stones so far. Offers are not among them until one is kept.
    pub fn position(&self) -> Position {
        Position(self.0.game().clone())
    }

    /// Who acts next and what is allowed, or `None` once the procedure is over.
    pub fn step(&self) -> Option<Step> {
        self.0.step().map(Step::wrap)
    }

    /// Each step taken, and its action.
    pub fn history(&self) -> Vec<(Step, Action)> {
        self.0.history().iter().map(|(step, action)| (Step::wrap(*step), Action::wrap(action))).collect()
    }

    /// Who holds `color` now.
    pub fn holder(&self, color: Color) -> Player {
        Player::wrap(self.0.holder(color.inner()))
    }

    /// The fifth moves offered, the one kept included. It is empty until they are.
    pub fn offers(&self) -> Vec<Point> {
        Point::wrap_all(self.0.offers())
    }

    /// Takes the next step. An illegal one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Error> {
        self.0.apply(action.inner()).map_err(Error::new)
    }

    /// Takes the actions in `text`, such as `swap g8 declare:2`. A `stay` before stones or offers
    /// may be left out. Steps taken before an illegal one stand.
    pub fn follow(&mut self, text: &str) -> Result<(), Error> {
        self.0.follow(text).map_err(Error::new)
    }

    /// Places the stones of `position` that are not down yet, for a caller who knows the board but
    /// not the swaps: wherever a stone follows a chance to swap, the player stayed. `declared` is
    /// used if a declaration is reached. Steps taken before an illegal one stand.
    pub fn catch_up(&mut self, position: &Position, declared: Option<usize>) -> Result<(), Error> {
        let (game, own) = (&position.0, self.0.game());
        if *game.setup() != Setup::default() {
            return Err(Error::new("an opening rule needs a move list, not a set-up"));
        }
        let is_same_game = (game.rule(), game.size()) == (own.rule(), own.size());
        let rest = game.moves().strip_prefix(own.moves()).filter(|_| is_same_game);
        let rest = rest.ok_or_else(|| Error::new(format_args!("{position} does not go on from {self}")))?;
        let stones: Option<Vec<_>> = rest.iter().copied().map(rules::Move::point).collect();
        let stones = stones.ok_or_else(|| Error::new("no pass is allowed during an opening procedure"))?;
        self.0.place_all(&stones, declared).map_err(Error::new)
    }

    /// Checks that `count` is the number of fifth moves that the rule fixes, or that was declared.
    pub fn check_offers(&self, count: usize) -> Result<(), Error> {
        use inner::Task::{Declare, Offer, SwapOrOffer};
        let refuse = |words: String| Error::in_option("offers", words);
        let ahead = self.0.outlook().map(|(_, task)| task);
        let mut tasks = self.0.history().iter().map(|(step, _)| step.task).chain(ahead);
        let due = match tasks.find(|task| matches!(task, Declare(_) | Offer(_) | SwapOrOffer(_))) {
            Some(Offer(due) | SwapOrOffer(due)) => Some(due),
            Some(_) => self.0.declared(),
            None => {
                return Err(refuse(format!("does not apply: {} has no fifth-move offers", self.0.rule())));
            }
        };
        match due {
            Some(due) if due == count => Ok(()),
            Some(due) => Err(refuse(format!("is {count}, but the number of fifth moves here is {due}"))),
            None => Err(refuse("is too early: no number has been declared yet".into())),
        }
    }
}

impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
