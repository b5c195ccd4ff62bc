//! Threads that take jobs from one tree until it is proved, given up, or the budget is spent.

use std::sync::{Condvar, Mutex, PoisonError};

use kagetsu_rules::{Color, Point, Position, Threat};

use super::{
    attack::Attack,
    context::Context,
    defence::Defence,
    hints::Hints,
    job::Job,
    root::Root,
    wins::{Archive, Win},
    worker::{Terms, Worker},
};
use crate::{
    Stop,
    solver::{Budget, Defences, Progress, Task, UNLIMITED},
    threads::Threads,
};

/// The jobs between two counts of the tree's memory.
const JOBS_PER_COUNT: u64 = 256;

/// One position to prove.
pub(super) struct Crew<'a> {
    pub position: &'a Position,
    pub attacker: Color,
    /// The first moves that the win must not begin with.
    pub exclude: &'a [Point],
    pub archive: &'a dyn Archive,
    pub keeps_trees: bool,
    pub bytes: usize,
}

/// How a crew's work ended.
#[derive(Default)]
pub(super) struct Outcome {
    pub win: Option<Win>,
    pub defences: Option<Defences>,
    pub nodes: u64,
}

struct State<'a> {
    root: Root,
    context: Context<'a>,
    win: Option<Win>,
    /// The jobs handed out, and those of them that are under way.
    jobs: u64,
    busy: usize,
    is_over: bool,
}

impl State<'_> {
    /// Work away from the other threads, or else any: theirs may make it needless.
    fn next_job(&mut self) -> Option<Job> {
        [true, false].into_iter().find_map(|keeps_apart| {
            self.context.keeps_apart = keeps_apart;
            self.root.next_job(&self.context)
        })
    }
}

impl Crew<'_> {
    pub fn run(
        &self,
        threads: &Threads,
        task: &Task,
        stop: &Stop,
        progress: &mut (dyn FnMut(&Progress) + Send),
    ) -> Outcome {
        let Crew { position, attacker, archive, keeps_trees, bytes, .. } = *self;
        let is_exact = !task.is_open_ended();
        let root = match self.exclude {
            _ if position.side() == attacker && self.exclude.is_empty() => Root::Attack(Attack::default()),
            exclude if position.side() == attacker => Root::Attack(Attack::without(exclude.to_vec())),
            _ if position.has_at_least(!attacker, Threat::Five) => return Outcome::default(),
            _ => Root::Defence(Defence::root()),
        };
        let context = Context {
            position: position.clone(),
            archive,
            is_exact,
            keeps_trees,
            has_room: true,
            keeps_apart: true,
        };
        let state = Mutex::new(State { root, context, win: None, jobs: 0, busy: 0, is_over: false });
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);

        let progress = Mutex::new(progress);
        let report = |so_far: &Progress| {
            // A thread that finds another reporting has nothing to add.
            let Ok(mut progress) = progress.try_lock() else { return };
            let defences = {
                let state = lock();
                state.root.defences(&state.context)
            };
            progress(&Progress { defences, ..*so_far });
        };
        let budget = Budget::new(task, stop, &report);
        let hints = Mutex::new(Hints::new(bytes / 8));
        let exact = is_exact.then_some(task.within.unwrap_or(UNLIMITED));
        let terms = Terms { attacker, exact, budget: &budget, archive, hints: &hints };

        let changed = Condvar::new();
        threads.broadcast(|_| {
            let mut worker = Worker::new(terms, position, task.threats, bytes / 2 / threads.count());
            let mut guard = lock();
            while !guard.is_over {
                let state = &mut *guard;
                let Some(job) = state.next_job() else {
                    state.is_over = state.busy == 0;
                    if !state.is_over {
                        guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
                    }
                    continue;
                };
                (state.jobs, state.busy) = (state.jobs + 1, state.busy + 1);
                drop(guard);
                let result = worker.run(&job);
                guard = lock();
                let state = &mut *guard;
                state.busy -= 1;
                match result {
                    Ok((finding, nodes)) if state.win.is_none() => {
                        state.win = state.root.learn(&mut state.context, &job.line, finding, nodes);
                        state.is_over |= state.win.is_some();
                    }
                    _ => state.is_over = true,
                }
                if state.jobs.is_multiple_of(JOBS_PER_COUNT) {
                    let fits = |forget| state.root.prune(forget) < bytes / 4;
                    state.context.has_room = [false, true].into_iter().any(fits);
                }
                changed.notify_all();
            }
            budget.close();
            changed.notify_all();
        });
        let mut state = lock();
        let defences = state.root.defences(&state.context).filter(|_| state.win.is_none());
        Outcome { win: state.win.take(), defences, nodes: budget.used() }
    }
}
