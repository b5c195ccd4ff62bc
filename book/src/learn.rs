//! Storing what a search found.

use kagetsu_engine::{Analysis, Line, prover::Win};
use kagetsu_rules::{Move, Position};

use crate::{Batch, Contradiction, Entry, Error, Key, Outcome, Stones, Value, win};

/// The values that a search found, ready to be stored.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The position before `moves`.
    start: Stones,
    /// The way to the position searched.
    moves: Vec<Move>,
    /// Its value. Like those of `children`, it has its best move in the orientation of `start`.
    own: Option<Value>,
    /// Each move, with the value of the position after it.
    children: Vec<(Move, Value)>,
    /// The position's key, and the proof of its value.
    proof: Option<(Key, Vec<u8>)>,
}

impl Lesson {
    /// The lines of `analysis`, and `best` as the value of the position itself. A search that has
    /// finished no depth teaches nothing but the way there.
    pub fn new(position: &Position, analysis: &Analysis, best: Option<&Line>) -> Lesson {
        let (depth, share) = (analysis.depth, analysis.nodes / analysis.lines.len().max(1) as u64);
        let lines = analysis.lines.iter().filter(|_| depth > 0);
        let own =
            best.filter(|_| depth > 0).map(|line| (line, Value::searched(line.score, depth, analysis.nodes)));
        Lesson::of(position, own, lines.map(|line| (line, Value::searched(line.score, depth, share))))
    }

    /// The forced result of `line`, which the solver has proved. `is_whole` says that it is the result
    /// of the position too.
    pub fn proved(position: &Position, line: &Line, nodes: u64, is_whole: bool) -> Lesson {
        let seen = Value::searched(line.score, 0, nodes);
        let value =
            seen.outcome.map(|outcome| Value::proved(outcome, seen.mate().map(i32::unsigned_abs), nodes));
        let proved = value.map(|value| (line, value));
        Lesson::of(position, proved.filter(|_| is_whole), proved.into_iter())
    }

    /// A win with its proof.
    pub fn of_win(position: &Position, win: &Win, nodes: u64) -> Lesson {
        let (frame, plies) = (Stones::of(position).frame(), 2 * u32::from(win.length));
        let best = win.tree.main_line().next().and_then(|(_, played)| played.point());
        let mut lesson = Lesson::of(position, None, std::iter::empty());
        let value = match win.tree.defender_first {
            true => Value::proved(Outcome::Loss, Some(plies), nodes),
            false => Value::proved(Outcome::Win, Some(plies - 1), nodes),
        };
        let winner = best.filter(|_| !win.tree.defender_first && win.length > 1);
        lesson.children.extend(winner.map(|point| (point.into(), value.for_replier())));
        Lesson {
            own: Some(Value { best, ..value }),
            proof: Some((frame.key.clone(), win::encode(win, &frame))),
            ..lesson
        }
    }

    /// The proof that this has for the position under `key`.
    pub(crate) fn proof_of(&self, key: &Key) -> Option<&[u8]> {
        self.proof.as_ref().filter(|(own, _)| own == key).map(|(_, proof)| &proof[..])
    }

    fn of<'a>(
        position: &Position,
        own: Option<(&Line, Value)>,
        lines: impl Iterator<Item = (&'a Line, Value)>,
    ) -> Lesson {
        let moves: Vec<Move> = position.moves().collect();
        let mut start = Stones::of(position);
        for played in moves.iter().rev() {
            start.side = !start.side;
            played.point().into_iter().for_each(|point| start.colors[start.side.index()].remove(point));
        }
        let child = |(line, value): (&Line, Value)| {
            (
                line.first(),
                Value { best: line.pv.get(1).and_then(|reply| reply.point()), ..value.for_replier() },
            )
        };
        // What a pass is worth hangs on whether the move before it was one.
        let is_stone = |(line, _): &(&Line, Value)| line.first() != Move::Pass;
        let own = own.filter(is_stone).map(|(line, value)| Value { best: line.first().point(), ..value });
        Lesson { start, moves, own, children: lines.filter(is_stone).map(child).collect(), proof: None }
    }
}

impl Batch<'_> {
    /// Enters the way to a searched position, its value and those of its moves, and backs them up
    /// where the book has been grown.
    pub fn learn(&self, lesson: &Lesson) -> Result<Vec<Contradiction>, Error> {
        let stones = self.add_line(&lesson.start, &lesson.moves)?;
        let mut values = Vec::from_iter(lesson.own.map(|value| (stones, value)));
        for &(played, value) in &lesson.children {
            values.push((self.add_line(&stones, &[played])?, value));
        }
        let mut contradictions = Vec::new();
        for (stones, value) in &values {
            let frame = stones.frame();
            let best = value.best.map(|point| frame.representative(point));
            contradictions.extend(match lesson.proof_of(&frame.key) {
                Some(proof) => self.add_proof(&frame.key, Value { best, ..*value }, proof)?,
                None => self.merge(&frame.key, &Entry::of(Value { best, ..*value }))?,
            });
        }
        contradictions.extend(self.back_up(values.iter().map(|(stones, _)| stones.key()))?);
        Ok(contradictions)
    }
}
