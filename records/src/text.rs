//! Bytes to text, in whatever encoding the author's machine used.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::context::Context;

/// Guessing is slow, and this much text outside ASCII settles it.
const SAMPLE_BYTES: usize = 32 << 10;

/// A character encoding, named as on the web: `utf-8`, `gbk`, `big5`, `shift_jis`, `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Encoding = Encoding(UTF_8);

    /// Whether ASCII text keeps its bytes, as a RenLib file needs.
    pub fn keeps_ascii(self) -> bool {
        self.0.is_ascii_compatible()
    }
}

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding::UTF_8
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name().to_ascii_lowercase())
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Encoding, String> {
        let lower = name.trim().to_ascii_lowercase();
        let label = match lower.as_str() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            label => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding).ok_or_else(|| {
            format!("{name:?} is not an encoding such as utf-8, gbk, big5, shift_jis or windows-1251")
        })
    }
}

/// The text of a file, with `\n` for every line ending, and its encoding.
pub(crate) fn decode<'a>(bytes: &'a [u8], context: &mut Context) -> (Cow<'a, str>, Encoding) {
    let (encoding, body) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (Encoding(encoding), &bytes[mark..]),
        None => {
            let known = context.options.encoding.or_else(|| unmarked_utf16(bytes));
            (known.unwrap_or_else(|| choose(bytes, declared(bytes), context)), bytes)
        }
    };
    let (text, damaged) = encoding.0.decode_without_bom_handling(body);
    if damaged {
        warn_of_damage(encoding, context);
    }
    (unify_line_ends(text), encoding)
}

pub(crate) fn warn_of_damage(encoding: Encoding, context: &mut Context) {
    context.warn_with(|| {
        format!(
            "some text is not valid {encoding} and shows as \u{fffd}; \
             `kagetsu convert --encoding NAME` chooses another encoding"
        )
    });
}

pub(crate) fn unify_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text;
    }
    let mut unified = String::with_capacity(text.len());
    for (index, line) in text.split('\n').enumerate() {
        // A file that went through two conversions has more than one CR before each LF.
        let line = if line.trim_start_matches('\r').is_empty() { "" } else { line.trim_end_matches('\r') };
        for (part_index, part) in line.split('\r').enumerate() {
            if index + part_index > 0 {
                unified.push('\n');
            }
            unified.push_str(part);
        }
    }
    Cow::Owned(unified)
}

/// The encoding of `bytes`: UTF-8 if they are nearly valid as that, else the one that the file
/// declares if they are valid in it, else a guess, with a warning.
pub(crate) fn choose(bytes: &[u8], declared: Option<Encoding>, context: &mut Context) -> Encoding {
    if str::from_utf8(bytes).is_ok() {
        return Encoding::UTF_8;
    }
    let sample = sample(bytes);
    let fits = |encoding: &Encoding| !encoding.0.decode_without_bom_handling(&sample).1;
    if is_nearly_utf8(&sample) {
        return Encoding::UTF_8;
    }
    declared.filter(fits).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, true);
        let guess = Encoding(detector.guess(None, Utf8Detection::Deny));
        context.warn_with(|| {
            format!(
                "the text is not UTF-8 and was read as {guess}, which is a guess; \
                 `kagetsu convert --encoding NAME` settles it"
            )
        });
        guess
    })
}

/// The first words that are not plain ASCII. No byte below `0` is ever part of a longer character.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    for word in bytes.split(|&byte| byte < b'0').filter(|word| !word.is_ascii()) {
        sample.extend(word.iter().take(SAMPLE_BYTES).chain(b" "));
        if sample.len() >= SAMPLE_BYTES {
            break;
        }
    }
    sample
}

/// Text in a double-byte encoding is rarely valid UTF-8 for more than a character or two.
fn is_nearly_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good >= 3 * bad
}

/// Game files are mostly ASCII, so in UTF-16 every other byte is mostly zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<Encoding> {
    let pairs = bytes[..bytes.len().min(4096)].chunks_exact(2);
    let zeros = |at: usize| pairs.clone().filter(|pair| pair[at] == 0 && pair[1 - at] != 0).count();
    let (high_first, low_first) = (zeros(0), zeros(1));
    let encoding = if high_first > low_first { UTF_16BE } else { UTF_16LE };
    (3 * high_first.max(low_first) > pairs.len()).then_some(Encoding(encoding))
}

/// The encoding in SGF's `CA` or an XML declaration. Latin-1 is SGF's default and programs write
/// it over any text, so it says nothing.
fn declared(bytes: &[u8]) -> Option<Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).to_ascii_lowercase();
    let (_, rest) = head.split_once("ca[").or_else(|| head.split_once("encoding="))?;
    let name = rest.trim_start_matches(['"', '\'']).split([']', '"', '\'']).next()?;
    name.parse().ok().filter(|encoding: &Encoding| encoding.keeps_ascii() && name != "iso-8859-1")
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

/// The integers of a line that holds nothing else, however they are separated or quoted.
pub(crate) fn integers(line: &str) -> Option<Vec<i64>> {
    let line = narrow(line);
    let fields = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let numbers: Option<Vec<i64>> =
        fields.filter(|field| !field.is_empty()).map(|field| field.parse().ok()).collect();
    numbers.filter(|numbers| !numbers.is_empty())
}

/// `text` on one line, for a format or a field that has no line breaks.
pub(crate) fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_control())
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
