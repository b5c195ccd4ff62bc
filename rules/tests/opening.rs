//! The opening procedures, against the rules' texts and on random walks.

use std::collections::HashSet;

use kagetsu_rules::{
    Color, Move, Point, Rule, Size, Symmetry,
    opening::{Action, Canonical, OfferShape, OpeningRule, Player, Procedure, Task, Zone},
    parse_moves,
};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

const TEN_OFFERS: &str = "offer:a1,a2,a3,a4,a5,a6,a7,a8,a9,a10";

fn parse(text: &str) -> Procedure {
    Procedure::parse(text, Rule::Renju, Size::RENJU).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Who took each step, as A and B, then who holds Black.
fn actors(procedure: &Procedure) -> String {
    let letter = |player: Player| ['A', 'B'][player.index()];
    let steps: String = procedure.history().iter().map(|(step, _)| letter(step.player)).collect();
    format!("{steps} {}", letter(procedure.holder(Color::Black)))
}

#[test]
fn each_rule_gives_its_steps_to_the_right_player() {
    let taraguchi_offers = format!("taraguchi-10 h8 swap h9 swap i9 stay g8 {TEN_OFFERS} keep:a3");
    for (text, expected, stones) in [
        ("none", " A", ""),
        ("rif h8h9i9 stay g8 offer:g9,j9 keep:j9", "ABBAB A", "h8h9i9g8j9"),
        ("rif h8h9i9 swap a1 offer:g9,o15 keep:o15", "ABABA B", "h8h9i9a1o15"),
        ("yamaguchi h8i9j6 declare:1 swap g8 offer:g9 keep:g9", "AABABA B", "h8i9j6g8g9"),
        ("soosyrv-8 h8h9i9 stay g8 declare:2 swap offer:g9,j9 keep:g9", "ABBBABA B", "h8h9i9g8g9"),
        ("soosyrv-4 h8h9i9 swap g8 declare:1 swap offer:g9 keep:g9", "ABAABAB A", "h8h9i9g8g9"),
        ("tarannikov h8 stay h9 stay i9 stay g8 stay d4 stay", "ABBAABBAAB A", "h8h9i9g8d4"),
        ("tarannikov h8 swap h9 swap i9 swap g8 swap d4 swap", "ABABABABAB B", "h8h9i9g8d4"),
        ("taraguchi-10 h8 stay h9 stay i9 stay e5 swap l12 swap", "ABBAABBABA A", "h8h9i9e5l12"),
        (&taraguchi_offers, "ABABABBAB A", "h8h9i9g8a3"),
        ("sakata h8h9i9 e5d4 swap", "ABA B", "h8h9i9e5d4"),
        ("swap2 a1b2o15 stay", "AB A", "a1b2o15"),
        ("swap2 a1b2o15 swap", "AB B", "a1b2o15"),
        ("swap2 a1b2o15 h8h9 swap", "ABA B", "a1b2o15h8h9"),
        ("swap1 c3 swap", "AB B", "c3"),
    ] {
        let procedure = parse(text);
        assert_eq!(procedure.step(), None, "{text}");
        assert_eq!(actors(&procedure), expected, "{text}");
        assert_eq!(procedure.game().to_string(), stones, "{text}");
        assert_eq!(procedure.to_string(), text);
    }
}

#[test]
fn an_illegal_step_names_the_rule_broken() {
    let offers_after_swap = format!("taraguchi-10 h8h9i9g8 swap {TEN_OFFERS}");
    for (text, expected) in [
        ("rif h7", "opening rule rif: move 1 must be on the centre point, and h7 is not"),
        ("rif h8h10", "move 2 must be in the central 3x3 square, and h10 is not"),
        ("rif h8h9k8", "move 3 must be in the central 5x5 square, and k8 is not"),
        ("rif h8h9h9", "h9: the point already holds a stone"),
        ("rif h8h9i9p1", "p1: the point is off the 15x15 board"),
        ("rif h8h9 swap", "the first player (Black) is to place one stone in the central 5x5 square"),
        ("rif h8h9i9g8g9", "is to offer 2 fifth moves, so g9 is not allowed"),
        ("rif h8h9i9g8 offer:g9", "must be exactly 2, not 1"),
        ("rif h8h9i9g8 offer:g9,g9", "g9 and g9 make the same shape"),
        ("rif h8h9h7h6 offer:g7,i8", "rotation, reflection and shift, but g7 and i8 make the same shape"),
        ("rif h8h9i9g8 offer:g9,j9 keep:a1", "one of those offered, and a1 is not"),
        ("rif h8h9i9g8 offer:g9,j9 keep:g9 a1", "the procedure is over"),
        ("yamaguchi h8h9i9 declare:0", "from 1 to 55, not 0"),
        ("yamaguchi h8h9i9g8", "is to declare the number of fifth moves"),
        ("soosyrv-8 h8h9i9g8 declare:9", "from 1 to 8, not 9"),
        ("tarannikov h8h9i9d8", "move 4 must be in the central 7x7 square"),
        ("taraguchi-10 h8h9i9g8c8", "move 5 must be in the central 9x9 square"),
        (&offers_after_swap, "the second player (Black) is to place one stone in the central 9x9"),
        ("sakata h8h9i9 swap", "the second player (White) is to place 2 stones"),
        ("taraguchi-200", "from 1 to 55 on a 15x15 board"),
        ("soosyrv-0", "the opening rule must be rif,"),
        ("rif h8h9i9 swop", "\"swop\" is not an opening step"),
        ("rif h8 pass", "\"pass\" is not an opening step"),
    ] {
        let error = Procedure::parse(text, Rule::Renju, Size::RENJU).expect_err(text).to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn text_is_read_as_people_write_it() {
    let stay_then_offers = format!("taraguchi h8h9i9g8 stay {TEN_OFFERS}");
    let offers = format!("taraguchi-10 h8 stay h9 stay i9 stay g8 {TEN_OFFERS}");
    for (text, expected) in [
        ("RIF 1. H8 2. H9, 3. I9 Swap g8 Offer: g9, j9", "rif h8h9i9 swap g8 offer:g9,j9"),
        ("Soosorv8 h8h9i9g8 declare:1 offer:g9", "soosyrv-8 h8h9i9 stay g8 declare:1 stay offer:g9"),
        ("swap2 h8 h9 i9 g8 g9", "swap2 h8h9i9 g8g9"),
        (&stay_then_offers, &offers),
    ] {
        assert_eq!(parse(text).to_string(), expected);
    }
}

#[test]
fn the_26_openings_are_named_in_every_orientation() {
    let size = Size::RENJU;
    let name = |text| Canonical::of_moves(&parse_moves(text).unwrap(), size).map(|name| name.to_string());
    for (text, expected) in [
        ("h8h9i9", "D4 Kagetsu"),
        ("h8h9i10", "D2 Keigetsu"),
        ("h8i9j9", "I2 Kyogetsu"),
        ("h8h9h6a1", "D11 Zuisei"),
        ("h8g7g9", "I7 Hogetsu"),
        ("h8i9f6", "I13 Suisei"),
    ] {
        assert_eq!(name(text).as_deref(), Some(expected));
    }
    for text in ["h8h9", "h7h8i8", "h8h10i9", "h8h9k8", "h8--h9"] {
        assert_eq!(name(text), None, "{text}");
    }
    let mut named = HashSet::new();
    for second in Zone::Square(3).points(size).filter(|&point| point != size.centre()) {
        for third in Zone::Square(5).points(size).filter(|point| ![size.centre(), second].contains(point)) {
            let names = Symmetry::ALL.map(|symmetry| {
                let moves =
                    [size.centre(), second, third].map(|point| Move::from(symmetry.apply(point, size)));
                Canonical::of_moves(&moves, size).expect("every legal start has a name")
            });
            assert_eq!(names, [names[0]; 8]);
            named.insert(names[0]);
        }
    }
    assert_eq!(named.len(), 26);
}

/// Whether some turn and shift lays one set of stones on the other, found by trying them all.
fn congruent(stones: &[Point], one: Point, other: Point) -> bool {
    let pattern = |fifth: Point, symmetry: Symmetry| -> Vec<_> {
        let turned = stones.iter().chain([&fifth]).map(|&point| symmetry.apply(point, Size::MAX));
        turned.enumerate().map(|(index, at)| (index % 2, at.col() as i32, at.row() as i32)).collect()
    };
    let target = pattern(other, Symmetry::ALL[0]);
    Symmetry::ALL.into_iter().map(|symmetry| pattern(one, symmetry)).any(|source| {
        target.iter().any(|&(_, col, row)| {
            let (right, up) = (col - source[0].1, row - source[0].2);
            source.iter().all(|&(color, x, y)| target.contains(&(color, x + right, y + up)))
        })
    })
}

fn stones(procedure: &Procedure) -> Vec<Point> {
    procedure.game().moves().iter().filter_map(|played| played.point()).collect()
}

#[test]
fn offers_are_equal_exactly_when_the_patterns_are_congruent() {
    for text in ["rif h8h9h7h6", "rif h8h9i9i8", "rif h8i9g7f6", "rif h8h9i8h7", "rif h8h9i9g8"] {
        let procedure = parse(text);
        let (position, stones) = (procedure.game().position(), stones(&procedure));
        let near: Vec<_> = Zone::Square(7).points(Size::RENJU).filter(|&at| position.is_empty(at)).collect();
        let shapes: Vec<_> = near.iter().map(|&point| OfferShape::new(position, point)).collect();
        for (one, other) in (0..near.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let (equal, one, other) = (shapes[one] == shapes[other], near[one], near[other]);
            assert_eq!(equal, congruent(&stones, one, other), "{text}: {one} and {other}");
        }
    }
}

/// Any kind of action, with points that are often but not always in the zones.
fn random_action(procedure: &Procedure, rng: &mut StdRng) -> Action {
    let size = procedure.game().size();
    let point = |rng: &mut StdRng| {
        let reach = *[0, 1, 2, 2, 3, 4, 11].choose(rng).unwrap();
        let mut near = || (size.get() / 2 + rng.random_range(0..=2 * reach)).saturating_sub(reach).min(21);
        Point::new(near(), near()).unwrap()
    };
    match rng.random_range(0..8) {
        0 => Action::Swap,
        1 => Action::Stay,
        2 => Action::Declare(rng.random_range(0..12)),
        3 => Action::Keep(
            procedure.offers().choose(rng).copied().filter(|_| rng.random()).unwrap_or(point(rng)),
        ),
        4 => {
            let mut points: Vec<_> = Zone::Square(9).points(size).collect();
            points.shuffle(rng);
            points.truncate(rng.random_range(0..12));
            Action::Offer(points)
        }
        _ => Action::Place((0..rng.random_range(0..4)).map(|_| point(rng)).collect()),
    }
}

/// Whether `action` is legal, worked out from the step's task and the board.
fn is_legal(procedure: &Procedure, task: Task, action: &Action) -> bool {
    let (size, down, points) = (procedure.game().size(), stones(procedure), action.points());
    let fresh = points.iter().all(|&point| size.contains(point) && !down.contains(&point))
        && points.iter().collect::<HashSet<_>>().len() == points.len();
    match (task, action) {
        (Task::Place(zones), Action::Place(_)) => {
            let zoned = points.iter().zip(zones).all(|(&point, zone)| zone.contains(point, size));
            fresh && zoned && !points.is_empty() && points.len() <= zones.len()
        }
        (Task::SwapOrPlace, Action::Place(_)) => fresh && points.len() == 2,
        (Task::Offer(due) | Task::SwapOrOffer(due), Action::Offer(_)) => {
            let twin = |at: usize| points[..at].iter().any(|&other| congruent(&down, points[at], other));
            fresh && points.len() == due && !(0..due).any(twin)
        }
        (Task::Declare(most), Action::Declare(count)) => (1..=most).contains(count),
        (Task::Keep, Action::Keep(point)) => procedure.offers().contains(point),
        (Task::Swap | Task::SwapOrPlace | Task::SwapOrOffer(_), Action::Swap | Action::Stay) => true,
        _ => false,
    }
}

#[test]
fn random_walks_accept_just_the_legal_steps_and_survive_their_text() {
    let mut rng = StdRng::seed_from_u64(6);
    for (rule, walk) in OpeningRule::ALL.into_iter().flat_map(|rule| (0..60).map(move |walk| (rule, walk))) {
        let size = Size::new([15, 15, 20, 7][walk % 4]).unwrap();
        let mut procedure = Procedure::new(rule, Rule::Renju, size).unwrap();
        let mut black = Player::First;
        while let Some(step) = procedure.step() {
            let (before, action) = (procedure.to_string(), random_action(&procedure, &mut rng));
            let legal = is_legal(&procedure, step.task, &action);
            assert_eq!(procedure.apply(action.clone()).is_ok(), legal, "{before}, then {action}");
            if !legal {
                assert_eq!((procedure.to_string(), procedure.step()), (before, Some(step)));
                continue;
            }
            black = if action == Action::Swap { !black } else { black };
            assert_eq!(procedure.holder(Color::Black), black);
            assert_eq!(procedure.color_of(step.player), step.color_after(&action));
            assert_eq!(action.to_string().parse(), Ok(action));
            let read = Procedure::parse(&procedure.to_string(), Rule::Renju, size).unwrap();
            assert_eq!((read.history(), read.step()), (procedure.history(), procedure.step()));
        }
        let expected: &[usize] = match rule {
            OpeningRule::None => &[0],
            OpeningRule::Swap1 => &[1],
            OpeningRule::Swap2 => &[3, 5],
            _ => &[5],
        };
        assert!(expected.contains(&procedure.game().moves().len()), "{procedure}");
        let canonical = !matches!(rule, OpeningRule::None | OpeningRule::Swap1 | OpeningRule::Swap2);
        assert!(!canonical || Canonical::of(procedure.game()).is_some(), "{procedure}");
        assert!(procedure.apply(random_action(&procedure, &mut rng)).is_err());
    }
}
