use std::process::{Command, Stdio};

use serde_json::json;

use crate::{BINARY, Run, run, run_with};

fn ids() -> Vec<String> {
    let list = run(&["list", "--json"]).json();
    list.as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().into()).collect()
}

#[test]
fn every_puzzle_is_listed_shown_and_has_help() {
    assert_eq!(ids().len(), 13);
    for id in ids() {
        let (shown, help) = (run(&["show", &id]).out, run(&["solve", &id, "--help"]).out);
        assert!(shown.lines().all(|line| line.chars().count() <= 90), "{shown}");
        assert!(
            [&shown, &help].iter().all(|text| text.contains(&format!("$ puzzlewise solve {id} ")))
        );
        assert_eq!(help.contains("--pricing <"), id == "min-cost-path");
        assert!(run(&["completions", "bash"]).out.contains(&id));
    }
}

#[test]
fn witnesses_have_their_keys() {
    let reach = json!({"down_left": 1, "up_left": 1, "down_right": 3, "up_right": 4});
    let cuts =
        json!([{"axis": "x", "index": 0, "pieces": 1}, {"axis": "y", "index": 0, "pieces": 2}]);
    for (command, answer, witness) in [
        ("bishop b4", json!(54), json!({"reach": reach})),
        ("pawn-duel b2 c3", json!("White"), json!({"reason": "capture", "moves": 1})),
        ("pawn-hunt knight b1 c3 e4", json!(2), json!({"route": ["b1", "c3", "e4"]})),
        ("pawn-hunt bishop a1 a2", json!(null), json!(null)),
        ("volleyball 01110 --target 2", json!("won"), json!({"score": [3, 1], "ignored": 1})),
        ("difference-game 4 10", json!("P"), json!({"gcd": 2, "moves": 3})),
        ("max-cuts 2x4", json!(3), json!({"edges": 10, "kept": 7})),
        ("polynomial 5", json!(469), json!({"terms": [89, 25, 355]})),
        ("board-cutting [2] [1]", json!(4), json!({"cuts": cuts})),
        ("palindromic-time 22:22", json!("23:32"), json!({"minutes": 70})),
        ("palindromic-time 23:32", json!(null), json!(null)),
        ("min-cost-path [[1,9],[2,3]]", json!(6), json!({"path": [[0, 0], [1, 0], [1, 1]]})),
        ("surface-area [[2]]", json!(10), json!({"top": 1, "bottom": 1, "sides": 8})),
        ("equal-sums -1,-1", json!([-1]), json!({"splits": [{"sum": -1, "ends": [1, 2]}]})),
        ("equal-sums 5", json!(null), json!(null)),
        (
            "closest-triplet [9,1] [2] [3]",
            json!(2),
            json!({"values": [1, 2, 3], "indices": [1, 0, 0]}),
        ),
    ] {
        let words: Vec<_> = command.split(' ').collect();
        let printed = run(&[&["solve"], &words[..], &["--json"]].concat()).json();
        assert_eq!(printed, json!({"puzzle": words[0], "answer": answer, "witness": witness}));
    }
}

#[test]
fn json_integers_are_written_in_full() {
    let printed = run(&["solve", "--json", "max-cuts", "1e19", "1e19"]).out;
    assert!(printed.contains(r#""answer":99999999999999999980000000000000000001,"#), "{printed}");
}

#[test]
fn judge_form_changes_the_answer_but_not_its_json() {
    let input = b"4\n1 1 1 1\n";
    assert_eq!(run_with(&["solve", "equal-sums", "--judge"], input).out, "1 2\n");
    assert_eq!(
        run_with(&["solve", "equal-sums", "--judge", "--json"], input).json()["answer"],
        json!([1, 2])
    );
}

#[test]
fn bad_usage_is_refused() {
    run(&["solve", "bishp", "44"]).assert_refused("`bishop`");
    run(&["show", "triplet"]).assert_refused("`closest-triplet`");
    run(&["solve", "bishop", "44", "--wrap"]).assert_refused("--wrap");
    run(&["solve", "bishop", "44", "--size", "-1"]).assert_refused("--size");
    run(&["solve", "bishop", "44", "-i", "file"]).assert_refused("not both");
    run(&["solve", "bishop", "-i", "no/such/file"]).assert_refused("no/such/file");
    run(&["solve", "bishop"]).assert_refused("empty");
    run_with(&["solve", "surface-area"], b"PK\x03\x04").assert_refused("workbook");
    run_with(&["solve", "surface-area", "--judge"], b"2 3\n1 2\n3 4\n5 6\n")
        .assert_refused("row 1 of 2");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    for arguments in [&["list"][..], &["show", "bishop"], &["solve", "bishop", "d4", "--json"]] {
        let mut command = Command::new(BINARY);
        command.args(arguments).stdout(writer.try_clone().unwrap()).stderr(Stdio::piped());
        let ended = Run::from(command.output().unwrap());
        assert_eq!((ended.status, &*ended.err), (0, ""));
    }
}
