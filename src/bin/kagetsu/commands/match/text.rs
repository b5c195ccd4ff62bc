//! The report for people.

use std::collections::BTreeSet;

use kagetsu_arena::{
    Checkup, EloModel, Encounter, Estimate, Pentanomial, Reason, Results, Sprt, Tally, Verdict, Wdl,
};
use kagetsu_rules::opening::Canonical;

use crate::output::{BAD, BOLD, GOOD};

pub fn summary(results: &Results) -> String {
    let Results { header, tally, .. } = results;
    let (games, planned, forfeits) = (tally.games(), header.total_games(), tally.forfeits());
    let is_decided = header.sprt.is_some_and(|test| test.verdict(&tally.encounters()[0].pairs).is_some());
    let of = if games < planned && !is_decided { format!(" of {planned}") } else { String::new() };
    let on_board = games - forfeits;
    let mut parts = vec![format!("{games}{of} games: {on_board} decided on the board, {forfeits} forfeited")];
    parts.extend(results.repeats_in_words());
    if games > 0 {
        parts.extend([standings(tally), cross_table(tally)]);
        let mut lines = vec![format!("Black: {}", share(tally.black()))];
        if header.plan.opening_rule().is_some() {
            lines.extend([format!("Starting player: {}", share(tally.starter())), canonical(tally)]);
        }
        parts.push(lines.join("\n"));
        let mut lines: Vec<_> = tally.encounters().iter().map(|pairs| encounter(tally, pairs)).collect();
        lines.extend(header.sprt.map(|test| sprt(test, &tally.encounters()[0].pairs)));
        parts.push(lines.join("\n"));
    }
    parts.join("\n\n")
}

pub fn checkup(checkup: &Checkup) -> String {
    let verdict = match &checkup.fault {
        Some(fault) => format!("{BAD}failed{BAD:#}: {fault}"),
        None => format!("{GOOD}ok{GOOD:#}"),
    };
    let notes: String = checkup.notes.iter().map(|note| format!("\n  note: {note}")).collect();
    format!("{}: {verdict}{notes}", checkup.name)
}

fn percent(games: Wdl) -> String {
    games.score().map_or("-".into(), |score| format!("{:.1}%", 100.0 * score))
}

fn share(games: Wdl) -> String {
    format!("{} ({games})", percent(games))
}

fn elo(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |estimate| estimate.to_string())
}

fn standings(tally: &Tally) -> String {
    let lines = tally.ranking();
    let head = ["Player", "Elo", "Games", "Points", "Score", "On the board", "By forfeit"].map(String::from);
    let rows = lines.iter().map(|line| {
        let (total, forfeits) = (line.total, line.forfeits);
        let on_board =
            Wdl { wins: total.wins - forfeits.wins, losses: total.losses - forfeits.losses, ..total };
        vec![
            tally.names()[line.player].clone(),
            elo(line.elo),
            total.games().to_string(),
            format!("{:.1}", total.points()),
            percent(total),
            on_board.to_string(),
            format!("+{} -{}", forfeits.wins, forfeits.losses),
        ]
    });
    table(head.into(), rows.collect(), 1)
}

/// Black's results against each opponent, with a column for each ending.
fn cross_table(tally: &Tally) -> String {
    let reasons: BTreeSet<Reason> =
        tally.cross_table().values().flat_map(|cell| cell.keys().copied()).collect();
    let head =
        ["Black", "White", "All"].map(String::from).into_iter().chain(reasons.iter().map(Reason::to_string));
    let rows = tally.cross_table().iter().map(|(players, endings)| {
        let names = players.iter().map(|&player| tally.names()[player].clone());
        let all: Wdl = endings.values().copied().sum();
        let cells = reasons.iter().map(|reason| endings.get(reason).map_or(String::new(), Wdl::to_string));
        names.chain([all.to_string()]).chain(cells).collect()
    });
    table(head.collect(), rows.collect(), 2)
}

fn canonical(tally: &Tally) -> String {
    let seen: Vec<String> = Canonical::all()
        .map(|opening| (opening, tally.canonical(&opening.code())))
        .filter(|&(_, count)| count > 0)
        .map(|(opening, count)| format!("{} {} {count}", opening.code(), opening.name()))
        .collect();
    let lines = seen.chunks(6).map(|line| format!("\n  {}", line.join(", ")));
    format!("Canonical openings seen: {}{}", seen.len(), lines.collect::<String>())
}

fn encounter(tally: &Tally, encounter: &Encounter) -> String {
    let [first, second] = encounter.players.map(|player| &tally.names()[player]);
    let figures = |pairs: Pentanomial| format!("Elo {}, pairs {pairs}", elo(pairs.elo()));
    let line = format!("{first} against {second}: {}", figures(encounter.pairs));
    let line = match encounter.repeated_pairs {
        0 => line,
        repeated => format!("{line} and {repeated} repeated"),
    };
    if encounter.clean_pairs == encounter.pairs {
        return line;
    }
    format!("{line}\n  without the pairs that hold a forfeit: {}", figures(encounter.clean_pairs))
}

fn sprt(test: Sprt, pairs: &Pentanomial) -> String {
    let ((lower, upper), llr) = (test.bounds(), test.llr(pairs));
    let model = if test.model == EloModel::Normalized { " normalized" } else { "" };
    let verdict = match test.verdict(pairs) {
        Some(Verdict::H0) => "H0 accepted",
        Some(Verdict::H1) => "H1 accepted",
        None => "undecided",
    };
    format!("SPRT [{}, {}]{model}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}", test.elo0, test.elo1)
}

/// Aligns the first `names` columns left and the others right.
fn table(head: Vec<String>, rows: Vec<Vec<String>>, names: usize) -> String {
    let width = |column: usize| rows.iter().chain([&head]).map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..head.len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column < names { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_string()
    };
    format!("{BOLD}{}{BOLD:#}\n{}", line(&head), rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}
