//! An open position with the defender to move, which is won once every defence is beaten.

use std::{cmp::Reverse, sync::Arc};

use kagetsu_rules::{
    Move, Point, PointSet, Position,
    proof::{Proof, Shortcut},
};

use super::{
    attack::{Attack, Siblings},
    context::Context,
    job::{Choice, Finding, Job, Listed, Work},
    params,
    wins::Win,
};
use crate::{
    Score, normalisation,
    score::WIN,
    solver::{Defences, Standing, Threats},
};

/// A defence that is not beaten yet.
struct Open {
    listed: Listed,
    attack: Attack,
}

/// A defence with an answer of its own.
struct Beaten {
    played: Move,
    is_four: bool,
    images: Vec<Point>,
    /// The defences that lose to the same answer.
    also: Vec<Move>,
    length: u16,
    packed: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Defence {
    is_root: bool,
    is_listing: bool,
    /// The number of legal defences, once they are listed.
    count: Option<usize>,
    open: Vec<Open>,
    beaten: Vec<Beaten>,
    /// The answer to the pass, if it can be replayed.
    pass: Option<Arc<Proof>>,
    /// The latest other such answers, each with its number from 1 and its defence.
    answers: Vec<(usize, Move, Arc<Proof>)>,
    /// The move that last beat a defence which the solver could not.
    favourite: Option<Point>,
    /// What the search said of the move that led here.
    expected: (Option<Move>, i32),
    pub score: i32,
    /// The longest win so far.
    length: u16,
    work: u64,
}

impl Defence {
    pub fn root() -> Defence {
        Defence { is_root: true, ..Defence::default() }
    }

    pub fn after(choice: Choice) -> Defence {
        Defence { expected: (choice.reply, choice.score), score: choice.score, ..Defence::default() }
    }

    /// Where a defence stands in the queue for work. First come those that may refute the attack, then
    /// those not searched yet, then the one that is being proved. Of the rest the root takes the easiest,
    /// whose trees help with the others; below it the hardest come first, to show a wrong attack soon.
    fn urgency(&self, open: &Open) -> (u32, u32, i32) {
        let (Attack { solves, work, .. }, in_hand) = (&open.attack, open.attack.in_hand());
        let is_pass =
            open.listed.played == Move::Pass && !solves.is_finished && solves.level < params::SOLVES_OF_PASS;
        // At the root every defence is of interest, so none may starve the rest.
        let round = if self.is_root { (work / params::FIRST_ROUND + 1).ilog2() } else { 0 };
        match open.attack.score() {
            Some(score) if score < params::DOUBTFUL && !self.is_root => (round, 0, score),
            _ if is_pass && in_hand.is_none() => (round, 1, 0),
            None => (round, 1, solves.level.saturating_sub(1) as i32),
            Some(_) if in_hand.is_some() => (round, 2, 0),
            Some(score) => {
                (round, 3 + u32::from(open.listed.is_four), if self.is_root { -score } else { score })
            }
        }
    }

    pub fn next_job(&mut self, context: &Context, theme: Option<Point>) -> Option<Job> {
        if self.count.is_none() {
            let is_free = !std::mem::replace(&mut self.is_listing, true);
            return is_free.then_some(Job { line: Vec::new(), theme, work: Work::List });
        }
        // The answer to the pass will beat most of the other defences.
        let is_pass_under_way = |Open { listed, attack }: &Open| {
            listed.played == Move::Pass && attack.jobs > 0 && attack.in_hand().is_none()
        };
        if context.keeps_apart && self.open.iter().any(is_pass_under_way) {
            return None;
        }
        let mut queue: Vec<_> = self.open.iter().map(|open| self.urgency(open)).zip(0..).collect();
        queue.sort_unstable();
        // Threads under one defence find the same answers twice, so they part unless the attack is in doubt.
        if context.keeps_apart && queue.first().is_some_and(|&((_, rank, _), _)| rank > 0) {
            queue.sort_by_key(|&(_, at): &(_, usize)| self.open[at].attack.jobs > 0);
        }
        let siblings =
            Siblings { answers: &self.answers, pass: self.pass.as_ref(), favourite: self.favourite };
        queue.into_iter().find_map(|(_, at): (_, usize)| {
            let Open { listed, attack } = &mut self.open[at];
            let mut job = attack.next_job(context, theme, siblings)?;
            job.line.insert(0, listed.played);
            attack.jobs += 1;
            Some(job)
        })
    }

