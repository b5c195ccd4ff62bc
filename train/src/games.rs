//! Files of self-play games: moves and scores, never features, so that any later model can use them.
//!
//! The first line is `kagetsu-games 1 RULE SIZE WEIGHTS`, the last word being the fingerprint of the
//! weights that played. Each further line is a game: its number, the nodes a move, Black's result in
//! half points, the opening, and `MOVE:SCORE` for each search. Scores are the mover's. Where another
//! move was played than the search's, it follows: `MOVE:SCORE:PLAYED`.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use kagetsu_arena::{Framing, Journal, JournalReader};
use kagetsu_engine::Score;
use kagetsu_rules::{Move, Point, PointSet, Size, format_moves, parse_moves};

use crate::Setting;

const MAGIC: &str = "kagetsu-games";
const VERSION: &str = "1";

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    pub best: Point,
    pub score: Score,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub number: u64,
    pub nodes: u64,
    /// 2 if Black won, 1 for a draw, 0 if White won.
    pub half_points: u8,
    /// The opening, then the moves that were played after a search.
    pub moves: Vec<Point>,
    /// One for each move after the opening.
    pub searches: Vec<Search>,
}

impl Record {
    /// The number of moves that were not searched.
    pub fn opening(&self) -> usize {
        self.moves.len() - self.searches.len()
    }

    /// Each search, with the index of the move that followed it.
    pub fn searched(&self) -> impl DoubleEndedIterator<Item = (usize, Search)> {
        (self.opening()..self.moves.len()).zip(self.searches.iter().copied())
    }

    /// Whether every search's move was played, so that the result speaks for every position.
    pub fn is_straight(&self) -> bool {
        self.searched().all(|(ply, search)| self.moves[ply] == search.best)
    }

    /// The result, from 0 to 1, for the player of the move with index `ply`.
    pub fn result(&self, ply: usize) -> f32 {
        f32::from(if ply.is_multiple_of(2) { self.half_points } else { 2 - self.half_points }) / 2.0
    }

    fn parse(line: &str, size: Size) -> Result<Record> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [number, nodes, half_points, opening, searched @ ..] = &words[..] else {
            bail!("the game is incomplete")
        };
        let mut moves: Vec<Point> = parse_moves(opening)?
            .into_iter()
            .map(Move::point)
            .collect::<Option<_>>()
            .context("a pass in the opening")?;
        let mut searches = Vec::new();
        for word in searched {
            let (best, rest) = word.split_once(':').with_context(|| format!("{word:?} is not MOVE:SCORE"))?;
            let (score, played) = rest.split_once(':').unwrap_or((rest, best));
            let score = Score::from_points(score.parse().with_context(|| format!("the score of {word:?}"))?);
            searches.push(Search { best: best.parse()?, score });
            moves.push(played.parse()?);
        }
        let points: PointSet = moves.iter().copied().collect();
        ensure!((points & PointSet::full(size)).len() == moves.len(), "a point is repeated or off the board");
        let half_points =
            half_points.parse().ok().filter(|&half| half <= 2).context("the result is not 0, 1 or 2")?;
        Ok(Record {
            number: number.parse().context("the game's number")?,
            nodes: nodes.parse().context("the nodes")?,
            half_points,
            moves,
            searches,
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opening: Vec<Move> = self.moves[..self.opening()].iter().copied().map(Move::Place).collect();
        write!(f, "{} {} {} {}", self.number, self.nodes, self.half_points, format_moves(&opening))?;
        self.searched().try_for_each(|(ply, Search { best, score })| {
            write!(f, " {best}:{}", score.points())?;
            if self.moves[ply] == best { Ok(()) } else { write!(f, ":{}", self.moves[ply]) }
        })
    }
}

/// A line that lacks its line break was cut short, since its last number may be.
fn framing(start: &str) -> Framing<'_> {
    Framing { start, is_complete: |_| false }
}

/// The fingerprint of the weights that played, from a file's first line. A file that is empty, or
/// was cut short there, has none.
fn read_header(lines: &mut JournalReader<'_>, setting: Setting) -> Result<Option<String>> {
    let Some(line) = lines.next_line()? else { return Ok(None) };
    let fault = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [MAGIC, VERSION, rule, size, player] => {
            if (rule.parse(), size.parse()) == (Ok(setting.rule), Ok(setting.size)) {
                return Ok(Some(player.into()));
            }
            format!("these games are {rule} on {size}x{size}; give that --rule and --size")
        }
        [MAGIC, version, ..] if version != VERSION => {
            format!("format {version} is not {VERSION}, which this release reads")
        }
        _ => "this is not a file of self-play games".into(),
    };
    Err(lines.fault(fault).into())
}

