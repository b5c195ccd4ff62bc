//! Scripted engines.

use crate::Hall;

/// Five along the bottom row, and five along the top.
pub const BOTTOM: &[&str] = &["0,0", "1,0", "2,0", "3,0", "4,0"];
pub const TOP: &[&str] = &["0,14", "1,14", "2,14", "3,14", "4,14"];
/// Moves that make nothing.
pub const IDLE: &[&str] = &["0,7", "2,7", "4,7", "10,7", "12,7", "14,7"];

/// Two games from the empty board, with limits that a busy machine cannot reach.
pub const PAIR: &str = "--games 2 --opening-rule none --nodes 1 --each startup=60";

impl Hall {
    /// Writes an engine and returns the flag that enters it. In each game it gives `answers` in
    /// turn: one that starts with a digit, a minus or a capital is printed, and any other is run.
    pub fn engine(&self, name: &str, answers: &[&str]) -> String {
        self.engine_with(name, "", answers)
    }

    /// As `engine`, with `cases` for the first word of a line that come before the usual ones.
    pub fn engine_with(&self, name: &str, cases: &str, answers: &[&str]) -> String {
        let turn = |(index, answer): (usize, &&str)| {
            let is_text = answer.starts_with(|c: char| c == '-' || c.is_ascii_digit() || c.is_uppercase());
            format!("{index}) {};;\n", if is_text { format!("echo '{answer}'") } else { answer.to_string() })
        };
        let turns: String = answers.iter().enumerate().map(turn).collect();
        let script = format!(
            "echo >> {name}.starts
            while read -r word rest; do case $word in
                {cases}
                START) turn=0; games=$((games + 1)); echo OK;;
                BEGIN|TURN|DONE) case $turn in {turns} esac; turn=$((turn + 1));;
                END) exit;;
            esac; done"
        );
        self.write(&format!("{name}.sh"), &script);
        format!("--engine name={name} cmd=sh~{name}.sh")
    }

    /// Writes up to 30 different openings that are in the way of no script.
    pub fn write_openings(&self, name: &str, count: u8) {
        let opening = |index: u8| format!("{}4h{}\n", char::from(b'a' + index % 15), 11 + index / 15);
        self.write(name, &(0..count).map(opening).collect::<String>());
    }

    /// How many processes of an engine have been started.
    pub fn starts(&self, name: &str) -> usize {
        self.read(&format!("{name}.starts")).len()
    }
}
