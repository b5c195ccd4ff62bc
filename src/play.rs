//! A game between a user and the engine.
//!
//! ```
//! use kagetsu::{
//!     Engine, Limits, Position, Stop,
//!     files::Record,
//!     play::{Game, PlayOptions, Turn},
//! };
//!
//! let mut options = PlayOptions::default();
//! (options.limits, options.strength) = (Limits::nodes(1000), 30);
//! let mut game = Game::new(&Record::from(&Position::default()), &options)?;
//! game.play(Turn::Move("h8".parse()?))?;
//!
//! let mut engine = Engine::new();
//! while game.reply(&mut engine, &Stop::new(), |_| {}).is_some() {}
//! assert_eq!(game.position().moves().len(), 2);
//! assert!(game.undo() && game.position().moves().is_empty());
//! # Ok::<(), kagetsu::Error>(())
//! ```

use std::{fmt, time::Duration};

use kagetsu_engine::{Clock, Request};
use kagetsu_records::GameResult;
use serde::{Deserialize, Serialize};

use crate::{
    Color, Engine, Error, Limits, Move, Position, Score, Stop,
    files::{PROCEDURE_STONES, Record},
    limits::{FULL_STRENGTH, check_strength},
    opening::{Action, Advice, OpeningRule, Player, Procedure, Step},
};

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// How a [`Game`] is played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayOptions {
    /// The engine's limits for each move or step. With none set, 2 seconds. A forced move is made
    /// at once.
    #[serde(flatten)]
    pub limits: Limits,
    /// The colour that the user holds at the start. The default is that of whoever is to act.
    pub color: Option<Color>,
    /// The opening rule, in place of the record's own.
    pub opening_rule: Option<OpeningRule>,
    /// Go on after this many of the record's moves. The default is all of its main line.
    pub after: Option<usize>,
    /// From 0, a beginner's match, to the default of 100. It does not weaken opening steps.
    pub strength: u8,
    /// Fixes the engine's random choices. Give each game another.
    pub seed: u64,
}

impl Default for PlayOptions {
    fn default() -> PlayOptions {
        PlayOptions {
            limits: Limits::default(),
            color: None,
            opening_rule: None,
            after: None,
            strength: FULL_STRENGTH,
            seed: 0,
        }
    }
}

/// What a player does when it is their turn. In JSON it is `{"move": "h8"}` or `{"action": "swap"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Turn {
    /// An ordinary move.
    Move(Move),
    /// A step of the opening procedure.
    Action(Action),
}

/// The move or the action as one word.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Turn::Move(played) => played.fmt(f),
            Turn::Action(action) => action.fmt(f),
        }
    }
}

/// The turn that the engine chooses, for itself or as a hint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The move or action.
    #[serde(flatten)]
    pub turn: Turn,
    /// The step that an action answers.
    pub step: Option<Step>,
    /// The score of the best turn, for the player who takes it.
    pub score: Score,
    /// The depth searched.
    pub depth: u32,
}

/// A game against the engine, with its opening procedure and what the user can take back.
#[derive(Clone, Debug)]
pub struct Game {
    request: Request,
    user: Player,
    state: State,
    /// The state before each of the user's turns.
    earlier: Vec<State>,
}

/// All that [`Game::undo`] restores.
#[derive(Clone, Debug)]
struct State {
    procedure: Procedure,
    position: Position,
    resigned: bool,
}

impl Game {
    /// A game that goes on from `start`, or from a step of its opening procedure if that is not
    /// over. It is an error if the stones break the opening rule.
    pub fn new(start: &Record, options: &PlayOptions) -> Result<Game, Error> {
        let state = State::new(start, options)?;
        let mut limits = options.limits.or(Limits::time(DEFAULT_TIME))?;
        // Under a clock the engine makes a forced move at once.
        limits.clock = limits.time.take().map(|time| {
            let mut clock = Clock::default();
            clock.turn = Some(time);
            clock
        });
        let mut request = Request::new(limits);
        (request.strength, request.seed) = (check_strength(options.strength)?, options.seed);
        request.allow_pass = true;
        let user = options.color.map_or(state.to_act(), |color| state.procedure.holder(color));
        Ok(Game { request, user, state, earlier: Vec::new() })
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.state.position
    }

    /// The opening procedure. While it has a step, turns are actions and not moves.
    pub fn procedure(&self) -> &Procedure {
        &self.state.procedure
    }

    /// The user's colour now. A swap changes it.
    pub fn color(&self) -> Color {
        if self.procedure().holder(Color::Black) == self.user { Color::Black } else { Color::White }
    }

    /// Whether the user has resigned.
    pub fn is_resigned(&self) -> bool {
        self.state.resigned
    }

    /// Whether the game has ended, on the board or by resignation.
    pub fn is_over(&self) -> bool {
        self.is_resigned() || self.position().outcome().is_some()
    }

    /// Whether the game goes on, and waits for [`Game::reply`].
    pub fn is_engines_turn(&self) -> bool {
        !self.is_over() && self.state.to_act() != self.user
    }

    /// Takes the user's turn. A forbidden point is refused, since it would lose on the spot. An
    /// error changes nothing.
    pub fn play(&mut self, turn: Turn) -> Result<(), Error> {
        self.check_users_turn()?;
        if let Turn::Move(Move::Place(point)) = turn
            && let Some(foul) = self.position().foul(point)
        {
            return Err(Error::new(format_args!("{point} is forbidden to Black ({foul})")));
        }
        let before = self.state.clone();
        self.state.take(turn)?;
        self.earlier.push(before);
        Ok(())
    }

