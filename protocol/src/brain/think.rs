//! Searches for a move: in a game, for an analyst, and on the opponent's time.

use std::{collections::HashSet, mem};

use kagetsu_engine::{Clock, Limits, Request, Stop};
use kagetsu_rules::{Game, Move, Point, Position, opening::OfferShape};

use super::{
    inbox::SearchControl,
    progress::Progress,
    refusal::Refusal,
    resources::Allocation,
    session::{Session, Terms},
    settings::{Purpose, is_endless},
};
use crate::wire::Reply;

impl Session {
    /// Answers a request for a move of the game.
    pub(super) fn play(&mut self, control: &SearchControl) -> Result<(), Refusal> {
        let game = self.game()?;
        let mut request = self.prepare(&game, Purpose::Move, control);
        if let Some(book) = self.database.for_search(&game, &mut self.output) {
            let marked = book.moves(game.position()).always;
            request.only = marked.iter().filter(|point| !request.exclude.contains(point)).collect();
        }
        self.play_within(&game, &request, control)
    }

    /// The same, for a request whose time is partly spent.
    pub(super) fn play_within(
        &mut self,
        game: &Game,
        request: &Request,
        control: &SearchControl,
    ) -> Result<(), Refusal> {
        self.search(game, request, control)?;
        self.settings.time.charge(control.arrived.elapsed());
        self.awaits_opponent = true;
        Ok(())
    }

    /// Shows the best `lines` moves, and answers with the best.
    pub(super) fn analyse(&mut self, lines: usize, control: &SearchControl) -> Result<(), Refusal> {
        let game = self.game()?;
        let mut request = self.prepare(&game, Purpose::Analysis, control);
        // The search of every defence marks each point, mirror images too.
        (request.lines, request.distinct) = (lines, lines < usize::MAX);
        if self.settings.distinct_fifths && game.position().stone_count() == 4 {
            request.exclude.extend(repeated_fifths(game.position(), &request.exclude));
        }
        self.search(&game, &request, control)
    }

    fn search(&mut self, game: &Game, request: &Request, control: &SearchControl) -> Result<(), Refusal> {
        self.engine.book = self.database.for_search(game, &mut self.output);
        let mut progress = Progress::new(&mut self.output, control, &self.settings, game.size(), request);
        let stop = control.stop(is_endless(&request.limits));
        let analysis = self
            .engine
            .search_with_book(game.position(), request, stop, &mut |so_far| progress.depth(so_far))
            .analysis;
        progress.finish(&analysis);
        self.answer(analysis.best.as_slice(), control)?;
        if self.engine.book.take().is_some() {
            self.database.flush(&mut self.output);
        }
        Ok(())
    }

    /// Prints the one line that a search owes, and plays its moves: Yixin-Board asks for the
    /// forbidden points afterwards without sending the board.
    pub(super) fn answer(&mut self, moves: &[Move], control: &SearchControl) -> Result<(), Refusal> {
        self.close_if_abandoned(control);
        self.edit(|board| moves.iter().try_for_each(|&played| board.play(played)))?;
        match *moves {
            [] => {
                self.output.send(&Reply::Error("the board is full".into()));
                // Yixin-Board waits for a move whatever else it is told, and takes this as the end.
                if self.settings.yixin {
                    self.output.send(&Reply::Move(Move::Pass));
                }
            }
            [played] => self.output.send(&Reply::Move(played)),
            _ => self.output.send(&Reply::Stones(moves.iter().filter_map(|played| played.point()).collect())),
        }
        Ok(())
    }

    pub(super) fn close_if_abandoned(&mut self, control: &SearchControl) {
        if control.is_abandoned() {
            self.output.close();
        }
    }

    /// Searches the opponent's position in silence, to fill the transposition table, until `followed` is set.
    pub(super) fn ponder(&mut self, followed: &Stop) {
        if !self.settings.pondering || !self.awaits_opponent || followed.is_stopped() {
            return;
        }
        let Some(game) = self.game().ok().filter(|game| game.outcome().is_none()) else { return };
        let mut request = self.settings.request(Purpose::Move, game.position());
        request.limits = Limits::default();
        // Scores found under new terms would be thrown away with the old ones, and deep ones would
        // undo a lowered strength.
        if self.prepared.terms == Some(self.terms(&game)) && request.strength == 100 {
            self.engine.search(game.position(), &request, followed, &mut |_| {});
        }
    }

    /// Empties the transposition table and all else that the engine has learnt.
    pub(super) fn forget(&mut self) {
        if self.prepared.terms.take().is_some() {
            self.engine.clear();
        }
    }

    pub(super) fn show_hash_size(&mut self) {
        let kib = Allocation::new(&self.settings).hash / 1024;
        self.output.message(format!("the hash table's size is {kib} KiB"));
    }

    /// Applies the settings to the engine, and returns the request that they make. This waits for
    /// a search because every client sends the rule and the memory limit after `START`.
    pub(super) fn prepare(&mut self, game: &Game, purpose: Purpose, control: &SearchControl) -> Request {
        self.close_if_abandoned(control);
        self.warnings.drain(..).for_each(|(_, warning)| self.output.message(warning));
        if self.settings.rule_is_2 && !self.settings.yixin && !mem::replace(&mut self.explained_rule_2, true)
        {
            self.output
                .message("rule 2 is taken as Renju, which is rule 4: continuous games are not supported");
        }
        let terms = Some(self.terms(game));
        if self.prepared.terms != terms {
            self.forget();
            self.prepared.terms = terms;
        }
        let mut request = self.settings.request(purpose, game.position());
        request.started = Some(control.arrived);
        request.exclude = self.blocked.iter().filter(|&point| game.position().is_empty(point)).collect();
        self.allocate(request.limits.clock);
        request
    }

    fn allocate(&mut self, clock: Option<Clock>) {
        let allocation = Allocation::new(&self.settings);
        let present = if self.prepared.allocation.is_some() { self.engine.hash_bytes() } else { 0 };
        self.engine.set_hash_bytes(allocation.affordable_hash(clock, present));
        if self.prepared.allocation.as_ref() != Some(&allocation) {
            allocation.warnings.iter().for_each(|warning| self.output.message(warning));
            self.engine.set_threads(allocation.threads);
            self.prepared.allocation = Some(allocation);
        }
    }

    fn terms(&self, game: &Game) -> Terms {
        let (allow_pass, draw_after) = (self.settings.allow_pass, self.settings.draw_after);
        Terms { rule: game.rule(), size: game.size(), allow_pass, draw_after }
    }
}

/// The fifth moves that would be the same offer as one nearer the centre that is not `blocked`.
fn repeated_fifths(position: &Position, blocked: &[Point]) -> Vec<Point> {
    let mut points: Vec<Point> =
        position.empty_points().iter().filter(|point| !blocked.contains(point)).collect();
    points.sort_by_key(|point| point.distance(position.size().centre()));
    let mut shapes = HashSet::new();
    points.retain(|&point| !shapes.insert(OfferShape::new(position, point)));
    points
}
