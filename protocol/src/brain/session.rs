//! The state of a conversation, and what each command does to it.

use std::ops::ControlFlow;

use kagetsu_engine::{Engine, opening::BalanceStones};
use kagetsu_rules::{Color, Game, PointSet, Size};

use super::{
    board::Board,
    inbox::{Cue, Order},
    output::Output,
    resources::{max_hash, max_threads},
    settings::Settings,
    think::Prepared,
};
use crate::wire::{About, Command, Key, Reply, Stone, Store, WireError, Yixin};

/// Why a command was not carried out. It is printed as one `ERROR`.
#[derive(Debug)]
pub struct Refusal(pub String);

/// Everything that the brain remembers.
pub struct Session {
    pub(super) output: Output,
    pub(super) settings: Settings,
    pub(super) engine: Engine,
    pub(super) prepared: Prepared,
    /// `None` until the first `START`.
    board: Option<Board>,
    /// Points that the user has blocked.
    pub(super) blocked: PointSet,
    /// Whether the board stands as the engine's own move left it, so that pondering makes sense.
    pub(super) awaits_opponent: bool,
    /// Warnings about `INFO`. It is never answered, so they wait for the next search.
    pub(super) warnings: Vec<(Key, String)>,
    /// What the user has already been told is not stored.
    told: Vec<Store>,
}

impl Session {
    pub fn new(output: Output) -> Session {
        Session {
            output,
            settings: Settings::default(),
            engine: Engine::new(),
            prepared: Prepared::default(),
            board: None,
            blocked: PointSet::EMPTY,
            awaits_opponent: false,
            warnings: Vec::new(),
            told: Vec::new(),
        }
    }

    /// Carries out an order and ponders until the next. It breaks once nobody listens.
    pub fn obey(&mut self, order: Order) -> ControlFlow<()> {
        let done = match order.command {
            Ok(command) => self.execute(command, &order.cue),
            Err(error) => self.unreadable(error),
        };
        if let Err(Refusal(why)) = done {
            self.output.send(&Reply::Error(why));
        }
        if self.output.is_closed() {
            return ControlFlow::Break(());
        }
        self.ponder(&order.followed);
        ControlFlow::Continue(())
    }

    fn unreadable(&mut self, error: WireError) -> Result<(), Refusal> {
        match error {
            // The Yixin-Board of 2018 takes most lines that it does not expect for moves.
            WireError::Unknown(_) if self.settings.yixin => {}
            WireError::Unknown(_) => self.output.send(&Reply::Unknown(error.to_string())),
            WireError::InfoValue { key, .. } => self.warn(key, Some(error.to_string())),
            _ => return Err(Refusal(error.to_string())),
        }
        Ok(())
    }

