//! A tiny run of the whole loop, as a developer starts it.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

fn command(folder: &Path, more: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu-train"));
    command.arg("run").arg(folder).stderr(Stdio::null());
    command.args("--from formula --games 45 --nodes 300 --pairs 2 --match-nodes 300 --epochs 1".split(' '));
    command.args(more.split_whitespace());
    command
}

fn run(folder: &Path, more: &str) -> String {
    let output = command(folder, more).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_loop_fits_a_network_and_holds_a_match() {
    let folder = tempfile::tempdir().unwrap();
    let report = run(folder.path(), "");
    assert!(report.starts_with("generation 1: 4 games") && report.contains("promoted"), "{report}");
    let candidate = fs::read(folder.path().join("generation-001/candidate.weights")).unwrap();
    assert!(candidate.starts_with(b"kagetsu-weights 1 star32 renju\n"));
    assert!(run(folder.path(), "").starts_with("the best weights are"));
}

#[test]
fn a_killed_run_and_a_sharded_one_fit_the_same_weights_as_a_whole_one() {
    let options = "--rule freestyle --size 12";
    let folders = [0; 3].map(|_| tempfile::tempdir().unwrap());
    let [whole, killed, sharded] = folders.each_ref().map(|folder| folder.path());

    let mut child = command(killed, options).spawn().unwrap();
    let games = killed.join("generation-001/games-1-of-1.txt");
    while fs::read_to_string(&games).map_or(0, |text| text.lines().count()) < 5 {
        assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    fs::write(&games, fs::read_to_string(&games).unwrap() + "44 300 2 h8 h").unwrap();
    for shard in ["1/2", "2/2"] {
        assert_eq!(run(sharded, &format!("{options} --shard {shard}")), "");
    }

    let candidates = [whole, killed, sharded].map(|folder| {
        run(folder, options);
        fs::read(folder.join("generation-001/candidate.weights")).unwrap()
    });
    assert!(candidates[0] == candidates[1] && candidates[0] == candidates[2]);
    assert!(candidates[0] != fs::read(whole.join("generation-001/player.weights")).unwrap());
}

#[test]
fn a_fit_refuses_a_bad_output_or_rate_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "--shard 1/20");
    let folder = folder.path().join("generation-001");
    let inputs = || ["games-1-of-20.txt", "player.weights"].map(|name| fs::read(folder.join(name)).unwrap());
    let before = inputs();
    for (options, cause) in [
        ("--out games-1-of-20.txt", "it is an input"),
        ("--out player.weights", "it is an input"),
        ("--out missing/new.weights", "the folder missing"),
        ("--out new.weights --rate NaN", "not a number above 0"),
        ("--out new.weights --rate 1e39", "not a number above 0"),
        ("--out new.weights --rate 0", "not a number above 0"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu-train"));
        command.current_dir(&folder).args("fit games-1-of-20.txt --from player.weights".split(' '));
        let output = command.args(options.split(' ')).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.starts_with("error: ") && error.contains(cause), "{error}");
    }
    assert!(inputs() == before && !folder.join("new.weights").exists());
}

#[test]
fn a_fit_grows_another_architecture_and_reports_test_losses_and_dead_units() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "--shard 1/4");
    let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu-train"));
    command.current_dir(folder.path().join("generation-001"));
    command.args(
        "fit games-1-of-4.txt --from shipped --architecture star32x2 --out new --test games-1-of-4.txt"
            .split(' '),
    );
    let report = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(
        report.contains(" test Black value 0.") && report.contains("dead units white: trunk 0/32"),
        "{report}"
    );
    let fitted = fs::read(folder.path().join("generation-001/new")).unwrap();
    assert!(fitted.starts_with(b"kagetsu-weights 1 star32x2 renju\n"));
}

#[test]
fn a_folder_of_another_size_is_refused_before_any_game_is_played() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "--rule freestyle --size 9");
    let output =
        command(folder.path(), "--rule freestyle --generations 2").stderr(Stdio::piped()).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && error.contains("freestyle on 9x9; give that --rule and --size"),
        "{error}"
    );
    assert_eq!(fs::read_dir(folder.path().join("generation-002")).unwrap().count(), 1);
    run(folder.path(), "--rule freestyle --size 9 --generations 2");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu-train"));
    let output = command
        .args("duel shipped formula --pairs 1 --match-nodes 50".split(' '))
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(feature = "tune")]
#[test]
fn tuning_moves_the_parameters_asked_for_resumes_and_keeps_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |options: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu-train"));
        command.arg("tune").arg(folder.path()).args(options.split(' '));
        command.args("--nodes 600 --threads 1 --pace 0.3".split(' ')).output().unwrap()
    };
    let lines =
        |options| String::from_utf8(tune(options).stdout).unwrap().lines().map(String::from).collect();
    let before: Vec<String> = lines("--pairs 0");
    lines("--pairs 4 --only razor_base,three_cost");
    let after: Vec<String> = lines("--pairs 21 --only razor_base,three_cost");
    let changed = before.iter().zip(&after).filter(|(old, new)| old != new);
    let changed: Vec<&str> = changed.map(|(old, _)| old.split(' ').next().unwrap()).collect();
    assert!(
        changed.len() > 1 && changed.iter().all(|name| ["pairs", "razor_base", "three_cost"].contains(name))
    );

    let mut files = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    let games = files.find(|path| path.file_name().unwrap().to_string_lossy().starts_with("games-")).unwrap();
    assert_eq!(fs::read_to_string(games).unwrap().lines().count(), 1 + 42);
    assert_eq!(tune("--only speed").stderr, b"error: no parameter is called \"speed\"\n");
    assert!(String::from_utf8(tune("--stride NaN").stderr).unwrap().contains("not a number above 0"));
}
