//! The solver beside plain searches and the proof checker.

mod cases;
mod crowds;
mod plain;
mod prover;

use std::{fs, path::Path};

use crowds::crowds;
use kagetsu_engine::{
    Engine, Stop,
    solver::{Solution, Task, Threats, Verdict},
};
use kagetsu_rules::{Color, Game, Move, Position, Rule, Setup, Size, literal::Board, proof::Referee};
use plain::{ANY_LENGTH, Plain};
use rand::{RngExt, SeedableRng, rngs::StdRng};

fn task(threats: Threats, nodes: u64) -> Task {
    let mut task = Task::new(threats);
    (task.nodes, task.proof) = (Some(nodes), true);
    task
}

/// Solves, and checks all that a win claims.
#[track_caller]
fn solve_with(engine: &mut Engine, position: &Position, task: &Task) -> Solution {
    let solution = engine.solve(position, task, &Stop::new(), &mut |_| {});
    if solution.verdict != Verdict::Win {
        assert!(solution.line.is_empty() && solution.proof.is_none(), "{position:?}");
        return solution;
    }
    let [black, white] = Color::ALL.map(|color| position.stones(color).iter().collect());
    let setup = Setup { black, white, side: position.side() };
    let mut game = Game::from_setup(position.rule(), position.size(), setup).unwrap();
    let attacker = task.attacker.unwrap_or(position.side());

    let proof = solution.proof.as_ref().expect("the task asks for a proof");
    assert_eq!(Referee::new(Board::of(position), attacker).check(proof).err(), None, "{position:?}");
    assert_eq!(
        proof.main_line().map(|(_, played)| played).collect::<Vec<_>>(),
        solution.line,
        "{position:?}"
    );
    assert!(solution.line.len() as u32 <= solution.plies.unwrap(), "{position:?}");
    solution.line.iter().for_each(|&played| game.play(played).unwrap());
    assert_eq!(game.outcome().unwrap().winner, Some(attacker), "{position:?}");
    solution
}

#[track_caller]
fn solve(position: &Position, task: &Task) -> Solution {
    solve_with(&mut Engine::new(), position, task)
}

/// Counts the wins and the failures that a test compared, and insists on enough of both.
#[derive(Debug, Default)]
struct Tally([usize; 2]);

impl Tally {
    #[track_caller]
    fn compare(&mut self, solution: &Solution, won: bool, position: &Position) {
        assert_eq!(solution.verdict, if won { Verdict::Win } else { Verdict::None }, "{position:?}");
        self.0[usize::from(won)] += 1;
    }

    #[track_caller]
    fn assert_each(&self, least: usize) {
        assert!(self.0.iter().all(|&count| count >= least), "{self:?}");
    }
}

#[test]
fn vcf_verdicts_equal_a_plain_search() {
    let mut tally = Tally::default();
    for position in crowds(1, &[5, 9, 15, 15, 22]).take(4000) {
        if let Ok(won) = Plain::new(&position, 20_000).wins(ANY_LENGTH, false) {
            tally.compare(&solve(&position, &task(Threats::Fours, u64::MAX)), won, &position);
        }
    }
    tally.assert_each(500);
}

#[test]
fn wins_within_a_number_of_stones_equal_a_plain_search() {
    let (mut tally, mut moves) = (Tally::default(), Tally::default());
    for (position, length) in crowds(8, &[6, 7]).take(400).zip([2, 3, 4, 4].into_iter().cycle()) {
        let (mut task, mut plain) = (task(Threats::Any, u64::MAX), Plain::new(&position, 300_000));
        (task.within, task.alternatives) = (Some(length), true);
        let Ok(won) = plain.wins_anyhow(length.into()) else { continue };
        let solution = solve(&position, &task);
        tally.compare(&solution, won, &position);
        assert!(solution.plies.is_none_or(|plies| plies < 2 * u32::from(length)), "{position:?}");
        // Every winning first move is listed.
        let Some(first) = solution.alternatives.first().filter(|first| first.index == 0) else { continue };
        for point in position.empty_points().iter().filter(|&point| solution.line[0] != point.into()) {
            let Ok(won) = plain.wins_anyhow_by(point, length.into()) else { break };
            let won = won && position.allows(position.side(), point);
            assert_eq!(first.wins.contains(&point), won, "{position:?}: {point}");
            moves.0[usize::from(won)] += 1;
        }
    }
    tally.assert_each(40);
    moves.assert_each(40);
}

