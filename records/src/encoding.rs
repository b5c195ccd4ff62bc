//! Bytes to text, in whatever encoding the author's machine used.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1257,
};

use crate::{context::Context, sgf, text::unify_line_ends};

/// Guessing is slow, and this much text outside ASCII settles it.
const SAMPLE_BYTES: usize = 32 << 10;
/// With fewer different bytes outside ASCII than this, the detector is often wrong.
const SHORT_TEXT: usize = 12;
/// The Windows code pages of the countries where Renju is played.
const DOUBLE_BYTE: [Encoding; 4] = [Encoding(GBK), Encoding(BIG5), Encoding(SHIFT_JIS), Encoding(EUC_KR)];
const SINGLE_BYTE: [Encoding; 4] =
    [Encoding(WINDOWS_1252), Encoding(WINDOWS_1251), Encoding(WINDOWS_1250), Encoding(WINDOWS_1257)];

/// A character encoding, named as on the web: `utf-8`, `gbk`, `big5`, `shift_jis`, `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Encoding = Encoding(UTF_8);

    /// Whether ASCII text keeps its bytes, as a RenLib file needs.
    pub(crate) fn keeps_ascii(self) -> bool {
        self.0.is_ascii_compatible()
    }

    fn fits(self, bytes: &[u8]) -> bool {
        !self.0.decode_without_bom_handling(bytes).1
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

/// An encoding, and whether only the look of the text speaks for it.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub encoding: Encoding,
    is_guess: bool,
}

impl Choice {
    pub fn known(encoding: Encoding) -> Choice {
        Choice { encoding, is_guess: false }
    }

    /// UTF-8 if `bytes` are nearly valid as that, else the encoding that the file declares if they
    /// are nearly valid in it, else a guess.
    pub fn of(bytes: &[u8], declared: Option<Encoding>) -> Choice {
        if str::from_utf8(bytes).is_ok() {
            return Choice::known(Encoding::UTF_8);
        }
        let sample = sample(bytes);
        if is_nearly_utf8(&sample) {
            return Choice::known(Encoding::UTF_8);
        }
        match declared.filter(|&encoding| valid_part(&sample, encoding).is_some()) {
            Some(encoding) => Choice::known(encoding),
            None => Choice { encoding: guess(&sample), is_guess: true },
        }
    }

    /// Tells the user of a guess, or of text that was not valid.
    pub fn report(self, is_damaged: bool, context: &mut Context) {
        let encoding = self.encoding;
        let doubt = match (self.is_guess, is_damaged) {
            (false, false) => return,
            (false, true) => format!("some text is not valid {encoding} and shows as \u{fffd}"),
            (true, false) => format!("the text is not UTF-8 and was read as {encoding}, which is a guess"),
            (true, true) => {
                format!("the text was read as {encoding}, which is a guess, and some is not valid in it")
            }
        };
        context.warn_with(|| format!("{doubt}; `kagetsu convert --encoding NAME` names the encoding"));
    }
}

/// The text of a file, with `\n` for every line ending, and its encoding.
pub(crate) fn decode<'a>(bytes: &'a [u8], context: &mut Context) -> (Cow<'a, str>, Encoding) {
    let (choice, body) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (Choice::known(Encoding(encoding)), &bytes[mark..]),
        None => {
            let known = context.options.encoding.or_else(|| unmarked_utf16(bytes));
            (known.map_or_else(|| Choice::of(bytes, declared(bytes)), Choice::known), bytes)
        }
    };
    let (choice, mended) = fit_brackets(body, choice);
    let (text, is_damaged) = match mended {
        Some(mended) => {
            let (text, is_damaged) = choice.encoding.0.decode_without_bom_handling(&mended);
            (Cow::Owned(text.into_owned()), is_damaged)
        }
        None => choice.encoding.0.decode_without_bom_handling(body),
    };
    choice.report(is_damaged, context);
    (unify_line_ends(text), choice.encoding)
}

/// A double-byte character may end in the byte of `\` or `]`, so in SGF a wrong guess about a name
/// would swallow moves. This takes the reading whose brackets match best, and returns new bytes if
/// the writer escaped such second bytes.
fn fit_brackets(bytes: &[u8], choice: Choice) -> (Choice, Option<Vec<u8>>) {
    let is_at_risk = |pair: &[u8]| !pair[0].is_ascii() && b"\\]".contains(&pair[1]);
    if choice.encoding == Encoding::UTF_8
        || !choice.encoding.keeps_ascii()
        || !bytes.windows(2).any(is_at_risk)
    {
        return (choice, None);
    }
    let faults = |bytes: &[u8], encoding: Encoding| {
        sgf::bracket_faults(&encoding.0.decode_without_bom_handling(bytes).0)
    };
    let mut best = (faults(bytes, choice.encoding), choice.encoding, None);
    let others = DOUBLE_BYTE.into_iter().chain([SINGLE_BYTE[0]]).filter(|_| choice.is_guess);
    for encoding in [choice.encoding].into_iter().chain(others) {
        for mend in [false, true] {
            if best.0 == 0 {
                break;
            }
            let mended = mend.then(|| unescape_second_bytes(bytes, encoding));
            let bytes = mended.as_deref().unwrap_or(bytes);
            let count = faults(bytes, encoding);
            if count < best.0 && valid_part(&sample(bytes), encoding).is_some() {
                best = (count, encoding, mended);
            }
        }
    }
    (Choice { encoding: best.1, ..choice }, best.2)
}

