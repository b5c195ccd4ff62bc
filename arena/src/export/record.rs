//! A match's game as a game record, for SGF and PSQ.

use std::time::Duration;

use kagetsu_records::{GameResult, Info, NodeId, Record};
use kagetsu_rules::{Game, opening::Procedure, parse_moves};

use crate::{Error, GameRecord, Header, Plan, Reason};

/// The SGF property for the number of moves that were given as the opening, which no player chose.
const GIVEN_MOVES: &str = "KG";

impl GameRecord {
    pub(crate) fn replay(&self, plan: &Plan) -> Result<Game, Error> {
        let game = Game::parse(&self.moves, plan.rule, plan.size);
        game.map_err(|fault| Error::Damaged { game: self.game, fault: fault.to_string() })
    }

    /// The game with its event, players, result, times and opening procedure. Scores, a forfeit's cause
    /// and Kagetsu's part in another engine's opening become comments.
    pub fn to_record(&self, header: &Header) -> Result<Record, Error> {
        let plan = &header.plan;
        let damaged = |fault: String| Error::Damaged { game: self.game, fault };
        let game = self.replay(plan)?;
        let reason = match self.reason {
            Reason::Time => GameResult::TIME.into(),
            reason if reason.is_forfeit() => GameResult::FORFEIT.into(),
            reason => reason.to_string(),
        };
        let info = Info {
            black: self.black.clone(),
            white: self.white.clone(),
            title: format!("Game {}", self.game),
            event: header.title().into(),
            round: plan.round_of(self.game).to_string(),
            date: self.date().unwrap_or_default().into(),
            result: Some(GameResult::new(self.winner, reason)),
        };
        let mut record = Record { info, ..Record::from_game(&game) };

        if self.procedure.is_none() && !self.opening.is_empty() {
            let given = parse_moves(&self.opening).map_err(|fault| damaged(fault.to_string()))?;
            record.tree.add_property(NodeId::ROOT, GIVEN_MOVES, &given.len().to_string());
        }
        if let Some(taken) = &self.procedure {
            let procedure = Procedure::parse(&taken.steps, plan.rule, plan.size);
            record.opening = (&procedure.map_err(|fault| damaged(fault.to_string()))?).into();
            for name in &taken.assisted {
                record
                    .tree
                    .add_comment(NodeId::ROOT, &format!("Kagetsu made the opening decisions of {name}."));
            }
        }
        if let (Some(name), Some(detail)) = (self.offender(), &self.forfeit) {
            record.tree.add_comment(NodeId::ROOT, &format!("Forfeit ({}): {name} {detail}", self.reason));
        }
        let played = record.tree.main_line().skip(game.moves().len().saturating_sub(self.times_ms.len()));
        let notes: Vec<_> = played.zip(self.times_ms.iter().zip(&self.scores)).collect();
        for (node, (&time, score)) in notes {
            record.tree.set_time(node, Duration::from_millis(time));
            score.iter().for_each(|score| record.tree.add_comment(node, &format!("score {score}")));
        }
        Ok(record)
    }
}