#[test]
fn a_plain_search_finds_no_vct_where_the_solver_says_none() {
    let mut compared = 0;
    for position in crowds(2, &[7, 8]).take(600) {
        let solution = solve(&position, &task(Threats::All, 1000));
        if solution.verdict == Verdict::None
            && let Ok(won) = Plain::new(&position, 30_000).wins(ANY_LENGTH, true)
        {
            assert!(!won, "{position:?}");
            compared += usize::from(solution.nodes > 50);
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn vct_wins_on_large_boards_pass_the_check() {
    let solutions =
        crowds(3, &[15, 15, 20]).take(400).map(|position| solve(&position, &task(Threats::All, 2000)));
    let branching = |solution: &Solution| {
        solution.proof.as_ref().is_some_and(|proof| proof.move_count() > solution.line.len())
    };
    assert!(solutions.filter(branching).count() > 30);
}

#[test]
fn no_win_is_shorter_than_the_shortest() {
    for (threats, any) in [(Threats::Fours, false), (Threats::All, true)] {
        let mut task = task(threats, 20_000);
        task.shortest = true;
        let mut compared = 0;
        for position in crowds(4, &[8, 9]).take(300) {
            let solution = solve(&position, &task);
            let Some(plies) = solution.plies.filter(|_| solution.shortest) else { continue };
            let (mut plain, length) = (Plain::new(&position, 30_000), plies.div_ceil(2));
            if let (Ok(within), Ok(sooner)) = (plain.wins(length, any), plain.wins(length - 1, any)) {
                assert!(within && !sooner, "{position:?}: {plies} plies");
                // A line that ends in Black's foul stops one ply before the five.
                let finished = solution.nodes < 20_000;
                assert!(!finished || solution.line.len() as u32 | 1 == plies, "{position:?}: {solution:?}");
                compared += usize::from(length > 2);
            }
        }
        assert!(compared > 15, "{compared}");
    }
}

#[test]
fn alternatives_are_all_the_other_winning_moves() {
    for (threats, any) in [(Threats::Fours, false), (Threats::All, true)] {
        let mut task = task(threats, 20_000);
        task.alternatives = true;
        let mut tally = Tally::default();
        for root in crowds(5, &[7, 8]).take(120) {
            let solution = solve(&root, &task);
            for moves in &solution.alternatives {
                let mut position = root.clone();
                solution.line[..moves.index].iter().for_each(|&played| _ = position.play(played));
                let mut plain = Plain::new(&position, 20_000);
                let is_other = |point| {
                    solution.line[moves.index] != Move::Place(point) && !moves.unknown.contains(&point)
                };
                for point in position.empty_points().iter().filter(|&point| is_other(point)) {
                    let Ok(won) = plain.wins_by(point, ANY_LENGTH, any) else { break };
                    let won = won && position.allows(position.side(), point);
                    assert_eq!(moves.wins.contains(&point), won, "{position:?}: {point}");
                    tally.0[usize::from(won)] += 1;
                }
            }
        }
        tally.assert_each(20);
    }
}

/// The rows of a table of outside test data, which a checkout need not have beside it.
fn first_columns(name: &str) -> Vec<(Game, String)> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data").join(name))
        .expect("the test data is beside the checkout");
    let row = |row: &str| {
        let mut fields = row.split('\t');
        Some((Game::parse(fields.next()?, Rule::Renju, Size::RENJU).ok()?, fields.next()?.into()))
    };
    text.lines().skip(1).filter_map(row).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn the_search_of_all_threats_wins_every_published_vcf_with_twice_the_nodes() {
    for (game, _) in first_columns("puzzles.tsv").iter().filter(|(_, kind)| kind == "vcf") {
        let nodes = solve(game.position(), &task(Threats::Fours, u64::MAX)).nodes;
        let verdict = solve(game.position(), &task(Threats::All, 300_000.max(2 * nodes))).verdict;
        assert_eq!(verdict, Verdict::Win, "{game}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_published_vcf_is_won() {
    let puzzles = first_columns("puzzles.tsv");
    let verdicts: Vec<Verdict> = puzzles
        .iter()
        .filter(|(_, kind)| kind == "vcf")
        .map(|(game, _)| solve(game.position(), &task(Threats::Fours, u64::MAX)).verdict)
        .collect();
    assert!(!verdicts.is_empty() && verdicts.iter().all(|&verdict| verdict == Verdict::Win));
}

#[test]
#[ignore = "needs ../shared"]
fn positions_from_tournament_games_agree_with_a_plain_search() {
    let (count, vct_nodes) = (1000, 20_000);
    let games = first_columns("gomocup-games.tsv");
    let (mut random, mut tally, mut vct_wins) = (StdRng::seed_from_u64(6), Tally::default(), 0);
    for (game, _) in games.iter().filter(|(game, _)| !game.moves().is_empty()).cycle().take(count) {
        let mut position = game.position().clone();
        (0..random.random_range(1..=game.moves().len())).for_each(|_| _ = position.undo());
        let won = Plain::new(&position, u64::MAX).wins(ANY_LENGTH, false).unwrap();
        tally.compare(&solve(&position, &task(Threats::Fours, u64::MAX)), won, &position);
        let verdict = solve(&position, &task(Threats::All, vct_nodes)).verdict;
        assert!(!won || verdict != Verdict::None, "{position:?}");
        vct_wins += usize::from(verdict == Verdict::Win);
    }
    println!("{tally:?} without and with a VCF; {vct_wins} VCT wins checked");
    tally.assert_each(count / 50);
}
