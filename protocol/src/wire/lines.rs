//! Lines from a peer that may send anything.

use std::io::{self, BufRead, Read};

/// Twice the longest comment that Yixin-Board sends, since it may escape every character.
const MAX_LINE: usize = 2 * 64 * 1024 + 1024;

/// The next line without its line end, or `None` at the end of input.
///
/// Bytes that are not UTF-8, such as a folder's name in a Windows code page, become U+FFFD. So does
/// the tail of an overlong line, which therefore cannot pass for a shorter one.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        bytes.push(0xff);
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).into()))
}
