//! What only the operating system sees: memory, processor time, suspension and single writes.

use std::{
    fs,
    io::Write,
    os::{fd::OwnedFd, unix::net::UnixDatagram},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use crate::harness::{Brain, QUIET, board, eventually, exits_cleanly, process};

fn peak_bytes(brain: &Brain) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", brain.child.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() * 1024
}

/// Whether a thread runs or is ready to, which does not depend on the machine's load.
fn is_busy(brain: &Brain) -> bool {
    let threads = fs::read_dir(format!("/proc/{}/task", brain.child.id())).unwrap();
    let mut states = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("stat")).ok());
    states.any(|stat| stat.contains(") R "))
}

fn stays(brain: &Brain, busy: bool) -> bool {
    (0..20).all(|_| {
        thread::sleep(Duration::from_millis(2));
        is_busy(brain) == busy
    })
}

#[test]
fn the_whole_process_stays_under_max_memory() {
    let mut brain = Brain::started();
    brain.send("INFO hash_size 4000000\nINFO max_node 150000\nINFO thread_num 2");
    for limit in [32_000_000, 80_000_000, 350_000_000] {
        // The second size shows that a table is freed before its successor is filled.
        for limit in [limit, limit - 1_000_000] {
            brain.ok(&format!("START 15\nINFO max_memory {limit}"));
            brain.moves(&board(QUIET));
        }
        let peak = peak_bytes(&brain);
        assert!((limit / 4..limit).contains(&peak), "{peak} of {limit}");
    }
    brain.end();
}

#[test]
fn long_lines_and_many_games_leave_the_memory_flat() {
    let mut brain = Brain::started();
    brain.send("INFO max_memory 32000000\nINFO max_node 100");
    brain.write(&vec![b'7'; 40 << 20]);
    brain.ask("");
    for size in (5..=22).cycle().take(300) {
        brain.ok(&format!("START {size}\nINFO rule {}", [0, 1, 4][size % 3]));
        brain.moves("BEGIN");
    }
    assert!(peak_bytes(&brain) < 32_000_000);
    brain.end();
}

#[test]
fn a_table_that_the_system_refuses_is_made_smaller() {
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -v 800000 && exec \"$0\""]).arg(process().get_program());
    let mut brain = Brain::spawn(&mut limited);
    brain.ok("START 15\nINFO max_node 20\nINFO hash_size 999999999999");
    brain.moves(&board(QUIET));
    assert!(brain.messages().concat().contains("hash_size"));
    brain.end();
}

#[test]
fn it_ponders_in_silence_only_when_asked_and_only_after_its_move() {
    let mut brain = Brain::started();
    brain.moves(&board(QUIET));
    eventually("it is idle", || stays(&brain, false));
    for (command, ponders) in
        [("RESTART", false), ("INFO pondering 0", false), ("INFO strength 50", false), ("yxshowforbid", true)]
    {
        brain.moves(&format!("INFO pondering 1\nINFO strength 100\n{}", board("h8i9")));
        eventually("it ponders", || stays(&brain, true));
        brain.send(command);
        if !command.starts_with("INFO") {
            brain.answer();
            assert_eq!(brain.remarks, []);
        }
        eventually(command, || stays(&brain, ponders));
    }
    brain.moves("TURN 0,0");
    brain.end();
}

#[test]
fn time_spent_suspended_before_a_request_is_not_charged() {
    let signal = |brain: &Brain, name| {
        let kill = format!("kill -{name} {}", brain.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    };
    let mut brain = Brain::launch();
    signal(&brain, "STOP");
    let stat = format!("/proc/{}/stat", brain.child.id());
    eventually("it is suspended", || fs::read_to_string(&stat).unwrap().contains(") T "));
    brain.send(&format!("START 15\nINFO timeout_turn 3600000\nINFO max_node 500\n{}", board(QUIET)));
    thread::sleep(Duration::from_secs(1));
    let resumed = Instant::now();
    signal(&brain, "CONT");
    brain.answer();
    brain.next_move();
    // The search line has the time that the move was charged, which cannot exceed what has passed.
    assert!(brain.result().time.unwrap() <= resumed.elapsed());
    brain.end();
}

#[test]
fn each_write_is_one_whole_line() {
    let (ours, theirs) = UnixDatagram::pair().unwrap();
    let mut child = process().stdout(OwnedFd::from(theirs)).spawn().unwrap();
    let request =
        format!("START 15\nINFO show_detail 3\nINFO thread_num 2\nINFO max_node 30000\nYX{}", board(QUIET));
    writeln!(child.stdin.take().unwrap(), "{request}\nYXNBEST 5").unwrap();
    ours.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    let mut buffer = [0_u8; 4096];
    while !buffer[0].is_ascii_digit() {
        let length = ours.recv(&mut buffer).unwrap();
        assert_eq!(buffer[..length].iter().position(|&byte| byte == b'\n'), Some(length - 1));
    }
    exits_cleanly(&mut child);
}
