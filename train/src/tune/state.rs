//! Where a tuning run stands, as `NAME = VALUE` lines.

use std::fmt;

use anyhow::{Context, Result};

/// The line that counts the pairs played.
const PAIRS: &str = "pairs";
/// What parameters were called in earlier releases' files, and what they are called now.
const RENAMED: [(&str, &str); 3] =
    [("answer_bonus", "countermove_bonus"), ("sequel_bonus", "follow_up_bonus"), ("leaf_fours", "vcf_fours")];

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub pairs: u64,
    /// Each parameter's name and value.
    pub values: Vec<(&'static str, f64)>,
}

impl State {
    /// The place in `values` of the parameter called `name`.
    pub fn place(&self, name: &str) -> Result<usize> {
        let name = RENAMED.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new);
        let place = self.values.iter().position(|(known, _)| *known == name);
        place.with_context(|| format!("no parameter is called {name:?}"))
    }

    /// Takes the values that `text` gives, and keeps the others.
    pub fn read(&mut self, text: &str) -> Result<()> {
        (1..)
            .zip(text.trim_start_matches('\u{feff}').lines())
            .filter(|(_, line)| !line.trim().is_empty())
            .try_for_each(|(number, line)| self.assign(line).with_context(|| format!("line {number}")))
    }

    fn assign(&mut self, line: &str) -> Result<()> {
        let (name, value) = line.split_once('=').with_context(|| format!("{line:?} is not NAME = VALUE"))?;
        let (name, value) = (name.trim(), value.trim());
        if name == PAIRS {
            self.pairs = value.parse().ok().with_context(|| format!("{value:?} is no number of pairs"))?;
        } else {
            let (place, number) = (self.place(name)?, value.parse().ok());
            // A count of nodes starts far above the range of the scores and depths.
            let most = self.values[place].1.abs().max(i16::MAX.into());
            self.values[place].1 = number
                .filter(|number: &f64| number.abs() <= most)
                .with_context(|| format!("{value:?} is no number within {most} of 0"))?;
        }
        Ok(())
    }

    /// The values, moved by `sign` times `steps`.
    pub fn player(&self, steps: &[f64], sign: f64) -> Vec<i32> {
        self.values.iter().zip(steps).map(|((_, value), step)| (value + sign * step).round() as i32).collect()
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{PAIRS} = {}", self.pairs)?;
        self.values.iter().try_for_each(|(name, value)| writeln!(f, "{name} = {value:.2}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_is_found_by_its_former_name() {
        let mut state = State { pairs: 0, values: vec![("countermove_bonus", 0.0)] };
        state.read("answer_bonus = 80.5").unwrap();
        assert_eq!(state.values, [("countermove_bonus", 80.5)]);
    }

    fn read(text: &str) -> Result<String, String> {
        let mut state = State { pairs: 0, values: vec![("a", 1.0), ("b", 2.0)] };
        state.read(text).map(|()| state.to_string()).map_err(|fault| format!("{fault:#}"))
    }

    #[test]
    fn tuning_keeps_the_values_that_its_file_leaves_out_and_names_a_bad_line() {
        assert_eq!(read("\u{feff}pairs=7\r\n\r\n b = -3.5").unwrap(), "pairs = 7\na = 1.00\nb = -3.50\n");
        for (text, message) in [
            ("\na 1", "line 2: \"a 1\" is not NAME = VALUE"),
            ("c = 1", "line 1: no parameter is called \"c\""),
            ("a = NaN", "line 1: \"NaN\" is no number within 32767 of 0"),
            ("a = 1e9", "line 1: \"1e9\" is no number within 32767 of 0"),
            ("pairs = -1", "line 1: \"-1\" is no number of pairs"),
        ] {
            assert_eq!(read(text).unwrap_err(), message);
        }
    }
}
