//! A record as the page holds it. The tree is flat, so that no depth of variations needs recursion.

use std::{collections::BTreeMap, time::Duration};

use kagetsu_records::{self as inner, MAX_DEPTH, NodeId, Tree};
use kagetsu_rules as rules;
use serde::{Deserialize, Serialize};

use super::request::Size;
use crate::{Color, Error, Move, Point, Rule, files::Record, opening::OpeningRule, rule::board_size};

const MAX_PROPERTY_NAME: usize = 64;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    rule: Rule,
    size: Size,
    setup: Setup,
    /// Node 0 is the root, and `moves[i]` leads from node `parents[i]` to node `i + 1`.
    moves: Vec<Move>,
    parents: Vec<usize>,
    notes: BTreeMap<usize, Notes>,
    info: Info,
    opening: Opening,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Setup {
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: Color,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Notes {
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<Point, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u64>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Info {
    black: String,
    white: String,
    title: String,
    event: String,
    round: String,
    date: String,
    result: Option<GameResult>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameResult {
    winner: Option<Color>,
    reason: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Opening {
    rule: Option<OpeningRule>,
    swaps: Vec<Swap>,
    offers: Vec<Point>,
    name: String,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Swap {
    after: usize,
    taken: bool,
}

impl Game {
    pub fn of(record: &inner::Record) -> Game {
        let inner::Record { size, setup, tree, info, opening, .. } = record;
        let mut game = Game {
            rule: Rule::wrap(record.rule_in_force()),
            size: Size(size.get()),
            setup: Setup {
                black: Point::wrap_all(&setup.black),
                white: Point::wrap_all(&setup.white),
                to_move: Color::wrap(setup.side),
            },
            info: Info::of(info.clone()),
            opening: Opening::of(opening),
            ..Game::default()
        };
        let mut line = Vec::new();
        for (number, node) in tree.walk().enumerate() {
            line.truncate(tree.depth(node));
            game.moves.extend(tree.played(node).map(Move::wrap));
            game.parents.extend(line.last());
            line.push(number);
            let notes = Notes::of(tree, node);
            if notes != Notes::default() {
                game.notes.insert(number, notes);
            }
        }
        game
    }

    pub fn record(&self) -> Result<Record, Error> {
        let size = board_size(self.size.0)?;
        self.check_points(size)?;
        let mut record = inner::Record::new(self.rule.inner(), size);
        record.setup = rules::Setup {
            black: Point::inner_all(&self.setup.black),
            white: Point::inner_all(&self.setup.white),
            side: self.setup.to_move.inner(),
        };
        (record.tree, record.info, record.opening) = (self.tree()?, self.info.inner(), self.opening.inner());
        record.game_at(Some(0)).map_err(Error::new)?;
        Ok(Record::wrap(record))
    }

    fn check_points(&self, size: rules::Size) -> Result<(), Error> {
        let labelled = self.notes.values().flat_map(|notes| notes.labels.keys());
        let mut points = (self.moves.iter().filter_map(|played| played.point()))
            .chain(labelled.chain(&self.opening.offers).copied());
        match points.find(|point| !size.contains(point.0)) {
            Some(point) => Err(Error::new(format_args!("{point} is off the {size}x{size} board"))),
            None => Ok(()),
        }
    }

    fn tree(&self) -> Result<Tree, Error> {
        if self.moves.len() != self.parents.len() {
            return Err(Error::new("each move needs one parent"));
        }
        let (mut tree, mut nodes) = (Tree::new(), vec![NodeId::ROOT]);
        for (played, &parent) in self.moves.iter().zip(&self.parents) {
            let &node = nodes.get(parent).ok_or_else(|| {
                Error::new(format_args!("node {} comes before its parent, node {parent}", nodes.len()))
            })?;
            if tree.depth(node) >= MAX_DEPTH {
                return Err(Error::new(format_args!("a line has more than {MAX_DEPTH} moves")));
            }
            nodes.push(tree.add(node, played.inner()));
        }
        for (&number, notes) in &self.notes {
            let missing = || Error::new(format_args!("node {number} has notes, but does not exist"));
            notes.add_to(&mut tree, *nodes.get(number).ok_or_else(missing)?)?;
        }
        Ok(tree)
    }
}

impl Notes {
    fn of(tree: &Tree, node: NodeId) -> Notes {
        let mut labels = BTreeMap::<Point, String>::new();
        for (point, text) in tree.labels(node) {
            labels
                .entry(Point(point))
                .and_modify(|all| all.extend([" ", text]))
                .or_insert_with(|| text.into());
        }
        Notes {
            comment: tree.comment(node).unwrap_or_default().into(),
            labels,
            properties: tree.properties(node).map(|(name, value)| (name.into(), value.into())).collect(),
            time_ms: tree.time(node).map(|time| time.as_millis() as u64),
        }
    }

    fn add_to(&self, tree: &mut Tree, node: NodeId) -> Result<(), Error> {
        tree.add_comment(node, &self.comment);
        tree.set_time(node, Duration::from_millis(self.time_ms.unwrap_or(0)));
        self.labels.iter().for_each(|(point, text)| tree.add_label(node, point.0, text));
        for (name, value) in &self.properties {
            let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric());
            if !is_word || !(1..=MAX_PROPERTY_NAME).contains(&name.len()) {
                return Err(Error::new("the name of an SGF property must be a few letters"));
            }
            tree.add_property(node, name, value);
        }
        Ok(())
    }
}

impl Info {
    fn of(inner::Info { black, white, title, event, round, date, result }: inner::Info) -> Info {
        let result = result.map(|end| GameResult { winner: end.winner.map(Color::wrap), reason: end.reason });
        Info { black, white, title, event, round, date, result }
    }

    fn inner(&self) -> inner::Info {
        let [black, white, title, event, round, date] =
            [&self.black, &self.white, &self.title, &self.event, &self.round, &self.date].map(String::clone);
        let result =
            self.result.as_ref().map(|end| inner::GameResult::new(end.winner.map(Color::inner), &end.reason));
        inner::Info { black, white, title, event, round, date, result }
    }
}

impl Opening {
    fn of(opening: &inner::Opening) -> Opening {
        Opening {
            rule: opening.rule.map(OpeningRule),
            swaps: opening.swaps.iter().map(|&inner::Swap { after, taken }| Swap { after, taken }).collect(),
            offers: Point::wrap_all(&opening.offers),
            name: opening.name.clone(),
        }
    }

    fn inner(&self) -> inner::Opening {
        inner::Opening {
            rule: self.rule.filter(|&rule| rule != OpeningRule::default()).map(|rule| rule.0),
            swaps: self.swaps.iter().map(|&Swap { after, taken }| inner::Swap { after, taken }).collect(),
            offers: Point::inner_all(&self.offers),
            name: self.name.clone(),
        }
    }
}
