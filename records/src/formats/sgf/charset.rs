//! What SGF needs of an encoding. In GBK, Big5 and Shift JIS a character may end in the byte of `\`
//! or `]`, which SGF gives a meaning.

use super::lexer::find_start;
use crate::{Cure, Encoding, Warning, encoding::declaration_part};

/// The encoding in `CA`. It speaks only for its own game, so of several games the one that counts is the
/// first with text outside ASCII. Latin-1 is SGF's default and programs write it over any text, so it
/// declares nothing.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    let (mut start, mut depth, mut in_value, mut escaped) = (0, 0usize, false, false);
    for (at, &byte) in bytes.iter().enumerate().take_while(|(_, byte)| byte.is_ascii()) {
        match byte {
            b'[' | b']' if !escaped => in_value = byte == b'[',
            b'(' if !in_value => (start, depth) = (if depth == 0 { at } else { start }, depth + 1),
            b')' if !in_value => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = in_value && byte == b'\\' && !escaped;
    }
    let head = declaration_part(&bytes[start..]);
    let (name, _) = head.split_once("ca[")?.1.split_once(']')?;
    name.parse().ok().filter(|_| name != "iso-8859-1")
}

/// The file without the backslashes that its writer put inside characters, if it did: some writers
/// escape bytes, not characters.
pub(crate) fn unescape_second_bytes(bytes: &[u8], encoding: Encoding) -> Option<Vec<u8>> {
    let faults = |bytes: &[u8]| bracket_faults(&encoding.decode(bytes).0);
    let before = Some(encoding).filter(|_| is_at_risk(bytes, encoding)).map(|_| faults(bytes))?;
    let is_lead: Vec<bool> = (0..=u8::MAX).map(|byte| encoding.decode(&[byte]).1).collect();
    let (mut rest, mut mended) = (bytes, Vec::with_capacity(bytes.len()));
    loop {
        rest = match *rest {
            [lead, b'\\', second @ (b'\\' | b']'), ref rest @ ..] | [lead, second, ref rest @ ..]
                if is_lead[usize::from(lead)] =>
            {
                mended.extend([lead, second]);
                rest
            }
            [byte, ref rest @ ..] => {
                mended.push(byte);
                rest
            }
            [] => return (faults(&mended) < before).then_some(mended),
        };
    }
}

/// Warns if the encoding has swallowed a `]`, and with it the property that follows.
pub(crate) fn check_brackets(bytes: &[u8], encoding: Encoding) -> Option<Warning> {
    let is_swallowed = is_at_risk(bytes, encoding)
        && bracket_faults(&encoding.decode(bytes).0) > bracket_faults(&String::from_utf8_lossy(bytes));
    let message = || format!("read as {encoding}, the square brackets do not match, so moves may be lost");
    is_swallowed.then(|| Cure::Encoding.of(message()).warning())
}

fn is_at_risk(bytes: &[u8], encoding: Encoding) -> bool {
    encoding != Encoding::UTF_8
        && encoding.keeps_ascii()
        && bytes.windows(2).any(|pair| !pair[0].is_ascii() && b"\\]".contains(&pair[1]))
}

/// How many square brackets in the games of `text` seem to have lost their partner.
fn bracket_faults(text: &str) -> usize {
    let (mut in_value, mut escaped, mut faults) = (false, false, 0);
    for byte in text.bytes().skip(find_start(text).unwrap_or(text.len())) {
        if !escaped && (byte == b'[' || byte == b']') {
            faults += usize::from(in_value == (byte == b'['));
            in_value = byte == b'[';
        }
        escaped = in_value && byte == b'\\' && !escaped;
    }
    faults + usize::from(in_value)
}
