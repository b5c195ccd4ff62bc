//! A game between the user and the engine, and what the user can type to go on with it.

use anyhow::{Context, Result, bail};
use kagetsu_records::{GameResult, Record};
use kagetsu_rules::{
    Color, Game, Move,
    opening::{Action, Player, Procedure, Step, Task},
};

/// All that `undo` restores.
#[derive(Clone)]
pub struct State {
    pub procedure: Procedure,
    pub game: Game,
    pub user: Player,
    pub resigned: bool,
}

impl State {
    /// The user's colour now; a swap changes it.
    pub fn color(&self) -> Color {
        self.procedure.color_of(self.user)
    }

    pub fn is_over(&self) -> bool {
        self.resigned || self.game.outcome().is_some()
    }

    pub fn is_engines_turn(&self) -> bool {
        let to_act =
            self.procedure.step().map_or(self.procedure.holder(self.game.side()), |step| step.player);
        !self.is_over() && to_act != self.user
    }

    /// Takes a step of the opening procedure.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        self.procedure.apply(action)?;
        self.game = self.procedure.game().clone();
        Ok(())
    }

    /// Makes the move or takes the step that the user typed. An error changes nothing.
    pub fn enter(&mut self, text: &str) -> Result<()> {
        if let Some(step) = self.procedure.step() {
            return self
                .apply(parse_action(step, text).with_context(|| format!("type {}", examples(step.task)))?);
        }
        let played: Move =
            text.parse().ok().with_context(|| format!("{text:?} is no point or command; try help"))?;
        // A foul would lose on the spot, and resign is there for whoever wants that.
        if let Some(point) = played.point().filter(|_| self.game.side() == Color::Black)
            && let Some(foul) = self.game.position().foul(point)
        {
            bail!("{point} is forbidden to Black ({foul})");
        }
        self.game.play(played).with_context(|| played.to_string())
    }

    pub fn record(&self, engine_name: &str) -> Record {
        let mut record = Record::from_game(&self.game);
        record.opening = (&self.procedure).into();
        let name = |color| if color == self.color() { "Player" } else { engine_name }.to_string();
        (record.info.black, record.info.white) = (name(Color::Black), name(Color::White));
        if self.resigned {
            record.info.result = Some(GameResult::new(Some(!self.color()), GameResult::RESIGNATION));
        }
        record
    }
}

/// Reads a step as people type one: a colour, a number or points, with or without the action's word.
fn parse_action(step: Step, text: &str) -> Option<Action> {
    if let (true, Ok(color)) = (step.task.allows_swap(), text.parse()) {
        return Some(step.take(color));
    }
    let word = match step.task {
        Task::Declare(_) => "declare",
        Task::Offer(_) | Task::SwapOrOffer(_) => "offer",
        Task::Keep => "keep",
        _ => "place",
    };
    let text = text.to_ascii_lowercase();
    let rest = text.strip_prefix(word).unwrap_or(&text).trim_start_matches([':', ' ']);
    let worded = (word != "place").then(|| format!("{word}:{rest}").parse().ok());
    worded.flatten().or_else(|| rest.parse().ok())
}

/// What to type for `task`.
pub fn examples(task: Task) -> &'static str {
    match task {
        Task::Place([_]) => "its point",
        Task::Keep => "one of the points marked ?",
        Task::Place(_) => "the points, such as h8 h9 i9, together or one at a time",
        Task::Declare(_) => "a number",
        Task::Swap => "swap or stay, or the colour that you want",
        Task::SwapOrPlace => "swap, stay, or two points",
        Task::SwapOrOffer(_) => "swap, stay, or the points to offer",
        Task::Offer(_) => "all the points on one line, such as g7 g9",
    }
}