/// Fails if the file holds games of another rule or size.
pub fn check(path: &Path, setting: Setting) -> Result<()> {
    read_header(&mut JournalReader::open(path, framing(MAGIC))?, setting).map(drop)
}

fn read_games(lines: &mut JournalReader<'_>, size: Size, mut add: impl FnMut(Record)) -> Result<()> {
    while let Some(line) = lines.next_line()? {
        add(Record::parse(&line, size).map_err(|fault| lines.fault(format_args!("{fault:#}")))?);
    }
    Ok(())
}

pub fn read_all(paths: &[PathBuf], setting: Setting) -> Result<Vec<Record>> {
    let mut games = Vec::new();
    for path in paths {
        let lines = &mut JournalReader::open(path, framing(MAGIC))?;
        read_header(lines, setting)?;
        read_games(lines, setting.size, |game| games.push(game))?;
    }
    Ok(games)
}

/// Opens or starts the file of the games of `player`, which no other process may be writing.
pub fn append_to(path: &Path, setting: Setting, player: &str) -> Result<Journal> {
    let header = format!("{MAGIC} {VERSION} {} {} {player}", setting.rule, setting.size);
    let (mut journal, found) = Journal::open(path, framing(&format!("{header}\n")), |lines| -> Result<_> {
        let found = read_header(lines, setting)?;
        ensure!(
            found.as_ref().is_none_or(|found| found == player),
            lines.fault("other weights played these games")
        );
        read_games(lines, setting.size, drop)?;
        Ok(found)
    })?;
    if found.is_none() {
        journal.append(header)?;
    }
    Ok(journal)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use kagetsu_rules::Rule;

    use super::*;

    const SETTING: Setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 1, threads: None };
    const HEADER: &str = "kagetsu-games 1 renju 15 abc\n";

    /// The games in `text`, or the fault without the file's name.
    fn read(text: &str) -> Result<Vec<Record>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        read_all(&[file.path().into()], SETTING).map_err(|fault| without_path(&fault))
    }

    fn without_path(fault: &anyhow::Error) -> String {
        fault.to_string().split_once(": ").unwrap().1.into()
    }

    #[test]
    fn format_1_reads_back_and_a_cut_last_line_is_dropped() {
        let game = "7 5000 2 h8i9 j10:-35:j9 a1:29995";
        let games = read(&format!("{HEADER}{game}\n8 5000 1 h8 i9:1")).unwrap();
        assert_eq!((games.len(), games[0].to_string()), (1, game.into()));
        assert_eq!((games[0].opening(), games[0].result(2), games[0].result(3)), (2, 1.0, 0.0));
        assert_eq!((games[0].moves[2], games[0].is_straight()), ("j9".parse().unwrap(), false));
    }

    #[test]
    fn a_cut_header_is_completed_and_any_other_unfinished_line_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let open = |text: &str| {
            fs::write(&path, text).unwrap();
            let fault = append_to(&path, SETTING, "abc").err();
            (fault.map(|fault| without_path(&fault)), fs::read_to_string(&path).unwrap())
        };
        for text in ["", &HEADER[..20], HEADER] {
            assert_eq!(open(text), (None, HEADER.into()));
        }
        for text in ["a note", "kagetsu-games 1 renju 15 abc\r7 600 2 h8 i9:0\r"] {
            assert_eq!(
                open(text),
                (Some("line 1: this is not a file of self-play games".into()), text.into())
            );
        }
    }

    #[test]
    fn faults_are_named() {
        for (text, message) in [
            (format!("{HEADER}1 9 2 h8 h8:0\n"), "line 2: a point is repeated or off the board"),
            (format!("{HEADER}1 9 3 h8\n"), "line 2: the result is not 0, 1 or 2"),
            ("kagetsu-games 2\n".into(), "line 1: format 2 is not 1, which this release reads"),
            (
                "kagetsu-games 1 standard 9 abc\n".into(),
                "line 1: these games are standard on 9x9; give that --rule and --size",
            ),
            ("a note".into(), "line 1: this is not a file of self-play games"),
        ] {
            assert_eq!(read(&text).unwrap_err(), message);
        }
    }
}
