//! Game files, through the crate's public calls.

mod damage;
mod diagrams;
mod dialects;
mod doubts;
mod encodings;
mod move_lists;
mod openings;
mod positions;
mod real;
mod round_trip;
mod sites;
mod slips;
mod stream;

use kagetsu_records::{Collection, Format, Losses, ReadOptions, Record, read, write};
use kagetsu_rules::{Color, format_moves};

/// The game h8 i9 j10 i8 c12 o1 in every text format that holds moves. `NAME` marks where free text may stand.
const SAMPLES: [(Format, &str); 11] = [
    (Format::Sgf, "(;GM[4]SZ[15]PB[NAME]\n;B[hh];W[ig]C[NAME]\n;B[jf];W[ih]\n;B[cd];W[oo])\n"),
    (
        Format::Psq,
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,5\n10,6,0\n9,8,0\n3,4,0\n15,15,0\nNAME\nother\n-1\n",
    ),
    (Format::Rec, "NAME\nother\n7,12,0\n8,11,5\n9,10,0\n8,12,0\n2,8,0\n14,19,0\n"),
    (Format::Sav, "15\n15\n6\n7 7\n6 8\n5 9\n7 8\n3 2\n14 14\n"),
    (Format::Moves, "NAME\nh8 i9\nj10 i8\nc12 o1\n"),
    (Format::Bdt, "cup=[NAME,other,+,8899aa983cf1,,,NAME]\n"),
    (Format::Link, "https://www.gomocalc.com/#/h8i9j10i8c12o1\n"),
    (
        Format::PlayOk,
        "[Black \"NAME\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. j10 black 3.\ni8 c12 4. o1 1-0\n",
    ),
    (Format::Ccgc, "{[C5][NAME B][other W][][][];B(H,8);W(I,9);\nB(J,10);W(I,8);B(C,12);W(O,1)}\n"),
    (Format::Offsets, "0,0, 1,-1, 2,-2, 1,0, -5,-4, 7,7\n"),
    (
        Format::Rif,
        "<?xml version=\"1.0\"?>\n<database>\n<player id=\"1\" name=\"NAME\"/>\n\
         <game black=\"1\">\n<move>h8 i9 j10\ni8 c12 o1</move>\n</game>\n</database>\n",
    ),
];
const SAMPLE_GAME: &str = "h8i9j10i8c12o1";

#[track_caller]
fn open(bytes: impl AsRef<[u8]>) -> Collection {
    let bytes = bytes.as_ref();
    match read(bytes, &ReadOptions::default()) {
        Ok(file) => file,
        Err(error) => panic!("{error} in {:?}", String::from_utf8_lossy(bytes)),
    }
}

#[track_caller]
fn only(bytes: impl AsRef<[u8]>) -> Record {
    let mut records = open(bytes).records;
    assert_eq!(records.len(), 1);
    records.remove(0)
}

fn as_format(format: Format) -> ReadOptions {
    ReadOptions { format: Some(format), ..ReadOptions::default() }
}

/// A small file from `tests/cases`.
fn case(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn error(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), &ReadOptions::default()).unwrap_err().to_string()
}

fn winner(record: &Record) -> Option<Option<Color>> {
    record.info.result.as_ref().map(|result| result.winner)
}

fn warnings(file: &Collection) -> Vec<String> {
    file.warnings.iter().map(ToString::to_string).collect()
}

/// Each game's main line.
fn games(file: &Collection) -> Vec<String> {
    file.records.iter().map(|record| format_moves(&record.tree.main_moves())).collect()
}

#[track_caller]
fn written(records: &[Record], format: Format) -> (Vec<u8>, Losses) {
    let mut bytes = Vec::new();
    let losses = write(records, format, &mut bytes).unwrap();
    (bytes, losses)
}

/// Every variation of every game, a line each.
fn variations(records: &[Record]) -> String {
    String::from_utf8(written(records, Format::Moves).0).unwrap()
}

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x00", &[0xff; 10][..], nodes].concat()
}
