//! Boards drawn in text. They are ASCII, and say everything without their colours.

use std::{collections::HashMap, fmt};

use anstyle::{AnsiColor, Style};
use kagetsu::{Color, Move, Point, Position};

use crate::output::{BAD, BOLD, DIM};

const STONE_LETTERS: [char; 2] = ['X', 'O'];
const STONE_STYLES: [Style; 2] = [BOLD, AnsiColor::Cyan.on_default().bold()];

/// A board to print: `X` is Black, `O` is White, `*` is forbidden, and the last move is in brackets.
pub struct Diagram {
    position: Position,
    /// What stands on each point that is not a plain empty one.
    marks: HashMap<Point, (String, Style)>,
}

impl Diagram {
    /// The stones and Black's forbidden points.
    pub fn new(position: &Position) -> Diagram {
        let mut diagram = Diagram { position: position.clone(), marks: HashMap::new() };
        for (point, _) in position.forbidden_points() {
            diagram.label(point, "*", BAD);
        }
        for color in Color::ALL {
            position.stones(color).into_iter().for_each(|point| diagram.stone(point, color, ""));
        }
        if let Some((text, _)) =
            position.moves().last().and_then(|last| diagram.marks.get_mut(&last.point()?))
        {
            *text = format!("({text})");
        }
        diagram
    }

    /// Gives each stone that was played its move's number: `X1`, `O2`.
    pub fn numbered(mut self) -> Diagram {
        let moves = self.position.moves();
        let side = self.position.to_move();
        self.number(&moves, if moves.len().is_multiple_of(2) { side } else { !side });
        self
    }

    /// Adds moves yet to be played, numbered from 1.
    pub fn with_line(mut self, line: &[Move]) -> Diagram {
        self.number(line, self.position.to_move());
        self
    }

    /// Writes `text`, of a few characters, on `point`.
    pub fn label(&mut self, point: Point, text: impl Into<String>, style: Style) {
        self.marks.insert(point, (text.into(), style));
    }

    fn number(&mut self, moves: &[Move], first: Color) {
        for (index, (played, color)) in moves.iter().zip([first, !first].into_iter().cycle()).enumerate() {
            if let Move::Place(point) = *played {
                self.stone(point, color, index + 1);
            }
        }
    }

    fn stone(&mut self, point: Point, color: Color, number: impl fmt::Display) {
        self.label(point, format!("{}{number}", STONE_LETTERS[color as usize]), STONE_STYLES[color as usize]);
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        // Brackets part a mark from its neighbours as well as a space does.
        let room = |text: &str| text.len() + usize::from(!text.starts_with('('));
        let width = self.marks.values().map(|(text, _)| room(text)).fold(3, usize::max);
        let letters: String = ('a'..='z').take(size).map(|letter| format!("{letter:^width$}")).collect();
        writeln!(f, "   {DIM}{}{DIM:#}", letters.trim_end())?;
        for row in (0..size).rev() {
            write!(f, "{DIM}{:>2}{DIM:#} ", row + 1)?;
            for point in (0..size).filter_map(|col| Point::new(col, row)) {
                let (text, style) = self.marks.get(&point).map_or((".", DIM), |(text, style)| (text, *style));
                write!(f, "{style}{text:^width$}{style:#}")?;
            }
            writeln!(f, " {DIM}{}{DIM:#}", row + 1)?;
        }
        write!(f, "   {DIM}{}{DIM:#}", letters.trim_end())
    }
}

/// The rule in force, the opening's name, and who is to move or how the game ended.
fn heading(position: &Position) -> String {
    let state = match position.outcome() {
        Some(outcome) => outcome.to_string(),
        None => format!("{} ({}) to move", position.to_move(), STONE_LETTERS[position.to_move() as usize]),
    };
    let opening = position.opening().map(|opening| format!("; opening {opening}")).unwrap_or_default();
    format!(
        "{BOLD}Rule: {}, {size}x{size}{opening}; {state}{BOLD:#}",
        position.rule(),
        size = position.size()
    )
}

/// The key to a diagram's `*` marks, if it has any.
fn forbidden_key(position: &Position) -> Option<String> {
    let points: Vec<_> =
        position.forbidden_points().iter().map(|(point, foul)| format!("{point} {foul}")).collect();
    (!points.is_empty()).then(|| format!("Forbidden to Black ({BAD}*{BAD:#}): {}", points.join(", ")))
}

/// A diagram of `position`, under its heading and above its key.
pub fn captioned(position: &Position, diagram: &Diagram) -> String {
    let key = forbidden_key(position).map(|key| format!("\n{key}")).unwrap_or_default();
    format!("{}\n{diagram}{key}", heading(position))
}
