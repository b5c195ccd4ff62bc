//! Bytes to text, in whatever encoding the author's machine used.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Guessing is slow, and this much of a text, from its first byte outside ASCII, settles it.
const SAMPLE_BYTES: usize = 64 << 10;

/// A character encoding, named as on the web: `utf-8`, `gbk`, `big5`, `shift_jis`, `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Encoding = Encoding(encoding_rs::UTF_8);

    /// Whether ASCII text keeps its bytes, as a RenLib file needs.
    pub(crate) fn keeps_ascii(self) -> bool {
        self.0.is_ascii_compatible()
    }

    /// The text of `bytes`, and whether some were not valid.
    pub fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        self.0.decode_without_bom_handling(bytes)
    }

    /// As `decode`, with no copy of bytes that are the text already.
    pub(crate) fn decode_owned(self, bytes: Vec<u8>) -> (String, bool) {
        match self.decode(&bytes) {
            (Cow::Owned(text), is_damaged) => (text, is_damaged),
            (Cow::Borrowed(_), _) => (String::from_utf8(bytes).expect("borrowed text is UTF-8"), false),
        }
    }

    /// The encoding of the byte order mark that `bytes` start with, and the mark's length.
    pub(crate) fn of_mark(bytes: &[u8]) -> Option<(Encoding, usize)> {
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, length)| (Encoding(encoding), length))
    }

    /// The detector's guess.
    pub fn guess(bytes: &[u8]) -> Encoding {
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        Encoding(detector.guess(None, Utf8Detection::Allow))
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

/// The start of `bytes` in lower case, as far as a declaration of their encoding may stand.
pub(crate) fn declaration_part(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).to_ascii_lowercase()
}
