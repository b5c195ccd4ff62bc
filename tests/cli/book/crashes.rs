//! Programs that are killed, that write at once, or that run out of room.

use std::{
    collections::BTreeSet,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::Scratch;
use crate::{KAGETSU, file};

impl Scratch {
    fn spawn(&self, command: &str, args: &[&str]) -> Child {
        let mut program = Command::new(KAGETSU);
        program.args(["book", command, &self.book]).args(args).stdout(Stdio::null()).stderr(Stdio::null());
        program.spawn().unwrap()
    }

    /// A file of `count` games of eight moves, of which no two stones are in line.
    fn random_games(&self, count: usize, rng: &mut StdRng) -> String {
        let stone = |at: usize| format!("{}{} ", char::from(b'a' + (at % 15) as u8), at / 15 + 1);
        let mut game = || (0..225).sample(rng, 8).into_iter().map(stone).collect::<String>();
        file(
            &self.folder,
            "games.txt",
            &(0..count).map(|_| format!("black {}\n", game())).collect::<String>(),
        )
    }

    fn games(&self) -> u64 {
        self.show("")["games"].as_u64().unwrap()
    }
}

#[test]
fn a_killed_program_loses_nothing_that_was_stored_and_stores_no_part_of_an_import() {
    let (scratch, mut rng) = (Scratch::new(), StdRng::seed_from_u64(1));
    scratch.json("grow", &["zuisei", "--positions", "1", "--search-nodes", "200"]);
    let (mut keys, mut games) = (BTreeSet::new(), 0);
    for _ in 0..8 {
        let import = scratch.spawn("import", &[&scratch.random_games(1000, &mut rng), "--games"]);
        let grow = scratch.spawn("grow", &["zuisei", "--search-nodes", "200", "--threads", "1"]);
        thread::sleep(Duration::from_millis(rng.random_range(0..400)));
        let [is_imported, _] =
            [import, grow].map(|mut child| child.kill().and(child.wait()).unwrap().success());
        let (now, added) =
            (scratch.entries().into_iter().map(|(key, _)| key).collect(), scratch.games() - games);
        assert!(keys.is_subset(&now) && (added == 1000 || (added == 0 && !is_imported)), "{added}");
        scratch.assert_backed_up();
        (keys, games) = (now, games + added);
    }
}

#[test]
fn two_programs_grow_one_book_at_once() {
    let scratch = Scratch::new();
    let grow = |position| scratch.spawn("grow", &[position, "--positions", "40", "--search-nodes", "300"]);
    for mut child in ["zuisei", "zuisei", "kagetsu"].map(grow) {
        assert!(child.wait().unwrap().success());
    }
    scratch.assert_backed_up();
    assert!(["zuisei", "kagetsu"].iter().all(|name| scratch.show(name)["nodes"].as_u64() > Some(1500)));
}

#[test]
fn a_write_that_finds_no_room_fails_and_leaves_the_book_whole() {
    let (scratch, mut rng) = (Scratch::new(), StdRng::seed_from_u64(2));
    scratch.json("import", &[&scratch.random_games(10, &mut rng), "--games"]);
    let many = scratch.random_games(3000, &mut rng);
    let limited = "trap '' XFSZ; ulimit -f 200; exec \"$@\"";
    let arguments = ["-c", limited, "sh", KAGETSU, "book", "import", &scratch.book, &many, "--games"];
    let output = Command::new("sh").args(arguments).output().unwrap();
    assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{output:?}");
    assert_eq!(scratch.games(), 10);
    assert_eq!(scratch.json("import", &[&many, "--games"])["games"], 3000);
}
