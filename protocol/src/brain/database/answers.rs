//! What the GUI is told about a position.

use kagetsu_book::{Entry, Outcome, Stones, rapfi::Record};
use kagetsu_rules::Game;

use crate::{
    brain::{refusal::Refusal, session::Session},
    wire::Query,
};

/// The GUI keeps this much of a label, even if that is half a character.
const LABEL_BYTES: usize = 6;

impl Session {
    pub(super) fn query(&mut self, query: Query, game: &Game) -> Result<(), Refusal> {
        let stones = Stones::of(game.position());
        let book = self.database.file.book(&mut self.output)?;
        let own = book.get(&stones.key())?;
        let mut send = |line: &str| self.output.message(format!("DATABASE {}", line.trim_end()));
        if matches!(query, Query::Moves | Query::MovesAndComment) {
            let (children, frame) = (book.children(&stones)?, stones.frame());
            send("REFRESH");
            let points = game.position().empty_points();
            for point in points.iter().filter(|&point| game.position().allows(game.side(), point)) {
                let child = children.iter().find(|child| child.0 == point).map(|child| &child.1);
                let label = own.as_ref().and_then(|own| own.label(frame.representative(point)));
                if child.is_some() || label.is_some() {
                    let shown = child_fields(child.unwrap_or(&Entry::default()), label.unwrap_or_default());
                    send(&format!("{} {} {shown}", point.col(), point.row()));
                }
            }
            send("DONE");
        }
        match (query, own) {
            (Query::Moves, _) => {}
            (Query::Fields, None) => send("ONE 0 0 0 0"),
            (Query::Fields, Some(own)) => {
                let record = own.to_rapfi();
                send(&format!("ONE {} {} {}", record.tag, numbers(&record), shown_tag(&own)));
            }
            (Query::Comment | Query::MovesAndComment, own) => {
                self.output.comment(&own.unwrap_or_default().comment)
            }
        }
        Ok(())
    }
}

fn numbers(record: &Record) -> String {
    format!("{} {} {}", record.value, record.depth, record.bound as u8)
}

/// All that follows the point in a move's line. The tag's characters are the bytes of one number.
fn child_fields(child: &Entry, label: &str) -> String {
    let tag = shown_tag(child).bytes().map(i64::from).reduce(|tag, byte| tag << 8 | byte).unwrap_or(-1);
    let fits = label.char_indices().take_while(|(at, character)| at + character.len_utf8() <= LABEL_BYTES);
    let label: String =
        fits.map(|(_, it)| if it.is_whitespace() || it.is_control() { '_' } else { it }).collect();
    format!("{tag} {} {} {label}", numbers(&child.to_rapfi()), u8::from(!child.comment.is_empty()))
}

/// What is drawn on the move that leads to `entry`, in at most four ASCII characters.
fn shown_tag(entry: &Entry) -> String {
    let value = entry.value.for_mover();
    let plies = value.mate().map_or("*".into(), |plies| plies.abs().min(999).to_string());
    match (entry.shown_mark().filter(char::is_ascii_graphic), value.outcome) {
        (Some(mark), _) => mark.into(),
        (None, Some(Outcome::Win)) => format!("w{plies}"),
        (None, Some(Outcome::Loss)) => format!("l{plies}"),
        (None, Some(Outcome::Draw)) => "d".into(),
        (None, None) => value
            .exact()
            .map(|score| format!("{}%", ((100.0 * score.win_rate()) as u8).min(99)))
            .unwrap_or_default(),
    }
}