fn unescape_second_bytes(mut bytes: &[u8], encoding: Encoding) -> Vec<u8> {
    let is_lead = |byte: u8| !byte.is_ascii() && !encoding.fits(&[byte]);
    let leads: Vec<bool> = (0..=u8::MAX).map(is_lead).collect();
    let mut mended = Vec::with_capacity(bytes.len());
    loop {
        bytes = match *bytes {
            [lead, b'\\', second @ (b'\\' | b']'), ref rest @ ..] | [lead, second, ref rest @ ..]
                if leads[usize::from(lead)] =>
            {
                mended.extend([lead, second]);
                rest
            }
            [byte, ref rest @ ..] => {
                mended.push(byte);
                rest
            }
            [] => return mended,
        };
    }
}

/// The words of `sample` that are valid in `encoding`, if most are. Real libraries have a few
/// characters that were cut in half.
fn valid_part(sample: &[u8], encoding: Encoding) -> Option<Vec<u8>> {
    let words = sample.split_inclusive(|&byte| byte == b' ');
    let valid: Vec<&[u8]> = words.clone().filter(|word| encoding.fits(word)).collect();
    (10 * valid.len() >= 9 * words.count()).then(|| valid.concat())
}

fn guess(sample: &[u8]) -> Encoding {
    let detect = |bytes: &[u8]| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Encoding(detector.guess(None, Utf8Detection::Deny))
    };
    // The detector rules an encoding out at its first invalid byte, so it is shown none.
    let is_confirmed = |&encoding: &Encoding| {
        valid_part(sample, encoding)
            .is_some_and(|valid| valid.len() < sample.len() && detect(&valid) == encoding)
    };
    let first = detect(sample);
    if let Some(encoding) =
        DOUBLE_BYTE.into_iter().find(is_confirmed).filter(|_| !DOUBLE_BYTE.contains(&first))
    {
        return encoding;
    }
    if (0x80..=u8::MAX).filter(|byte| sample.contains(byte)).count() >= SHORT_TEXT {
        return first;
    }
    // The detector needs more than a name or two. Korean is not tried first, since short Korean
    // text is also everyday Chinese, which is far more often met.
    // An accented letter and its neighbour can pass for one character, but hardly for two.
    let least = if SINGLE_BYTE.contains(&first) { 2 } else { 1 };
    let is_everyday = |&encoding: &Encoding| everyday_run(sample, encoding).is_some_and(|run| run >= least);
    let mut candidates = [first].into_iter().filter(|first| first.0 != EUC_KR).chain(DOUBLE_BYTE);
    candidates.find(is_everyday).unwrap_or(first)
}

/// The longest run of double-byte characters in `bytes`, if all are in the part of `encoding` that
/// holds punctuation and the commonest characters.
fn everyday_run(bytes: &[u8], encoding: Encoding) -> Option<usize> {
    let (mut bytes, mut run, mut longest) = (bytes.iter(), 0, 0);
    while let Some(&lead) = bytes.next() {
        if lead.is_ascii() {
            run = 0;
            continue;
        }
        let pair = (lead, *bytes.next()?);
        let is_everyday = match encoding.0.name() {
            "GBK" => matches!(pair, (0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..)),
            "Big5" => matches!(lead, 0xa1..=0xc6),
            "Shift_JIS" => matches!(lead, 0x81..=0x83 | 0x88..=0x98),
            _ => false,
        };
        run += (is_everyday && encoding.fits(&[pair.0, pair.1])).then_some(1)?;
        longest = longest.max(run);
    }
    Some(longest)
}

/// The first words that are not plain ASCII. No byte below `0` is ever part of a longer character,
/// nor is a `[` that follows an ASCII byte and a capital.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    let mut before = [0, 0];
    let parts = |&byte: &u8| {
        let opens_value = byte == b'[' && before[0] < 0x80 && u8::is_ascii_uppercase(&before[1]);
        before = [before[1], byte];
        byte < b'0' || opens_value
    };
    for word in bytes.split(parts).filter(|word| !word.is_ascii()) {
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
    name.parse().ok().filter(|&encoding: &Encoding| {
        encoding.keeps_ascii() && encoding != Encoding::UTF_8 && name != "iso-8859-1"
    })
}
