//! `kagetsu opening`, run as a user runs it.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// Runs `kagetsu opening` and returns its exit code, output and errors.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    let mut command = cargo_bin_cmd!("kagetsu");
    let is_limited = args.iter().any(|&arg| arg == "--nodes" || arg == "--depth");
    let limit = if is_limited { &[][..] } else { &["--nodes", "5000"] };
    let output = command.arg("opening").args(limit).args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn advise(rule: &str, args: &[&str]) -> Value {
    let (code, output, errors) = run(&[&["--json", "--opening-rule", rule], args].concat(), "");
    assert_eq!(code, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn following_the_advice_finishes_every_rule() {
    for rule in ["rif", "yamaguchi", "soosyrv-8", "taraguchi-10", "tarannikov", "sakata", "swap2", "swap1"] {
        let mut steps = Vec::new();
        let errors = loop {
            let (code, output, errors) =
                run(&["--json", "--opening-rule", rule, "--steps", &steps.join(" ")], "");
            if code != 0 {
                break errors;
            }
            let advice: Value = serde_json::from_str(&output).unwrap();
            assert_eq!(advice["state"], format!("{rule} {}", steps.join(" ")).trim());
            assert_eq!(advice["action"], advice["alternatives"][0]["action"]);
            assert!((0.0..=1.0).contains(&advice["win_rate"].as_f64().unwrap()));
            steps.push(advice["action"].as_str().unwrap().to_owned());
        };
        assert!(steps.len() >= 2 && errors.contains("no step of"), "{rule} {steps:?}: {errors}");
    }
}

#[test]
fn the_stones_and_flags_say_which_step_it_is() {
    for (rule, args, task, stones, offers) in [
        ("rif", &[][..], "place", 3, None),
        ("rif", &["h8h9"], "place", 1, None),
        ("rif", &["h8h9i9", "--steps", "swap"], "place", 1, None),
        ("rif", &["h8h9h7h6"], "offer", 2, Some(2)),
        ("rif", &["h8h9h7h6", "--offered", "g7,g9"], "keep", 1, None),
        ("yamaguchi", &["h8h9i9", "--offers", "6"], "swap", 0, None),
        ("yamaguchi", &["h8h9i9g8", "--offers", "6"], "offer", 6, Some(6)),
        ("soosyrv-8", &["h8h9i9g8", "--offers", "3"], "swap", 0, None),
        ("soosyrv-8", &["h8h9i9g8", "--offers", "3", "--steps", "stay"], "offer", 3, Some(3)),
        ("soosyrv-8", &["h8h9i9g8", "--offered", "g7 g9 j9"], "keep", 1, None),
        ("taraguchi-10", &["h8h9i9g8", "--steps", "swap"], "place", 1, None),
        ("taraguchi-10", &["h8h9i9g8g9"], "swap", 0, None),
        ("sakata", &["h8h9i9"], "place", 2, None),
    ] {
        let advice = advise(rule, args);
        let found = (advice["task"].as_str().unwrap(), length(&advice["stones"]), advice["offers"].as_u64());
        assert_eq!(found, (task, stones, offers), "{rule} {args:?}");
        assert_eq!(advice["take"].is_string(), task == "swap", "{rule} {args:?}");
    }
}

#[test]
fn a_choice_lists_every_option_with_its_value() {
    let advice = advise("taraguchi-10", &["h8h9i9g8"]);
    let option = |action: &str| {
        let mut options = advice["alternatives"].as_array().unwrap().iter();
        options.find(|option| option["action"].as_str().unwrap().starts_with(action)).unwrap()
    };
    assert_eq!((&option("stay")["take"], &option("swap")["take"]), (&json!("black"), &json!("white")));
    assert_eq!(option("stay")["score"], -option("swap")["score"].as_i64().unwrap());
    let below_the_last =
        advice["fifths"][9]["score"].as_i64().unwrap() - option("offer")["score"].as_i64().unwrap();
    assert_eq!(below_the_last, 48, "the allowance for ten offers that the table knows");
    assert_eq!(advice["opening"], "D4 Kagetsu");

    let declaration = advise("soosyrv-8", &["h8h9i9g8", "--lines", "8"]);
    assert_eq!((&declaration["task"], length(&declaration["alternatives"])), (&json!("declare"), 8));
    assert!(advise("soosyrv-8", &["h8h9i9", "--steps", "stay"])["offers"].is_u64());
}

#[test]
fn the_text_shows_the_board_the_step_and_the_advice() {
    let (code, output, _) = run(&["h8h9h7h6", "--opening-rule", "rif"], "");
    assert_eq!(code, 0);
    for expected in ["D8 Shogetsu", "the first player (Black) is to offer 2 fifth moves", "Advice: offer "] {
        assert!(output.contains(expected), "{output}");
    }
    assert_eq!(output.matches('?').count(), 2, "{output}");
}

#[test]
fn each_line_of_standard_input_gets_an_answer() {
    let (code, output, _) = run(&["-", "--opening-rule", "rif"], "h8h9i9\nh8h10\nh8h9h7h6\n");
    let lines: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((code, &lines[0]["task"], &lines[2]["task"]), (1, &json!("swap"), &json!("offer")));
    assert!(lines[1]["error"].as_str().unwrap().contains("move 2 must be in the central 3x3 square"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (rule, args, code, expected) in [
        ("riff", &[][..], 2, "the opening rule must be rif,"),
        ("none", &[], 1, "no step of none is left"),
        ("rif", &["h8i9/h9/w"], 1, "needs a move list"),
        ("rif", &["h8h9i9--"], 1, "no pass"),
        ("rif", &["h8h9i9g8g9"], 1, "is to offer 2 fifth moves"),
        ("rif", &["h8h9h7h6", "--offered", "g7,i8"], 1, "make the same shape"),
        ("rif", &["h8h9h7h6", "--offered", "seven"], 1, "--offered must be points"),
        ("rif", &["h8h9h7h6", "--offers", "3"], 1, "the number of fifth moves here is 2"),
        ("rif", &["h8h9i9", "--steps", "swop"], 1, "not an opening step"),
        ("yamaguchi", &["h8h9i9g8"], 1, "give the number declared with --offers"),
        ("soosyrv-8", &["h8h9i9g8", "--offers", "9"], 1, "from 1 to 8, not 9"),
        ("soosyrv-8", &["h8h9i9", "--offers", "2"], 1, "too early"),
        ("rif", &["h8h9", "--only", "a1"], 1, "--only a1: the point is not in the central 5x5 square"),
        ("rif", &["h8h9h7h6", "--only", "g7,i8"], 1, "must leave 2 distinct fifth moves to offer, not 1"),
        ("rif", &["h8h9h7h6", "--offered", "g7,g9", "--only", "a1"], 1, "is not offered"),
        ("tarannikov", &["h8h9i9g8g9", "--only", "a1"], 1, "no stone is left"),
        ("rif", &["--infinite"], 2, "cannot be used with"),
        ("swap2", &["--offers", "2"], 1, "no fifth-move offers"),
    ] {
        let (found, output, errors) = run(&[&["--opening-rule", rule], args].concat(), "");
        assert_eq!((found, output.as_str()), (code, ""), "{rule} {args:?}");
        assert!(errors.contains(expected), "{rule} {args:?}: {errors}");
    }
}

fn column(list: &Value, name: &str) -> Vec<String> {
    let mut texts: Vec<_> =
        list.as_array().unwrap().iter().map(|item| item[name].as_str().unwrap().to_owned()).collect();
    texts.sort();
    texts
}

#[test]
fn only_names_the_points_for_the_next_stone() {
    let fourth = advise("soosyrv-8", &["h8h9h6", "--steps", "stay", "--only", "i10,a1"]);
    assert_eq!(column(&fourth["alternatives"], "action"), ["a1", "i10"]);
    let declared = advise("soosyrv-8", &["h8h9h6i9", "--only", "j9,a1,g9"]);
    assert_eq!(column(&declared["alternatives"], "action"), ["declare:1", "declare:2", "declare:3"]);
    assert_eq!(column(&advise("rif", &["h8h9h6i9", "--only", "a1,b2"])["fifths"], "move"), ["a1", "b2"]);
    assert_eq!(advise("rif", &["h8h9h6i9", "--offered", "g9,a1", "--only", "g9"])["action"], "keep:g9");
}

#[test]
fn the_fifth_moves_behind_the_advice_are_listed() {
    for (rule, args, least) in [
        ("rif", &[][..], 2),
        ("rif", &["h8h9h6"], 2),
        ("rif", &["h8h9h6i9", "--offered", "g9,a1"], 2),
        ("yamaguchi", &["h8h9h6", "--offers", "6"], 6),
        ("soosyrv-8", &["h8h9h6i9", "--offers", "3"], 3),
        ("taraguchi-10", &["h8h9h6"], 10),
        ("taraguchi-10", &["h8h9h6i9", "--steps", "stay"], 1),
    ] {
        let advice = advise(rule, args);
        let stones = advice["fifths_after"].as_str().unwrap_or_default();
        assert!(
            length(&advice["fifths"]) >= least && stones.matches(char::is_alphabetic).count() == 4,
            "{advice}"
        );
    }
    let fourth = advise("soosyrv-8", &["h8h9h6", "--steps", "stay"]);
    assert_eq!(fourth["fifths_after"], format!("h8h9h6{}", fourth["action"].as_str().unwrap()));
    assert!(length(&fourth["fifths"]) as u64 >= fourth["offers"].as_u64().unwrap());
    assert_eq!(advise("swap2", &["h8h9h6"])["fifths_after"], Value::Null);
}

#[test]
fn advice_is_unsettled_until_it_holds_as_the_search_grows() {
    let declare = |nodes| advise("soosyrv-8", &["h8h9h6i9", "--nodes", nodes]);
    let [short, middle, long] = ["30000", "300000", "1000000"].map(declare);
    assert_eq!(short["settled"], false);
    assert!(middle["settled"] == false || middle["action"] == long["action"], "{middle}");
    for advice in [short, middle, long] {
        assert!(length(&advice["fifths"]) as u64 >= advice["offers"].as_u64().unwrap(), "{advice}");
    }
    let keep =
        |depth| run(&["h8h9h6i9", "--opening-rule", "rif", "--offered", "g9,a1", "--depth", depth], "").1;
    assert!(keep("5").contains("This advice is unsettled") && !keep("16").contains("unsettled"));
}

#[test]
fn a_fifth_move_has_one_value_whether_it_is_placed_or_offered() {
    // Of these only j9 may be placed, so the swap is worth what j9 is.
    let args = ["h8h9h6i9", "--depth", "12", "--lines", "10", "--only", "j9,a1,a3,a5,a7,a9,a11,a13,a15,c1"];
    let advice = advise("taraguchi-10", &args);
    let alternatives = advice["alternatives"].as_array().unwrap();
    assert!(alternatives.iter().all(|each| each["depth"] == 12), "{advice}");
    assert_eq!(advice["fifths"][0]["move"], "j9");
    assert_eq!(advice["fifths"][0]["score"].as_i64().unwrap().abs(), advice["score"].as_i64().unwrap());
}