    /// Takes a turn of either player, to restore a game from its turns.
    pub(crate) fn restore(&mut self, turn: Turn) -> Result<(), Error> {
        if self.is_engines_turn() { self.state.take(turn) } else { self.play(turn) }
    }

    /// Gives the game up in place of the user's turn.
    pub fn resign(&mut self) -> Result<(), Error> {
        self.check_users_turn()?;
        self.earlier.push(self.state.clone());
        self.state.resigned = true;
        Ok(())
    }

    /// Takes back the user's last turn and the engine's replies. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|state| self.state = state).is_some()
    }

    /// Lets the engine take one turn, if it is the engine's, calling `progress` after each depth.
    /// Under an opening rule it may have several in a row.
    pub fn reply(
        &mut self,
        engine: &mut Engine,
        stop: &Stop,
        progress: impl FnMut(&Choice) + Send,
    ) -> Option<Choice> {
        let choice = self.is_engines_turn().then(|| self.choose(engine, &self.request, stop, progress))?;
        self.state.take(choice.turn.clone()).expect("the engine's choice is legal");
        Some(choice)
    }

    /// What the engine would do in the user's place, at full strength. It is not played.
    pub fn hint(
        &self,
        engine: &mut Engine,
        stop: &Stop,
        progress: impl FnMut(&Choice) + Send,
    ) -> Result<Choice, Error> {
        self.check_users_turn()?;
        let mut request = self.request.clone();
        request.strength = FULL_STRENGTH;
        let choice = self.choose(engine, &request, stop, progress);
        // What a hint found would make a weakened engine stronger.
        engine.clear();
        Ok(choice)
    }

    /// The game so far, with its opening procedure, its players and its result.
    pub fn record(&self) -> Record {
        let mut record = kagetsu_records::Record::from_game(&self.position().0);
        record.opening = (&self.procedure().0).into();
        let engine = format!("Kagetsu (strength {})", self.request.strength);
        [record.info.black, record.info.white] =
            Color::ALL.map(|color| if color == self.color() { "Player".into() } else { engine.clone() });
        if self.is_resigned() {
            record.info.result = Some(GameResult::new(Some(!self.color().inner()), GameResult::RESIGNATION));
        }
        Record::wrap(record)
    }

    fn check_users_turn(&self) -> Result<(), Error> {
        match (self.is_over(), self.is_engines_turn()) {
            (true, _) => Err(Error::new("the game is over")),
            (_, true) => Err(Error::new("it is the engine's turn")),
            _ => Ok(()),
        }
    }

    fn choose(
        &self,
        engine: &mut Engine,
        request: &Request,
        stop: &Stop,
        mut progress: impl FnMut(&Choice) + Send,
    ) -> Choice {
        if self.procedure().step().is_some() {
            let choice = |advice: &Advice| Choice {
                turn: Turn::Action(advice.best.action.clone()),
                step: Some(advice.step),
                score: advice.best.score,
                depth: advice.best.depth,
            };
            let advice = engine.decide(self.procedure(), request, stop, |so_far| progress(&choice(so_far)));
            return choice(&advice.expect("a step is due"));
        }
        let choice = |analysis: &kagetsu_engine::Analysis| Choice {
            turn: Turn::Move(Move::wrap(analysis.best.expect("a game that goes on has a move"))),
            step: None,
            score: analysis.lines.first().map_or(Score::default(), |line| Score(line.score)),
            depth: analysis.depth,
        };
        let (engine, position) = (engine.fitted(&request.limits), self.position().0.position());
        let found = engine.search_with_book(position, request, stop, &mut |so_far| progress(&choice(so_far)));
        let (best, marked) = (choice(&found.analysis), found.always.map(|point| Move::wrap(point.into())));
        Choice { turn: marked.map_or(best.turn, Turn::Move), ..best }
    }
}

impl State {
    fn new(start: &Record, options: &PlayOptions) -> Result<State, Error> {
        let position = start.replay(options.after)?.position;
        let procedure = start.procedure(options.opening_rule, options.after);
        let is_past_opening = position.moves().len() >= PROCEDURE_STONES;
        let free = || Procedure::new(OpeningRule::default(), position.rule(), position.size());
        let procedure = match procedure {
            Ok(told) if told.step().is_none() || told.position().moves() == position.moves() => told,
            // Once its stones are down, a game can go on without the steps that led there.
            Ok(_) if is_past_opening => free()?,
            Err(_) if is_past_opening && options.opening_rule.is_none() => free()?,
            Ok(told) => {
                return Err(Error::new(format_args!(
                    "the number of fifth moves that was declared is not given: write it after {told}, as in declare:2"
                )));
            }
            Err(fault) => return Err(fault),
        };
        Ok(State { procedure, position, resigned: false })
    }

    fn to_act(&self) -> Player {
        self.procedure.step().map_or(self.procedure.holder(self.position.to_move()), |step| step.player)
    }

    fn take(&mut self, turn: Turn) -> Result<(), Error> {
        match (turn, self.procedure.step()) {
            (Turn::Move(played), None) => self.position.play(played),
            (Turn::Move(played), Some(step)) => {
                Err(Error::new(format_args!("{step}, so the move {played} is not allowed")))
            }
            (Turn::Action(action), _) => {
                self.procedure.apply(action)?;
                self.position = self.procedure.position();
                Ok(())
            }
        }
    }
}
