//! `kagetsu convert`, driven as users drive it.

use std::{
    fs,
    process::{Command, Stdio},
};

use tempfile::TempDir;

const GAMES: &str = "(;PB[one]RE[B+R];B[hh]C[centre](;W[ig];B[jf])(;W[hg]))\n(;B[aa];W[bb])\n";

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, content: impl AsRef<[u8]>) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join(name), content).unwrap();
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu"));
        command.current_dir(self.0.path()).arg("convert").args(arguments.split(' '));
        command
    }

    /// The exit code, standard output and standard error.
    fn convert(&self, arguments: &str) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn prints_a_line_for_each_variation_and_says_what_it_dropped() {
    let folder = Folder::with("games.sgf", GAMES);
    let dropped = "dropped in moves: 1 comment, 1 player name, 1 result\n";
    assert_eq!(folder.convert("games.sgf --to moves"), (0, "h8i9j10\nh8h9\na15b14\n".into(), dropped.into()));
    assert_eq!(folder.convert("games.sgf --game 2"), (0, "a15b14\n".into(), String::new()));
    assert_eq!(folder.convert("games.sgf --main-line").1, "h8i9j10\na15b14\n");
    assert!(folder.convert("games.sgf --main-line --to sgf").1.contains(";B[hh]C[centre];W[ig];B[jf])"));
}

#[test]
fn the_extension_chooses_the_format_and_the_content_tells_it() {
    let folder = Folder::with("game.txt", "h8 i9 j10");
    for extension in ["sgf", "PSQ", "lib", "pos", "sav", "txt"] {
        assert_eq!(folder.convert(&format!("game.txt out.{extension}")), (0, String::new(), String::new()));
        fs::rename(folder.0.path().join(format!("out.{extension}")), folder.0.path().join("bare")).unwrap();
        assert_eq!(folder.convert("bare").1, "h8i9j10\n", "{extension}");
    }
    assert_eq!(folder.convert("game.txt misnamed.sgf --to psq").0, 0);
    assert!(folder.read("misnamed.sgf").starts_with(b"Piskvorky"));
    assert_eq!(folder.convert("misnamed.sgf").1, "h8i9j10\n");
}

#[test]
fn reads_standard_input() {
    let folder = Folder::with("unused", "");
    let mut command = assert_cmd::Command::from_std(folder.command("- --size 20 --from offsets"));
    command.write_stdin("0,0, 9,9\n").assert().success().stdout("k10t1\n");
}

#[test]
fn warnings_name_the_file_and_the_game() {
    let folder = Folder::with("odd.txt", "h8i9j10\nh8i9h8\n");
    let (code, out, errors) = folder.convert("odd.txt");
    assert_eq!((code, out.as_str()), (0, "h8i9j10\nh8i9\n"));
    assert!(errors.starts_with("warning: odd.txt: game 2: move 3 (h8): the point already holds"), "{errors}");
}

#[test]
fn the_flags_that_messages_name_settle_them() {
    let folder = Folder::with("name.sgf", b"(;C[\xc8\xe6\xbd\xc2];B[hh])");
    assert!(folder.convert("name.sgf --to sgf").2.contains("--encoding"));
    let (_, out, errors) = folder.convert("name.sgf --to sgf --encoding euc-kr");
    assert!(out.contains("C[흑승]") && errors.is_empty());

    let folder = Folder::with("two.txt", "h8i9j10\na1b2c3\n");
    assert!(folder.convert("two.txt").2.contains("--layout one-game"));
    assert_eq!(folder.convert("two.txt --layout one-game"), (0, "h8i9j10a1b2c3\n".into(), String::new()));
}

#[test]
fn a_library_keeps_its_code_page() {
    let folder = Folder::with("name.sgf", "(;B[hh]C[天元])");
    assert!(folder.convert("name.sgf utf8.lib").2.contains("--lib-encoding"));
    assert_eq!(folder.convert("name.sgf gbk.lib --lib-encoding gbk").2, "");
    folder.convert("gbk.lib copy.lib");
    assert!(folder.read("copy.lib").ends_with(b"\xcc\xec\xd4\xaa\0"));
}

