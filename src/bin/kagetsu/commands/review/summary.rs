//! A review for the terminal.

use anstyle::Style;
use kagetsu_engine::review::Fault;
use kagetsu_rules::Color;

use super::report::{Report, Turn};
use crate::output::{BAD, BOLD, DIM, DOUBTFUL};

const MOVES_IN_A_ROW: usize = 5;

pub fn text(report: &Report) -> String {
    let entry = report.entry;
    let [black, white] = Color::ALL.map(|color| entry.player(color));
    let title = printable(&format!("Game {}: {black} {} {white}", entry.number, entry.result()));
    let mut lines = vec![
        format!("{BOLD}{title}{BOLD:#}\n{}", printable(&entry.about())),
        format!("\n{DIM}Black's win rate after each move{DIM:#}"),
    ];
    let turns: Vec<Turn> = report.turns().collect();
    lines.extend(turns.chunks(MOVES_IN_A_ROW).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")));
    for turn in turns.iter().filter(|turn| turn.is_marked() || !turn.steps.is_empty()) {
        let style = style(turn);
        lines.push(format!("\n{style}{}{style:#}  {}", turn.name(), turn.remark().replace('\n', "\n    ")));
        lines.extend(turn.branches().iter().map(|branch| format!("    {}", branch.text())));
    }
    lines.push(format!("\n{}\n", report.totals()));
    lines.join("\n")
}

fn cell(turn: &Turn) -> String {
    let (style, rate) = (style(turn), 100.0 * turn.reviewed.black_score().win_rate());
    let indent = " ".repeat(3_usize.saturating_sub(turn.number.to_string().len()));
    format!("{style}{:<11}{rate:>3.0}%{style:#}", indent + &turn.name())
}

fn style(turn: &Turn) -> Style {
    match turn.reviewed.fault() {
        Some(Fault::Blunder | Fault::Mistake) => BAD,
        _ if turn.is_marked() => DOUBTFUL,
        _ => Style::new(),
    }
}

/// A file's text must not send commands to the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
