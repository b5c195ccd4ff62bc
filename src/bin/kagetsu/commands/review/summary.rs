//! A review for the terminal.

use anstyle::Style;
use kagetsu::review::{Fault, Review, ReviewedMove};

use crate::output::{BAD, BOLD, DIM, DOUBTFUL};

const MOVES_IN_A_ROW: usize = 5;

pub fn text(review: &Review, file: Option<&str>) -> String {
    let game = file.map_or("Game".into(), |file| format!("{file}, game"));
    let title = printable(&format!("{game} {}: {}", review.record.number(), review.title()));
    let mut lines = vec![
        format!("{BOLD}{title}{BOLD:#}\n{}", printable(&review.about())),
        format!("\n{DIM}Black's win rate after each move{DIM:#}"),
    ];
    let rows = review.moves.chunks(MOVES_IN_A_ROW);
    lines.extend(rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")));
    for reviewed in review.moves.iter().filter(|each| each.is_marked() || !each.steps.is_empty()) {
        let (style, remark) = (style(reviewed), reviewed.remark().replace('\n', "\n    "));
        lines.push(format!("\n{style}{}{style:#}  {remark}", reviewed.label()));
        lines.extend(reviewed.variations().iter().map(|variation| format!("    {variation}")));
    }
    lines.push(format!("\n{}\n", review.totals()));
    lines.join("\n")
}

fn cell(reviewed: &ReviewedMove) -> String {
    let (style, rate) = (style(reviewed), 100.0 * reviewed.black_score().win_rate());
    let indent = " ".repeat(3_usize.saturating_sub(reviewed.number.to_string().len()));
    format!("{style}{:<11}{rate:>3.0}%{style:#}", indent + &reviewed.label())
}

fn style(reviewed: &ReviewedMove) -> Style {
    match reviewed.worst_fault() {
        Some(Fault::Blunder | Fault::Mistake) => BAD,
        _ if reviewed.is_marked() => DOUBTFUL,
        _ => Style::new(),
    }
}

/// A file's text must not send commands to the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
