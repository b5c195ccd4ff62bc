//! The stones that bring a position nearest to level, or to another score.

use kagetsu_rules::{Move, PointSet, Position, opening::Zone};

use super::{
    plan::{Ply, sign},
    probe::{Probe, Spent},
    tree::{Path, Tree},
};
use crate::{Analysis, Engine, Line, Request, Score, Stop};

/// How many stones a balancing search places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BalanceStones {
    /// A move for the side to move.
    One = 1,
    /// That move and a reply to it.
    Two = 2,
}

/// Finds the stones after which the score of the side now to move is nearest to `bias`, calling
/// `progress` after each depth. Each line begins with its stones and has that side's score, and
/// the lines come nearest first.
///
/// No stone is a foul or makes five. If there is no other first stone, the answer is that of an
/// ordinary search; if no other second stone, a line may have just one move.
///
/// Of `request` it uses the limits, `started`, `lines`, `exclude`, `draw_after` and `seed`.
pub fn balance(
    engine: &mut Engine,
    position: &Position,
    stones: BalanceStones,
    bias: Score,
    request: &Request,
    stop: &Stop,
    progress: &mut (dyn FnMut(&Analysis) + Send),
) -> Analysis {
    let (side, wanted) = (position.side(), request.lines.max(1));
    let mut plies = vec![Ply::Stone(side, Zone::Anywhere); stones as usize];
    plies.push(Ply::Aim(!side, sign(side) * bias.points()));
    let mut tree = Tree::new(position, plies);
    tree.bar(request.exclude.iter().copied().collect::<PointSet>());

    let mut probe = Probe::new(engine, position, request, stop, false);
    let analyse = |tree: &Tree, probe: &Probe<'_>, depth| {
        let lines: Vec<_> =
            tree.paths().iter().take(wanted).map(|path| line(probe, position, path)).collect();
        let (best, selective_depth) = (lines.first().map(Line::first), depth + stones as u32);
        Analysis { best, lines, depth, selective_depth, nodes: probe.nodes, time: probe.elapsed() }
    };
    let depth = probe.deepen(false, |probe, depth| {
        tree.deepen(probe, depth, wanted)?;
        if probe.has_answer {
            let analysis = analyse(&tree, probe, depth);
            analysis.best.ok_or(Spent)?;
            progress(&analysis);
        }
        Ok(())
    });
    let analysis = analyse(&tree, &probe, depth);
    if analysis.best.is_some() { analysis } else { engine.search(position, request, stop, progress) }
}

/// The stones of `path` and the play expected after them.
fn line(probe: &Probe<'_>, root: &Position, path: &Path) -> Line {
    let mut position = root.clone();
    let mut pv: Vec<_> = path.stones().into_iter().map(Move::Place).collect();
    pv.iter().for_each(|&played| _ = position.play(played));
    let Some(after) = probe.line(&position) else {
        return Line::new(pv, Score::default());
    };
    // A five is further from the root than from the position searched.
    let further = after.score.mate().map_or(0, |plies| plies.signum() * pv.len() as i32);
    let score =
        Score::from_points(sign(root.side()) * sign(position.side()) * (after.score.points() - further));
    pv.extend(&after.pv);
    Line { draw_rate: after.draw_rate, ..Line::new(pv, score) }
}