#[test]
fn a_failure_names_its_cause_and_touches_no_file() {
    let folder = Folder::with("games.sgf", GAMES);
    for (name, content) in [("bad.sgf", "(;B[hh]\n;W[zz])"), ("big.sgf", "(;SZ[19])"), ("old.lib", "old")] {
        fs::write(folder.0.path().join(name), content).unwrap();
    }
    for (arguments, code, message) in [
        ("bad.sgf old.lib", 1, "bad.sgf: line 2: "),
        ("big.sgf old.lib", 1, "only the 15x15 board"),
        ("missing.sgf old.lib", 1, "there is no file missing.sgf"),
        ("games.sgf old.lib --game 3", 1, "there is no game 3"),
        ("games.sgf ./games.sgf", 1, "never overwritten"),
        ("games.sgf out.rif", 2, "choose with --to"),
        ("games.sgf --to rif", 2, "invalid value"),
        ("games.sgf --encoding klingon", 2, "not an encoding"),
    ] {
        let (found, out, errors) = folder.convert(arguments);
        assert!(found == code && out.is_empty() && errors.contains(message), "{arguments}: {errors}");
    }
    assert_eq!((folder.read("old.lib"), folder.read("games.sgf")), (b"old".to_vec(), GAMES.into()));
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 4);
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let folder = Folder::with("huge.sgf", "");
    let file = fs::File::options().write(true).open(folder.0.path().join("huge.sgf")).unwrap();
    file.set_len(257 << 20).unwrap();
    assert!(folder.convert("huge.sgf").2.contains("the limit of 256 MiB"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with("many.txt", "h8i9j10\n".repeat(5_000));
    let mut command = folder.command("many.txt --to sgf");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_share_link_is_written_and_read() {
    let folder = Folder::with("game.txt", "h8 i9 j10");
    assert_eq!(folder.convert("game.txt link.txt --to link").0, 0);
    assert_eq!(folder.read("link.txt"), b"https://www.gomocalc.com/#/h8i9j10\n");
    assert_eq!(folder.convert("link.txt"), (0, "h8i9j10\n".into(), String::new()));
}

#[test]
fn a_rule_that_is_not_understood_names_the_flag() {
    let folder = Folder::with("caro.sgf", "(;RU[Caro];B[hh])");
    let errors = folder.convert("caro.sgf --to sgf").2;
    assert!(errors.contains("line 1: the rule \"Caro\"") && errors.contains("--rule"), "{errors}");
    assert_eq!(folder.convert("caro.sgf --to sgf --rule freestyle").2, "");
}

#[test]
fn the_boards_that_kagetsu_draws_are_read_back() {
    for (arguments, position, header) in [
        ("h8i9j10", "h8j10/i9/w", "SZ[15]RU[renju]"),
        ("g8a1i8a3h7a5h9a7", "h7g8i8h9/a1a3a5a7/b", "SZ[15]RU[renju]"),
        ("a1b1c1/o15/b", "a1b1c1/o15/b", "SZ[15]RU[renju]"),
        ("o15a1o1a15--h8i9j10k12b2o12o11 --numbers", "o15a1o1a15--h8i9j10k12b2o12o11", "SZ[15]"),
        ("v22a1 --size 22 --rule freestyle", "v22/a1/b", "SZ[22]RU[freestyle]"),
    ] {
        let show =
            Command::new(env!("CARGO_BIN_EXE_kagetsu")).arg("show").args(arguments.split(' ')).output();
        let folder = Folder::with("board.txt", show.unwrap().stdout);
        assert_eq!(folder.convert("board.txt").1, format!("{position}\n"));
        let (_, sgf, errors) = folder.convert("board.txt --to sgf");
        assert!(sgf.contains(header) && errors.is_empty(), "{sgf} {errors}");
    }
}