    fn execute(&mut self, command: Command, cue: &Cue) -> Result<(), Refusal> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.size()?),
            Command::Begin if !self.board()?.is_new() => {
                return Err(Refusal("BEGIN needs an empty board: send RESTART first".into()));
            }
            Command::Begin => self.play(cue)?,
            Command::Turn(played) => {
                self.edit(|board| board.play(played))?;
                self.play(cue)?;
            }
            Command::Board(stones) => {
                self.set_up(&stones)?;
                self.play(cue)?;
            }
            Command::Takeback(played) => {
                self.edit(|board| board.take_back(played))?;
                self.output.send(&Reply::Ok);
            }
            Command::Play(played) => {
                self.edit(|board| board.play(played))?;
                self.output.send(&Reply::Move(played));
            }
            Command::Info(key, value) => {
                let warning = self.settings.set(key, value);
                self.warn(key, warning);
            }
            Command::About => self.output.send(&Reply::About(about())),
            Command::Swap2Board(stones) => self.swap2_board(&stones, cue)?,
            Command::Opening(rule, steps) => self.opening(rule, steps, cue)?,
            Command::Yixin(command) => self.execute_yixin(command, cue)?,
            // The inbox has done all that these ask.
            Command::OtherInfo(..) | Command::Stop | Command::End => {}
        }
        Ok(())
    }

    fn execute_yixin(&mut self, command: Yixin, cue: &Cue) -> Result<(), Refusal> {
        match command {
            Yixin::ShowInfo => {
                self.settings.yixin = true;
                self.output.message(format!("INFO MAX_THREAD_NUM {}", max_threads()));
                self.output.message(format!("INFO MAX_HASH_SIZE {}", (max_hash() / 1024).ilog2()));
            }
            Yixin::Board(stones) => self.set_up(&stones)?,
            Yixin::ShowForbid => self.show_forbidden()?,
            Yixin::Nbest(lines) => self.analyse(lines, cue)?,
            Yixin::SearchDefend => self.analyse(usize::MAX, cue)?,
            Yixin::BalanceOne(bias) => self.balance(BalanceStones::One, bias, cue)?,
            Yixin::BalanceTwo(bias) => self.balance(BalanceStones::Two, bias, cue)?,
            Yixin::Block(points) => points.into_iter().for_each(|point| self.blocked.insert(point)),
            Yixin::BlockUndo(points) => points.into_iter().for_each(|point| self.blocked.remove(point)),
            Yixin::BlockReset => self.blocked = PointSet::EMPTY,
            Yixin::HashClear => self.forget(),
            Yixin::ShowHashUsage => self.show_hash_size(),
            Yixin::Swap2Step(step) => self.yixin_swap2(step, cue)?,
            Yixin::Soosorv(step) => self.yixin_soosorv(&step, cue)?,
            Yixin::Unsupported(command) => command.store.into_iter().for_each(|store| self.not_stored(store)),
        }
        Ok(())
    }

    /// Yixin-Board sends `START` before nearly every request, so there it begins no new game.
    fn start(&mut self, size: Size) {
        if !self.settings.yixin {
            self.forget();
        }
        self.settings.time.new_game();
        self.set_board(Board::new(size));
        self.output.send(&Reply::Ok);
    }

    fn set_up(&mut self, stones: &[Stone]) -> Result<(), Refusal> {
        let (board, assumed) = Board::from_stones(self.size()?, stones)?;
        if let Some(color) = assumed {
            self.output
                .message(format!("the stones are not in playing order: assuming that {color} is to move"));
        }
        self.set_board(board);
        Ok(())
    }

    /// Yixin-Board does not let either side click on a listed point, so White's turn lists none.
    fn show_forbidden(&mut self) -> Result<(), Refusal> {
        let game = self.game()?;
        let points = game.position().forbidden_points().map(|(point, _)| point);
        self.output.send(&Reply::Forbid(points.filter(|_| game.side() == Color::Black).collect()));
        Ok(())
    }

    fn not_stored(&mut self, store: Store) {
        if !self.told.contains(&store) {
            self.told.push(store);
            self.output.message(match store {
                Store::Database => "Kagetsu has no database: nothing is stored or loaded",
                Store::BlockedPaths => "Kagetsu blocks single moves only: the path is not stored",
                Store::ForbiddenPoints => "Kagetsu finds forbidden points itself: the change is not stored",
                Store::HashFiles => "Kagetsu has no hash files: nothing is stored or loaded",
            });
        }
    }

    /// Replaces the warning about `key`.
    fn warn(&mut self, key: Key, warning: Option<String>) {
        self.warnings.retain(|&(earlier, _)| earlier != key);
        self.warnings.extend(warning.map(|warning| (key, warning)));
    }

    pub(super) fn board(&self) -> Result<&Board, Refusal> {
        self.board.as_ref().ok_or_else(|| Refusal("there is no board yet: send START first".into()))
    }

    pub(super) fn size(&self) -> Result<Size, Refusal> {
        Ok(self.board()?.size())
    }

    pub(super) fn game(&self) -> Result<Game, Refusal> {
        Ok(self.board()?.game(self.settings.rule))
    }

    pub(super) fn set_board(&mut self, board: Board) {
        (self.board, self.awaits_opponent) = (Some(board), false);
    }

    /// Changes the board, or leaves it as it was if `change` fails part of the way.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut Board) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut board = self.board()?.clone();
        change(&mut board)?;
        self.set_board(board);
        Ok(())
    }
}

fn about() -> About {
    let fields =
        [("name", "Kagetsu"), ("version", env!("CARGO_PKG_VERSION")), ("author", "The Kagetsu developers")];
    About(fields.map(|(key, value)| (key.into(), value.into())).into()).with_every_opening_rule()
}
