//! Smart Game Format, as Renju programs write it.
//!
//! The SGF crates hold files to the standard, which real ones break (a property named `5A`, `GM[1]`
//! for Renju), and recurse on a file's depth. So the syntax is read here.

mod charset;
mod header;
mod lexer;
mod point;
mod read;
mod write;

pub(crate) use charset::{check_brackets, declared_encoding, unescape_second_bytes};
pub(crate) use lexer::find_start;
pub(crate) use read::read;
pub(crate) use write::write;