    /// Takes in a finding about the position after `line`, and returns the win if that completes it.
    pub fn learn(
        &mut self,
        context: &mut Context,
        line: &[Move],
        finding: Finding,
        nodes: u64,
    ) -> Option<Win> {
        self.work += nodes;
        match (line.split_first(), finding) {
            (None, Finding::Won { win, .. }) => return Some(win),
            (None, Finding::Listed(mut listed)) if self.count.is_none() => {
                self.count = Some(listed.iter().map(|listed| 1 + listed.images.len()).sum());
                listed.sort_by_key(|listed| Some(listed.played) != self.expected.0);
                self.open =
                    listed.into_iter().map(|listed| Open { listed, attack: Attack::default() }).collect();
            }
            (None, _) => return None,
            (Some((&first, rest)), finding) => {
                let at = self.open.iter().position(|open| open.listed.played == first)?;
                let attack = &mut self.open[at].attack;
                // The job may be for a position that was forgotten and has come up again.
                attack.jobs = attack.jobs.saturating_sub(1);
                context.position.play(first);
                let settled = attack.learn(context, rest, finding, nodes);
                context.position.undo();
                settled.into_iter().for_each(|settled| self.beat(context, at, settled));
            }
        }
        let scores = self.open.iter().map(|open| open.attack.score().unwrap_or(self.expected.1));
        self.score = scores.min().unwrap_or(WIN);
        self.open.is_empty().then(|| self.win(context))
    }

    fn beat(&mut self, context: &Context, at: usize, finding: Finding) {
        let Open { listed: Listed { played, images, is_four }, attack } = self.open.remove(at);
        match finding {
            Finding::Won { win: Win { length, mut tree, .. }, zone } => {
                self.length = self.length.max(length);
                let packed = match context.keeps_trees || !tree.is_plain() {
                    true => tree.pack(|point| point),
                    false => Proof::of_line(tree.main_line().map(|(_, played)| played)).pack(|point| point),
                };
                self.beaten.push(Beaten { played, is_four, images, also: Vec::new(), length, packed });
                tree.omits_delays = true;
                if !tree.is_plain() {
                    let first = tree.main_line().next().and_then(|(_, played)| played.point());
                    self.favourite = if is_four { self.favourite } else { first };
                } else if played == Move::Pass {
                    self.pass = Some(Arc::new(tree));
                    self.open.iter_mut().for_each(|open| open.attack.answers_seen = 0);
                    zone.into_iter().for_each(|zone| self.narrow(zone));
                } else if !is_four {
                    self.answers.push((self.beaten.len(), played, Arc::new(tree)));
                    self.answers.drain(..self.answers.len().saturating_sub(params::SHARED_ANSWERS));
                }
            }
            Finding::Shared { owner, length } if self.beaten.iter().any(|beaten| beaten.played == owner) => {
                self.length = self.length.max(length);
                let listed =
                    self.beaten.iter_mut().filter(|beaten| beaten.played == owner && owner != Move::Pass);
                listed.for_each(|beaten| beaten.also.push(played));
                // The answer need not be symmetric, so the images are still to be beaten.
                if let Some((&first, rest)) = images.split_first() {
                    let listed = Listed { played: first.into(), images: rest.to_vec(), is_four };
                    self.open.insert(at, Open { listed, attack: Attack::default() });
                }
            }
            // The finding is for a position that was forgotten and has come up again.
            _ => self.open.insert(at, Open { listed: Listed { played, images, is_four }, attack }),
        }
    }

    /// Drops the defences outside `zone`.
    fn narrow(&mut self, zone: PointSet) {
        self.open.retain_mut(|Open { listed, attack }| {
            listed.images.retain(|&image| zone.contains(image));
            if listed.played.point().is_some_and(|point| !zone.contains(point)) {
                let Some(image) = listed.images.pop() else { return false };
                (listed.played, *attack) = (image.into(), Attack::default());
            }
            true
        });
    }

