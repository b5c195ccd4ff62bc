//! What each command does to the session.

use std::ops::ControlFlow;

use kagetsu_engine::opening::BalanceStones;
use kagetsu_rules::{Color, PointSet, Size};

use super::{
    inbox::{QueuedCommand, SearchControl},
    refusal::Refusal,
    resources::{max_hash, max_threads},
    session::Session,
    stones::StoneList,
};
use crate::wire::{About, Command, Key, Reply, Stone, Store, WireError, Yixin};

impl Session {
    /// Carries out a command and ponders until the next. It breaks once nobody listens.
    pub fn obey(&mut self, queued: QueuedCommand) -> ControlFlow<()> {
        let done = match queued.command {
            Ok(command) => self.execute(command, &queued.control),
            Err(error) => self.unreadable(error),
        };
        if let Err(Refusal(why)) = done {
            self.output.send(&Reply::Error(why));
        }
        if self.output.is_closed() {
            return ControlFlow::Break(());
        }
        self.ponder(&queued.followed);
        ControlFlow::Continue(())
    }

    /// Carries out a command that nobody listens to any more, as far as it bears on the database.
    pub fn obey_unheard(&mut self, queued: QueuedCommand) {
        if let Ok(command @ (Command::Start(_) | Command::Info(..) | Command::Yixin(Yixin::Database(_)))) =
            queued.command
        {
            self.execute(command, &queued.control).ok();
        }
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

    fn execute(&mut self, command: Command, control: &SearchControl) -> Result<(), Refusal> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.size()?),
            Command::Begin if !self.board()?.is_new() => {
                return Err(Refusal("BEGIN needs an empty board: send RESTART first".into()));
            }
            Command::Begin => self.play(control)?,
            Command::Turn(played) => {
                self.edit(|board| board.play(played))?;
                self.play(control)?;
            }
            Command::Board(stones) => {
                self.set_up(&stones)?;
                self.play(control)?;
            }
            Command::Takeback(played) => {
                self.edit(|board| board.take_back(played))?;
                self.output.send(&Reply::Ok);
            }
            Command::Play(played) => {
                self.edit(|board| board.play(played))?;
                self.output.send(&Reply::Move(played));
            }
            Command::Info(Key::UseDatabase, value) => self.database.set_in_use(value > 0),
            Command::Info(Key::DatabaseReadonly, value) => self.database.set_read_only(value > 0),
            Command::Info(key, value) => {
                let warning = self.settings.set(key, value);
                self.warn(key, warning);
            }
            Command::About => self.output.send(&Reply::About(about())),
            Command::Swap2Board(stones) => self.swap2_board(&stones, control)?,
            Command::Opening(rule, steps) => self.opening(rule, steps, control)?,
            Command::Yixin(command) => self.execute_yixin(command, control)?,
            // The inbox has done all that these ask.
            Command::OtherInfo(..) | Command::Stop | Command::End => {}
        }
        Ok(())
    }

    fn execute_yixin(&mut self, command: Yixin, control: &SearchControl) -> Result<(), Refusal> {
        match command {
            Yixin::ShowInfo => {
                self.settings.yixin = true;
                self.output.message(format!("INFO MAX_THREAD_NUM {}", max_threads()));
                self.output.message(format!("INFO MAX_HASH_SIZE {}", (max_hash() / 1024).ilog2()));
            }
            Yixin::Board(stones) => self.set_up(&stones)?,
            Yixin::ShowForbid => self.show_forbidden()?,
            Yixin::Nbest(lines) => self.analyse(lines, control)?,
            Yixin::SearchDefend => self.analyse(usize::MAX, control)?,
            Yixin::BalanceOne(bias) => self.balance(BalanceStones::One, bias, control)?,
            Yixin::BalanceTwo(bias) => self.balance(BalanceStones::Two, bias, control)?,
            Yixin::Block(points) => points.into_iter().for_each(|point| self.blocked.insert(point)),
            Yixin::BlockUndo(points) => points.into_iter().for_each(|point| self.blocked.remove(point)),
            Yixin::BlockReset => self.blocked = PointSet::EMPTY,
            Yixin::HashClear => self.forget(),
            Yixin::ShowHashUsage => self.show_hash_size(),
            Yixin::Swap2Step(step) => self.yixin_swap2(step, control)?,
            Yixin::Soosorv(step) => self.yixin_soosorv(&step, control)?,
            Yixin::Database(command) => self.execute_database(command)?,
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
        self.set_board(StoneList::new(size));
        self.output.send(&Reply::Ok);
    }

    fn set_up(&mut self, stones: &[Stone]) -> Result<(), Refusal> {
        let (board, assumed) = StoneList::from_stones(self.size()?, stones)?;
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

    pub(super) fn not_stored(&mut self, store: Store) {
        if !self.told.contains(&store) {
            self.told.push(store);
            self.output.message(match store {
                Store::Database => "Kagetsu has no database in use: nothing is stored or loaded",
                Store::PositionLists => "Kagetsu has no lists of positions: nothing is stored or loaded",
                Store::Repairs => "Kagetsu has no repairs to make: each change is stored whole or not at all",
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
}

fn about() -> About {
    let fields =
        [("name", "Kagetsu"), ("version", env!("CARGO_PKG_VERSION")), ("author", "The Kagetsu developers")];
    About(fields.map(|(key, value)| (key.into(), value.into())).into()).with_every_opening_rule()
}
