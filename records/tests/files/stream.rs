//! Games read and written one after another.

use kagetsu_records::{Encoding, Format, GameFile, ReadError, ReadOptions, Writer};

use crate::{games, open, written};

fn file(text: &str) -> GameFile {
    GameFile::from_bytes(text.into(), &ReadOptions::default()).unwrap()
}

#[test]
fn games_are_visited_before_later_damage_is_found() {
    for text in [
        "(;B[hh])(;B[aa])(;B[zz])",
        "h8i9 1-0\nh8h9 0-1\nh8i8 1-0\nh8 i9 jj10 i8",
        "0,0\n1,1\n99,99",
        ",=[,,,88,,,]\n,=[,,,99,,,]\n,=[,,,G1,,,]",
    ] {
        let mut count = 0;
        let read = file(text).for_each::<ReadError>(|_| {
            count += 1;
            Ok(())
        });
        assert_eq!((count, read.is_err()), (2, true), "{text}");
    }
}

#[test]
fn the_visitor_stops_the_reading_with_its_own_error() {
    let mut count = 0;
    let read = file("(;B[hh])(;B[aa])(;B[zz])").for_each(|_| {
        count += 1;
        anyhow::bail!("enough")
    });
    assert_eq!((count, read.unwrap_err().to_string()), (1, "enough".into()));
}

#[test]
fn a_long_move_list_keeps_its_layout_to_the_end() {
    for game in ["h8i9j10\n", "1. h8 i9\n2. j10\n", "h8\ni9\nj10\n\n"] {
        assert_eq!(games(&open(game.repeat(4_001))), vec!["h8i9j10"; 4_001], "{game}");
    }
}

#[test]
fn a_stream_is_written_as_its_games_together_are() {
    let file = file("(;PB[one];B[hh]C[centre](;W[ig])(;W[hg]))(;B[hh];W[bb])(;AB[aa])");
    for format in Format::ALL.into_iter().filter(|format| format.is_writable()) {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(format, Encoding::UTF_8, &mut bytes).unwrap();
        file.for_each(|record| anyhow::Ok(writer.add(record)?)).unwrap();
        let losses = writer.finish().unwrap();
        assert_eq!((bytes, losses), written(&file.collect().unwrap().records, format));
    }
}