    /// The win, once every defence is beaten.
    fn win(&mut self, context: &Context) -> Win {
        self.beaten
            .sort_by_key(|beaten| (beaten.played == Move::Pass, beaten.is_four, Reverse(beaten.length)));
        let mut tree = Proof::default();
        (tree.defender_first, tree.omits_delays) = (true, true);
        for beaten in self.beaten.iter().take(if context.keeps_trees { usize::MAX } else { 1 }) {
            let answer = Proof::unpack(&beaten.packed, context.position.size(), |point| point);
            let step = tree.add(Proof::ROOT, beaten.played);
            tree.graft(step, &answer.expect("it was packed here"));
            let also = beaten.also.iter().map(|&other| (other, Shortcut::SameAnswer));
            let images = beaten.images.iter().map(|&image| (image.into(), Shortcut::Transposes));
            for (played, shortcut) in also.chain(images).filter(|_| context.keeps_trees) {
                let step = tree.add(Proof::ROOT, played);
                tree.set_shortcut(step, Some(shortcut));
            }
        }
        let win = Win { threats: Threats::Any, length: self.length.max(1), tree };
        if !context.is_exact {
            context.archive.keep(&context.position, &win, self.work);
        }
        win
    }

    pub fn prune(&mut self, forget: bool) -> usize {
        let trees = self.answers.iter().map(|(.., tree)| tree).chain(&self.pass);
        let own = self.open.capacity() * size_of::<Open>()
            + self.beaten.capacity() * size_of::<Beaten>()
            + trees.map(|tree| tree.bytes()).sum::<usize>();
        own + self.open.iter_mut().map(|open| open.attack.prune(forget)).sum::<usize>()
    }

    pub fn standing(&self, after: Option<Point>, is_exact: bool, root: &Position) -> Option<Defences> {
        let standing = |Open { listed, attack }: &Open| Standing {
            played: listed.played,
            same_as: listed.images.clone(),
            score: attack.score().map(|score| Score(normalisation::points(-score, root))),
            holds: is_exact && attack.solves.is_finished,
        };
        let mut standing: Vec<Standing> = self.open.iter().map(standing).collect();
        standing.sort_by_key(|defence| Reverse((defence.holds, defence.score)));
        let open: usize = standing.iter().map(|defence| 1 + defence.same_as.len()).sum();
        Some(Defences { after, refuted: self.count? - open, standing })
    }
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Position, Rule, Size};

    use super::{super::wins::Memory, *};

    fn context(archive: &Memory, keeps_apart: bool) -> Context<'_> {
        let position = Position::new(Rule::Renju, Size::RENJU);
        Context { position, archive, is_exact: false, keeps_trees: false, has_room: true, keeps_apart }
    }

    fn root_with(defences: [Move; 2], context: &mut Context) -> Defence {
        let listed = defences.map(|played| Listed { played, images: Vec::new(), is_four: false });
        let mut defence = Defence::root();
        defence.learn(context, &[], Finding::Listed(listed.into()), 1);
        defence
    }

    /// The defences that two threads are sent to, one after the other, out of `defences`.
    fn two_jobs(defences: [Move; 2], keeps_apart: bool) -> [Option<Move>; 2] {
        let archive = Memory::new(1);
        let mut context = context(&archive, keeps_apart);
        let mut defence = root_with(defences, &mut context);
        [(); 2].map(|()| defence.next_job(&context, None).map(|job| job.line[0]))
    }

    #[test]
    fn standing_defences_have_normalised_scores_and_no_forced_result() {
        let [a, b, point] = [7, 8, 9].map(|at| Point::new(at, at).unwrap());
        let archive = Memory::new(1);
        let mut context = context(&archive, false);
        let mut defence = root_with([a.into(), b.into()], &mut context);
        let attack = Choice { point, score: 200, reply: None, is_forced: false };
        defence.learn(&mut context, &[a.into()], Finding::Chosen(Some(attack)), 1);
        defence.learn(&mut context, &[b.into()], Finding::Chosen(None), 1);
        let standing = defence.standing(None, false, &context.position).unwrap().standing;
        let scores: Vec<_> = standing.iter().map(|each| (each.played, each.score.unwrap().0)).collect();
        assert_eq!(scores, [(b.into(), kagetsu_eval::MAX_VALUE), (a.into(), -300)]);
    }

    #[test]
    fn a_second_thread_works_beside_the_pass_only_as_a_last_resort() {
        let [a, b] = [7, 8].map(|at| Move::Place(Point::new(at, at).unwrap()));
        assert_eq!(two_jobs([Move::Pass, a], true), [Some(Move::Pass), None]);
        assert_eq!(two_jobs([Move::Pass, a], false), [Some(Move::Pass), Some(a)]);
        assert_eq!(two_jobs([a, b], true), [Some(a), Some(b)]);
    }
}
