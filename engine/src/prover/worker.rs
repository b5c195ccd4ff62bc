//! One thread's solver and search, and how they do each job.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use kagetsu_rules::{
    Color, Move, Point, PointSet, Position, Threat,
    literal::Board,
    proof::{Proof, Referee},
};

use super::{
    hints::Hints,
    job::{Choice, Finding, Job, Listed, Work},
    params,
    wins::{Archive, Win},
};
use crate::{
    Analysis, Limits, Request, Stop,
    score::WIN_FLOOR,
    search::{self, Searcher},
    solver::{Budget, Leaf, Leaves, Order, Spent, Threats},
    threads::Threads,
    time::Timer,
};

/// What the threads have in common.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub attacker: Color,
    /// If the solver alone decides, the most moves that the attacker may make.
    pub exact: Option<u16>,
    pub budget: &'a Budget<'a>,
    pub archive: &'a dyn Archive,
    pub hints: &'a Mutex<Hints>,
}

pub(super) struct Worker<'a> {
    terms: Terms<'a>,
    leaves: Leaves<'a>,
    searcher: Searcher,
    table_bytes: usize,
    /// The nodes of the search and of the referee.
    nodes: AtomicU64,
}

impl<'a> Worker<'a> {
    pub fn new(terms: Terms<'a>, root: &'a Position, threats: Threats, bytes: usize) -> Worker<'a> {
        let table_bytes = if terms.exact.is_some() { 0 } else { bytes / 2 };
        let threats = if terms.exact.is_some() { threats } else { Threats::All };
        let leaves = Leaves::new(bytes - table_bytes, root, terms.attacker, threats, terms.budget);
        Worker { terms, leaves, searcher: Searcher::default(), table_bytes, nodes: 0.into() }
    }

    /// What `job` finds, and the nodes that it took.
    pub fn run(&mut self, job: &Job) -> Result<(Finding, u64), Spent> {
        let before = self.leaves.nodes();
        self.leaves.go_to(&job.line);
        let finding = match &job.work {
            Work::List => Ok(self
                .recall()
                .map_or_else(|| Finding::Listed(self.list()), |win| Finding::Won { win, zone: None })),
            Work::Solve { level, answers } => self.solve(job, *level, answers),
            Work::Search { level, exclude, favourite } => {
                Ok(Finding::Chosen(self.choose(*level, exclude, *favourite)))
            }
        };
        let nodes = self.leaves.nodes() - before + std::mem::take(self.nodes.get_mut());
        // Each job counts, so that a limit on nodes ends every solve.
        let goes_on = self.terms.budget.spend(1);
        match finding? {
            Finding::Chosen(_) if !goes_on => Err(Spent),
            finding => Ok((finding, nodes + 1)),
        }
    }

    fn recall(&self) -> Option<Win> {
        let position = self.leaves.position();
        let fits = |win: &Win| win.tree.defender_first == (position.side() != self.terms.attacker);
        self.terms.exact.is_none().then(|| self.terms.archive.recall(position).filter(fits))?
    }

    /// The defences: the pass, then the stones in the policy's order. Against a four only its block is one.
    fn list(&mut self) -> Vec<Listed> {
        let points = self.leaves.points();
        let position = self.leaves.position();
        let fives = position.points_at_least(self.terms.attacker, Threat::Five);
        let symmetries: Vec<_> = position.symmetries().collect();
        let mut seen = PointSet::EMPTY;
        let pass =
            fives.is_empty().then_some(Listed { played: Move::Pass, images: Vec::new(), is_four: false });
        let stones =
            points.into_iter().filter(|&point| fives.iter().all(|five| five == point)).filter_map(|point| {
                let mut images: PointSet =
                    symmetries.iter().map(|each| each.apply(point, position.size())).collect();
                (!seen.contains(point)).then(|| {
                    seen |= images;
                    images.remove(point);
                    let is_four = position.threat(point, position.side()) >= Threat::Four;
                    Listed { played: point.into(), images: images.iter().collect(), is_four }
                })
            });
        pass.into_iter().chain(stones).collect()
    }

    /// Puts a question to a referee of the position, or of the one `before` its last move.
    fn ask<T>(&self, before: bool, question: impl FnOnce(&Referee) -> T) -> T {
        let mut board = Board::of(self.leaves.position());
        if let Some(Move::Place(defence)) = self.leaves.position().last_move().filter(|_| before) {
            board.set(defence, None);
        }
        let (nodes, budget) = (&self.nodes, self.terms.budget);
        let go_on = |moves| {
            nodes.fetch_add(moves, Relaxed);
            budget.spend(moves)
        };
        let mut referee = Referee::new(board, self.terms.attacker);
        referee.go_on = &go_on;
        question(&referee)
    }

    fn solve(&mut self, job: &Job, level: u32, answers: &[(Move, Arc<Proof>)]) -> Result<Finding, Spent> {
        let defence = job.line.last().copied();
        let fits = |length: &u16| self.terms.exact.is_none_or(|most| *length <= most);
        for (owner, answer) in answers {
            let beats = |point| self.ask(true, |referee| referee.beats(answer, point));
            if let Some(length) = defence.and_then(Move::point).and_then(beats).filter(fits) {
                return Ok(Finding::Shared { owner: *owner, length });
            }
        }
        let hints = || self.terms.hints.lock().unwrap_or_else(PoisonError::into_inner);
        let cue = job.theme.zip(defence);
        if level == 0 {
            if let Some(win) = self.recall() {
                return Ok(self.won(win));
            }
            for tree in cue.map(|cue| hints().get(cue)).unwrap_or_default() {
                if let Ok(length) = self.ask(false, |referee| referee.check(&tree))
                    && self.can_play(&tree)
                {
                    return Ok(self.won(Win { threats: Threats::All, length, tree: Proof::clone(&tree) }));
                }
            }
        }
        let leaf = match self.terms.exact {
            Some(length) => self.leaves.decide(length, params::solve_nodes(level))?,
            None => self.leaves.attempt(params::solve_nodes(level), Order::Network)?,
        };
        Ok(match leaf {
            Leaf::Won(tree, length) => {
                cue.into_iter().for_each(|cue| hints().add(cue, Arc::new(tree.clone())));
                self.won(Win { threats: Threats::All, length, tree })
            }
            Leaf::Begins(point, _) => {
                let choice = Choice { point, score: WIN_FLOOR, reply: None, is_forced: self.is_forced() };
                Finding::Unsolved { finished: true, begins: Some(choice) }
            }
            Leaf::Failed => Finding::Unsolved { finished: true, begins: None },
            Leaf::Open => Finding::Unsolved { finished: false, begins: None },
        })
    }

    /// Whether the main line of a tree that wins here is a game here too. The referee passes over a
    /// defence that has become a foul, and over what follows an early five.
    fn can_play(&self, tree: &Proof) -> bool {
        let (mut board, mut side) = (Board::of(self.leaves.position()), self.terms.attacker);
        tree.main_line().all(|(step, played)| {
            let mover = side;
            side = !side;
            played.point().is_none_or(|point| {
                let is_foul = mover == Color::Black && board.foul(point).is_some();
                board.set(point, Some(mover));
                !is_foul && (!board.in_five(point) || tree.replies(step).next().is_none())
            })
        })
    }

    fn won(&self, mut win: Win) -> Finding {
        win.tree.omits_delays = true;
        let is_pass = self.leaves.position().last_move() == Some(Move::Pass) && win.tree.is_plain();
        Finding::Won { zone: is_pass.then(|| self.ask(true, |referee| referee.zone(&win.tree))), win }
    }

    fn is_forced(&self) -> bool {
        self.leaves.position().has_at_least(!self.terms.attacker, Threat::Five)
    }

    /// The search's move, or the `favourite` if that will do: its proof is likely to serve again.
    fn choose(&mut self, level: u32, exclude: &[Point], favourite: Option<Point>) -> Option<Choice> {
        let position = self.leaves.position();
        let images = |&point| position.symmetries().map(move |each| each.apply(point, position.size()));
        let mut request = Request::new(Limits::nodes(params::search_nodes(level)));
        (request.exclude, request.details, request.bounds) =
            (exclude.iter().flat_map(images).collect(), false, true);
        let favourite =
            favourite.filter(|&point| position.is_empty(point) && position.allows(position.side(), point));

        let best = self.search(&request).filter(|best| !request.exclude.contains(&best.point))?;
        let is_promising = |choice: &Choice| (params::promising(level)..WIN_FLOOR).contains(&choice.score);
        let Some(favourite) =
            favourite.filter(|&point| point != best.point && is_promising(&best) && exclude.is_empty())
        else {
            return Some(best);
        };
        request.only = vec![favourite];
        self.search(&request)
            .filter(|choice| choice.score >= params::promising(level).max(best.score - params::FAVOUR))
            .or(Some(best))
    }

    fn search(&mut self, request: &Request) -> Option<Choice> {
        let (nodes, budget, is_decided) = (&self.nodes, self.terms.budget, AtomicBool::new(false));
        let go_on = |count| {
            nodes.fetch_add(count, Relaxed);
            budget.spend(count) && !is_decided.load(Relaxed)
        };
        let (position, stop, timer) = (self.leaves.position(), &Stop::new(), Timer::after(None));
        let job = search::Job {
            position,
            request,
            stop,
            timer,
            spent_nodes: 0,
            is_won: false,
            consultation: None,
            go_on: &go_on,
        };
        let watch = &mut |so_far: Analysis| {
            is_decided.store(so_far.lines.first().is_some_and(|line| line.score.mate().is_some()), Relaxed);
        };
        let line =
            self.searcher.search(job, &Threads::ONE, self.table_bytes, watch).lines.into_iter().next()?;
        let (point, score) = (line.first().point()?, line.score.points());
        let choice = Choice { point, score, reply: line.pv.get(1).copied(), is_forced: self.is_forced() };
        // A search that has found no loss has not overlooked a five, but a proof must not rest on that.
        let fives = position.points_at_least(!position.side(), Threat::Five);
        let is_sound = position.allows(position.side(), point) && fives.iter().all(|five| five == point);
        (score > -WIN_FLOOR && is_sound).then_some(choice)
    }
}
