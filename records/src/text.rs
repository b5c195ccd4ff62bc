//! Lines and numbers as people and their editors leave them.

use std::borrow::Cow;

use crate::MAX_DEPTH;

/// `text` with LF for every line ending. It is changed in place, since a database is large.
pub(crate) fn unify_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_bytes();
    let (mut length, mut returns) = (0, 0);
    for at in 0..bytes.len() {
        let byte = bytes[at];
        if byte == b'\r' {
            returns += 1;
            continue;
        }
        // A file that went through two conversions has more than one CR before each LF.
        if returns > 0 && byte != b'\n' {
            bytes[length..length + returns].fill(b'\n');
            length += returns;
        }
        bytes[length] = byte;
        (length, returns) = (length + 1, 0);
    }
    bytes.truncate(length);
    String::from_utf8(bytes).expect("only ASCII bytes were taken out")
}

/// White space, and what editors leave that cannot be seen.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// The lines that are not blank, trimmed, with their numbers.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(|line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
}

/// `text` with the full-width letters, digits and signs of East Asian keyboards made ASCII.
pub(crate) fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let ascii = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2212}' => '-',
        _ if is_blank(c) => ' ',
        _ => c,
    };
    text.chars().map(ascii).collect()
}

/// `line` without a leading number such as `12.` or `12)`.
pub(crate) fn unnumbered(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = rest.strip_prefix(['.', ')', ':']).filter(|after| after.starts_with(is_blank));
    after.filter(|_| rest.len() < line.len()).map_or(line, str::trim_start)
}

/// The leading number that [`unnumbered`] takes off.
pub(crate) fn leading_number(line: &str) -> Option<usize> {
    line[..line.len() - unnumbered(line).len()].split(['.', ')', ':']).next()?.parse().ok()
}

/// The integers of a line that holds nothing else, however they are separated, quoted or numbered.
/// A gap where one is missing makes it no such line, since the others would shift into its place.
pub(crate) fn integers(line: &str) -> Option<Vec<i64>> {
    let line = narrow(line);
    let is_padding = |c: char| c.is_whitespace() || c == '"';
    let mut numbers = Vec::new();
    for field in
        unnumbered(&line).trim_end_matches(|c| is_padding(c) || c == ',' || c == ';').split([',', ';'])
    {
        let before = numbers.len();
        for word in field.split(is_padding).filter(|word| !word.is_empty()) {
            numbers.push(word.parse().ok()?);
            // Every reader refuses a line this long, so the rest need not be held.
            if numbers.len() == 2 * (MAX_DEPTH + 1) {
                return Some(numbers);
            }
        }
        if numbers.len() == before {
            return None;
        }
    }
    Some(numbers)
}

/// `text` on one line, for a format or a field that has no line breaks.
pub(crate) fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_control())
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
