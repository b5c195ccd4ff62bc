//! One solve of any kind: which runs of the solver and of a crew it takes, and how they share its limits.

use kagetsu_rules::{Color, Point, Position, Threat};

use super::{
    crew::{Crew, Outcome},
    params,
    wins::{Archive, Assembly, Memory, Missing, Win},
};
use crate::{
    Stop,
    solver::{Progress, Solution, Solver, Task, Threats, Verdict},
    threads::Threads,
    time::Timer,
};

/// The memory that a win takes if only its main line is kept.
const BYTES_PER_LINE: usize = 256;

pub(crate) struct Prover<'a> {
    pub(super) threads: &'a Threads,
    pub(super) bytes: usize,
    pub(super) task: &'a Task,
    pub(super) stop: &'a Stop,
    progress: &'a mut (dyn FnMut(&Progress) + Send),
    book: Option<&'a dyn Archive>,
    timer: Timer,
    /// The key of the position that was asked about.
    root: u64,
    pub(super) nodes: u64,
}

impl<'a> Prover<'a> {
    pub fn new(
        threads: &'a Threads,
        bytes: usize,
        task: &'a Task,
        book: Option<&'a dyn Archive>,
        stop: &'a Stop,
        progress: &'a mut (dyn FnMut(&Progress) + Send),
    ) -> Prover<'a> {
        Prover {
            threads,
            bytes,
            task,
            stop,
            progress,
            book,
            timer: Timer::after(task.time),
            root: 0,
            nodes: 0,
        }
    }

    pub fn solve(mut self, position: &Position) -> Solution {
        let task = *self.task;
        self.root = position.key();
        let attacker = task.attacker.unwrap_or(position.side());
        let is_open_ended = task.is_open_ended();
        let plain = Task { shortest: false, alternatives: false, ..task };
        let recalled = (!task.shortest || is_open_ended).then(|| self.recall(position, attacker)).flatten();
        let mut solution = match recalled {
            Some(solution) => solution,
            None if is_open_ended => self.by_any_moves(position, attacker, &plain),
            None if attacker != position.side() => self.by_crew(position, attacker, &plain),
            None => {
                let solution = self.by_solver(position, &task);
                return self.finish(solution);
            }
        };
        if solution.verdict == Verdict::Win && task.shortest {
            self.shorten(position, attacker, &mut solution);
        }
        if solution.verdict == Verdict::Win && task.alternatives {
            solution.alternatives = self.alternatives(position, attacker, &solution.line);
        }
        self.finish(solution)
    }

    fn finish(&self, solution: Solution) -> Solution {
        let proof = solution.proof.filter(|_| self.task.proof);
        Solution { proof, nodes: self.nodes, time: self.timer.elapsed(), ..solution }
    }

    /// Gives `win` to the book, unless that has one as short.
    fn keep(&self, position: &Position, win: &Win, nodes: u64) {
        if let Some(book) =
            self.book.filter(|book| book.recall(position).is_none_or(|old| win.length < old.length))
        {
            book.keep(position, win, nodes);
        }
    }

    /// `task` with what is left of the limits, and at most its own nodes.
    pub(super) fn share(&self, task: &Task) -> Task {
        let left = self.task.nodes.map(|nodes| nodes.saturating_sub(self.nodes));
        let time = self.task.time.map(|time| time.saturating_sub(self.timer.elapsed()));
        Task { nodes: left.into_iter().chain(task.nodes).min(), time, ..*task }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.stop.is_stopped()
            || self.timer.is_out()
            || self.task.nodes.is_some_and(|nodes| self.nodes >= nodes)
    }

    /// Reports a run's progress as that of the whole solve.
    fn reporter(&mut self, shows_defences: bool) -> impl FnMut(&Progress) + Send {
        let (nodes, timer, progress) = (self.nodes, self.timer, &mut *self.progress);
        move |so_far: &Progress| {
            let defences = so_far.defences.clone().filter(|_| shows_defences);
            progress(&Progress { nodes: nodes + so_far.nodes, time: timer.elapsed(), defences });
        }
    }

    fn by_solver(&mut self, position: &Position, task: &Task) -> Solution {
        let task = Task { proof: task.proof || self.book.is_some(), ..self.share(task) };
        let (solver, threads, stop) = (Solver::new(self.bytes), self.threads, self.stop);
        let solution = solver.solve_on(threads, position, &task, stop, &mut self.reporter(false));
        self.nodes += solution.nodes;
        if let (Some(plies), Some(tree), Some(_)) = (solution.plies, &solution.proof, self.book) {
            let win = Win { threats: task.threats, length: plies.div_ceil(2) as u16, tree: tree.clone() };
            self.keep(position, &win, solution.nodes);
        }
        solution
    }

    fn by_crew(&mut self, position: &Position, attacker: Color, task: &Task) -> Solution {
        self.by_crew_without(position, attacker, &[], task)
    }

    pub(super) fn by_crew_without(
        &mut self,
        position: &Position,
        attacker: Color,
        exclude: &[Point],
        task: &Task,
    ) -> Solution {
        let keeps_trees = task.proof || self.book.is_some();
        let memory = Memory::new(if keeps_trees { usize::MAX } else { self.bytes / 16 / BYTES_PER_LINE });
        let archive = self.book.unwrap_or(&memory);
        let crew = Crew { position, attacker, exclude, archive, keeps_trees, bytes: self.bytes };
        let (threads, stop, share) = (self.threads, self.stop, self.share(task));
        let is_asked =
            exclude.is_empty() && task.attacker == self.task.attacker && position.key() == self.root;
        let Outcome { win, defences, nodes } = crew.run(threads, &share, stop, &mut self.reporter(is_asked));
        self.nodes += nodes;
        let win = win
            .map(|win| Win { threats: task.threats, ..win })
            .inspect(|win| self.keep(position, win, nodes));
        win.and_then(|win| self.solution_of(archive, position, &win, task.proof)).unwrap_or_else(|| {
            let holds = defences.iter().flat_map(|all| &all.standing).any(|defence| defence.holds);
            let is_lost = position.side() != attacker && position.has_at_least(!attacker, Threat::Five);
            let verdict = if holds || is_lost { Verdict::None } else { Verdict::Unknown };
            Solution { verdict, defences, ..Solution::default() }
        })
    }

    /// The solution that `win` makes, with its `whole` tree or without. A part that has been deleted from
    /// a book is proved again, if the limits allow.
    fn solution_of(
        &mut self,
        archive: &dyn Archive,
        position: &Position,
        win: &Win,
        whole: bool,
    ) -> Option<Solution> {
        let tree = loop {
            let part = match Assembly::of(archive, position, &win.tree, !whole) {
                Ok(tree) => break tree,
                Err(Missing(part)) => part?,
            };
            self.by_crew(
                &part,
                !part.side(),
                &Task { attacker: Some(!part.side()), ..Task::new(Threats::Any) },
            );
            archive.recall(&part).filter(|win| win.tree.defender_first)?;
        };
        let line = tree.main_line().map(|(_, played)| played).collect();
        let solution = Solution::win(line, win.length, tree.defender_first);
        Some(Solution { proof: whole.then_some(tree), ..solution })
    }

    /// What the book has proved: a win of the kind asked for, or one of any kind for the other side.
    fn recall(&mut self, position: &Position, attacker: Color) -> Option<Solution> {
        let (book, task) = (self.book?, self.task);
        let win = book.recall(position)?;
        if win.tree.defender_first == (attacker == position.side()) {
            return Some(Solution { verdict: Verdict::None, ..Solution::default() });
        }
        let fits = win.threats <= task.threats && task.within.is_none_or(|within| win.length <= within);
        fits.then(|| self.solution_of(book, position, &win, task.proof))?
    }

    /// Only a win of the other side's, or a search of every move, shows that there is no win at all.
    /// Both get a short look before the crew, and the first gets whatever the crew leaves.
    fn by_any_moves(&mut self, position: &Position, attacker: Color, task: &Task) -> Solution {
        let nodes = task.nodes.map_or(params::FIRST_LOOK, |nodes| params::FIRST_LOOK.min(nodes / 8));
        let look = Task { nodes: Some(nodes), proof: task.proof && attacker == position.side(), ..*task };
        match self.by_solver(position, &look) {
            found if attacker == position.side() && found.verdict != Verdict::Unknown => return found,
            found if found.verdict == Verdict::Win => {
                return Solution { verdict: Verdict::None, ..Solution::default() };
            }
            _ => {}
        }
        let solution = self.by_crew(position, attacker, task);
        let opposite = Task { attacker: Some(!attacker), proof: false, ..*task };
        let is_given_up = solution.verdict == Verdict::Unknown && !self.is_spent();
        match is_given_up && self.by_crew(position, !attacker, &opposite).verdict == Verdict::Win {
            true => Solution { verdict: Verdict::None, ..Solution::default() },
            false => solution,
        }
    }

    /// Looks for a win in one move, then in two, and so on: each takes far longer than the one before.
    fn shorten(&mut self, position: &Position, attacker: Color, solution: &mut Solution) {
        let length = solution.plies.unwrap_or(0).div_ceil(2) as u16;
        for within in 1..=length {
            solution.shortest = within == length;
            let task = Task { within: Some(within), alternatives: false, ..*self.task };
            let found = match attacker == position.side() {
                true => self.by_solver(position, &task),
                false if solution.shortest => return,
                false => self.by_crew(position, attacker, &task),
            };
            match found.verdict {
                Verdict::Win => return *solution = Solution { shortest: true, ..found },
                Verdict::Unknown => return,
                Verdict::None => {}
            }
        }
    }
}
