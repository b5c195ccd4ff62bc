//! The state of a conversation.

use kagetsu_engine::Engine;
use kagetsu_rules::{Game, PointSet, Rule, Size};

use super::{
    database::Database, output::Output, refusal::Refusal, resources::Allocation, settings::Settings,
    stones::StoneList,
};
use crate::wire::{Key, Store};

/// What the engine was last made ready for.
#[derive(Default)]
pub struct Prepared {
    pub allocation: Option<Allocation>,
    /// The terms that the transposition table's scores hold under, or `None` if it is empty.
    pub terms: Option<Terms>,
}

/// The settings that change what a position is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Terms {
    pub rule: Rule,
    pub size: Size,
    pub allow_pass: bool,
    pub draw_after: Option<usize>,
}

/// Everything that the brain remembers.
pub struct Session {
    pub(super) output: Output,
    pub(super) settings: Settings,
    pub(super) engine: Engine,
    pub(super) prepared: Prepared,
    pub(super) database: Database,
    /// `None` until the first `START`.
    board: Option<StoneList>,
    /// Points that the user has blocked.
    pub(super) blocked: PointSet,
    /// Whether the board stands as the engine's own move left it, so that pondering makes sense.
    pub(super) awaits_opponent: bool,
    /// Warnings about `INFO`. It is never answered, so they wait for the next search.
    pub(super) warnings: Vec<(Key, String)>,
    /// Whether the user has been told how `INFO rule 2` is taken.
    pub(super) explained_rule_2: bool,
    /// What the user has already been told is not stored.
    pub(super) told: Vec<Store>,
}

impl Session {
    pub fn new(output: Output) -> Session {
        Session {
            output,
            settings: Settings::default(),
            engine: Engine::new(),
            prepared: Prepared::default(),
            database: Database::default(),
            board: None,
            blocked: PointSet::EMPTY,
            awaits_opponent: false,
            warnings: Vec::new(),
            explained_rule_2: false,
            told: Vec::new(),
        }
    }

    pub(super) fn board(&self) -> Result<&StoneList, Refusal> {
        self.board.as_ref().ok_or_else(|| Refusal("there is no board yet: send START first".into()))
    }

    pub(super) fn size(&self) -> Result<Size, Refusal> {
        Ok(self.board()?.size())
    }

    pub(super) fn game(&self) -> Result<Game, Refusal> {
        Ok(self.board()?.game(self.settings.rule))
    }

    pub(super) fn set_board(&mut self, board: StoneList) {
        (self.board, self.awaits_opponent) = (Some(board), false);
    }

    /// Changes the board, or leaves it as it was if `change` fails part of the way.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut StoneList) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut board = self.board()?.clone();
        change(&mut board)?;
        self.set_board(board);
        Ok(())
    }
}
