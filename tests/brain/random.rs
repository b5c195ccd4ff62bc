//! Seeded random conversations, which reach the states that nobody thought of.

use kagetsu_protocol::wire::Reply;
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::harness::Brain;

/// A setting, or a command that gets no answer, with `#` for a small number.
const SILENT: &str = "INFO rule #|INFO allow_pass #|INFO draw_after #|INFO strength #|INFO seed #|INFO pondering #|\
    INFO thread_num #|INFO max_depth #|INFO nbestsym #|INFO show_detail #|INFO time_left #|INFO time_left 90000|\
    yxblock #,# done|yxblockreset|yxhashclear|yxstop";
/// A command that gets exactly one answer, with `@` for a list of stones and `&` for three points.
const ANSWERED: &str = "RESTART|BEGIN|TURN #,#|TURN #,#|TURN -1,-1|PLAY #,#|TAKEBACK #,#|BOARD @ DONE|BOARD @ DONE|\
    yxnbest #|yxsearchdefend|yxbalanceone #|yxbalancetwo -#|yxshowforbid|SWAP2BOARD DONE|SWAP2BOARD & DONE|\
    OPENING swap2\nPLACE &\nDONE|OPENING yamaguchi\nDONE|OPENING taraguchi-5\nPLACE #,#\nDONE";

fn command(rng: &mut StdRng, forms: &str, size: usize) -> String {
    let mut points: Vec<String> = (0..size * size).map(|at| format!("{},{}", at % size, at / size)).collect();
    points.shuffle(rng);
    // Crowded boards are where fives, fouls and the last empty point are.
    let count = rng.random_range(0..=points.len() + 3).min(points.len());
    let stones: Vec<_> = (0..count).map(|at| format!("{},{}", points[at], 1 + at % 2)).collect();
    let form = *forms.split('|').collect::<Vec<_>>().choose(rng).unwrap();
    let fill = |c| match c {
        '#' => rng.random_range(0..=size).to_string(),
        '@' => stones.join("\n"),
        '&' => points[..3].join(" "),
        _ => String::from(c),
    };
    form.chars().map(fill).collect()
}

#[test]
fn every_request_gets_exactly_one_answer_in_any_state() {
    let (mut rng, mut brain) = (StdRng::seed_from_u64(1), Brain::started());
    let mut moves = 0;
    brain.send("INFO max_node 200");
    for size in [5, 6, 7, 9, 15].into_iter().cycle().take(10) {
        brain.ok(&format!("START {size}"));
        for _ in 0..40 {
            let (setting, request) = (command(&mut rng, SILENT, size), command(&mut rng, ANSWERED, size));
            match brain.ask(&format!("{setting}\n{request}")) {
                Reply::Move(_) => moves += 1,
                // Only a move that the request names can be refused as taken, never the engine's own.
                Reply::Error(why) if why.contains("already holds") => assert!(request.contains(','), "{why}"),
                answer => assert!(!matches!(answer, Reply::Unknown(_)), "{request}"),
            }
            brain.has_no_answer();
        }
    }
    assert!(moves > 100, "{moves}");
    brain.end();
}
