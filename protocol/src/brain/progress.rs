//! What is shown of a search while it runs, and at its end.

use std::time::{Duration, Instant};

use kagetsu_engine::{Analysis, Line, Request, opening::Decision};
use kagetsu_rules::{Move, Point, Size};

use super::{
    inbox::SearchControl,
    output::Output,
    settings::{Settings, deadline},
};
use crate::wire::{Pair, Reply, SearchLine, pairs};

/// The least time between two reports. A manager that only logs them may not be reading at all.
const INTERVAL: Duration = Duration::from_millis(250);
const LIVE_INTERVAL: Duration = Duration::from_millis(50);
/// Keeps a line well under the 1000 bytes that every client takes.
const LONGEST_PV: usize = 60;
/// The lines that a report lists before the last one does, so that a log stays readable.
const LINES_IN_PASSING: usize = 8;
/// The bits of `show_detail`.
const MARKS: i64 = 1;
const WIN_RATES: i64 = 2;

/// The reports on one search.
pub struct Progress<'a> {
    output: &'a mut Output,
    control: &'a SearchControl,
    show_detail: i64,
    /// The board's size, if points are to be named as Yixin-Board draws them.
    yixin_names: Option<Size>,
    lines: usize,
    deadline: Option<Instant>,
    last: Instant,
}

impl<'a> Progress<'a> {
    pub fn new(
        output: &'a mut Output,
        control: &'a SearchControl,
        settings: &Settings,
        size: Size,
        request: &Request,
    ) -> Self {
        Progress {
            output,
            control,
            show_detail: settings.show_detail,
            yixin_names: settings.yixin.then_some(size),
            lines: request.lines,
            deadline: deadline(&request.limits).zip(request.started).map(|(time, started)| started + time),
            last: control.arrived,
        }
    }

    /// Reports a finished depth, unless the last report was a moment ago.
    pub fn depth(&mut self, analysis: &Analysis) {
        if self.last.elapsed() >= if self.show_detail == 0 { INTERVAL } else { LIVE_INTERVAL } {
            self.report(analysis, LINES_IN_PASSING);
            self.last = Instant::now();
        }
        if self.output.is_closed() {
            self.control.stop(false).stop();
            self.control.stop(true).stop();
        }
    }

    /// Reports the result.
    pub fn finish(mut self, analysis: &Analysis) {
        // Yixin-Board keeps the win rates after an undo, until it is told to redraw its database.
        if self.show_detail & WIN_RATES != 0
            && self.control.stop(false).is_stopped()
            && !self.must_be_silent()
        {
            self.output.message("DATABASE REFRESH");
            self.output.message("DATABASE DONE");
        }
        self.report(analysis, usize::MAX);
    }

    /// Reports an opening decision, with its score for the player who made it.
    pub fn decision(self, decision: &Decision) {
        if !self.must_be_silent() {
            let points: Vec<Move> = decision.action().points().iter().map(|&point| point.into()).collect();
            let line = SearchLine {
                depth: decision.depth,
                selective_depth: decision.depth,
                rank: 1,
                score: decision.best().score,
                nodes: Some(decision.nodes),
                time: Some(decision.time),
                pv: self.named(&points),
            };
            self.output.send(&Reply::Search(line));
        }
    }

    /// c-gomoku-cli forgives a move that is a little late, but not if another line comes first.
    fn must_be_silent(&self) -> bool {
        self.control.is_abandoned() || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    fn report(&mut self, analysis: &Analysis, listed: usize) {
        if self.must_be_silent() {
            return;
        }
        let lines = &analysis.lines[..analysis.lines.len().min(self.lines)];
        // After an undo the GUI would draw them on the position that it has gone back to.
        let show_detail = if self.control.stop(false).is_stopped() { 0 } else { self.show_detail };
        if show_detail & MARKS != 0 {
            self.marks(lines);
        }
        if show_detail & WIN_RATES != 0 {
            self.win_rates(lines, analysis.depth);
        }
        // The best comes last, because clients take the last message as the result.
        for (index, line) in lines.iter().enumerate().take(listed).rev() {
            self.output.send(&Reply::Search(SearchLine {
                depth: analysis.depth,
                selective_depth: analysis.selective_depth,
                rank: index + 1,
                score: line.score,
                nodes: Some(analysis.nodes),
                time: Some(analysis.time),
                pv: self.named(&line.pv),
            }));
        }
    }

    /// Yixin-Board's marks on the best move and on those that lose.
    fn marks(&mut self, lines: &[Line]) {
        let Some(best) = lines.first() else { return };
        let loses = |line: &&Line| line.score.mate().is_some_and(|plies| plies < 0);
        // The GUI uses a pair as an index without checking it, so a pass is never marked.
        for line in lines.iter().filter(loses).filter(|line| line.first() != Move::Pass) {
            self.output.message(format!("REALTIME LOSE {}", Pair(line.first())));
        }
        if best.first() != Move::Pass {
            self.output.message(format!("REALTIME BEST {}", Pair(best.first())));
        }
        let names: Vec<_> = self.named(&best.pv).iter().map(Move::to_string).collect();
        self.output.message(format!("REALTIME VAL {}", best.score.points()));
        self.output.message(format!("REALTIME PV {}", names.join(" ").to_ascii_uppercase()));
    }

    /// Yixin-Board's label on the first move of each line.
    fn win_rates(&mut self, lines: &[Line], depth: u32) {
        let lines: Vec<_> = lines.iter().filter(|line| line.first() != Move::Pass).collect();
        for (index, line) in lines.iter().enumerate() {
            let stones: Vec<Point> =
                line.pv.iter().map_while(|played| played.point()).take(LONGEST_PV).collect();
            let block = [
                format!("PV {index}"),
                format!("NUMPV {}", lines.len()),
                format!("DEPTH {depth}"),
                format!("EVAL {}", line.score),
                format!("WINRATE {:.4}", line.win_rate()),
                format!("BESTLINE {}", pairs(&stones)),
                "PV DONE".into(),
            ];
            block.into_iter().for_each(|text| self.output.send(&Reply::Detail(text)));
        }
    }

    /// The moves, turned so that their names are those on the client's screen. To
    /// Yixin-Board a pair is the row from the top and then the column.
    fn named(&self, moves: &[Move]) -> Vec<Move> {
        let turn = |played: Move| {
            let (point, size) = (played.point()?, self.yixin_names?);
            Point::new(point.row(), size.get() - 1 - point.col()).map(Move::Place)
        };
        moves.iter().take(LONGEST_PV).map(|&played| turn(played).unwrap_or(played)).collect()
    }
}
