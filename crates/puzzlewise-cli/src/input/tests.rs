//! The reader, through the puzzles that use it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::puzzles::tests::solve;
use crate::puzzles::{self, Form, TABLE};

/// The answer with any notes, or the error. `command` is an id and options.
fn outcome(command: &str, values: &[&str], file: &[u8]) -> Result<(String, Vec<String>), String> {
    let mut words = command.split(' ');
    let entry = puzzles::find(words.next().unwrap()).unwrap();
    let arguments: Vec<_> = words.chain(["--"]).chain(values.iter().copied()).collect();
    let solved = solve(entry, &arguments, file).map_err(|error| error.to_string())?;
    Ok((solved.answer().text(Form::Typed), solved.notes().to_vec()))
}

#[track_caller]
fn assert_all_read(command: &str, answer: &str, has_note: bool, texts: &[&str]) {
    let is_wrong = |text: &&&str| {
        let read = outcome(command, &[], text.as_bytes());
        let is_right =
            read.as_ref().is_ok_and(|(got, notes)| got == answer && notes.is_empty() != has_note);
        if !is_right {
            eprintln!("{text:?} gave {read:?}");
        }
        !is_right
    };
    assert_eq!(texts.iter().filter(is_wrong).count(), 0);
}

#[test]
fn a_list_in_every_form() {
    assert_all_read(
        "equal-sums",
        "[6]",
        false,
        &[
            "2 4 -1 7",
            "2,4,-1,7,",
            "2;4;-1;7",
            "2\t4\t-1\t7\n",
            "2\r\n4\r\n\r\n-1\r\n7",
            "2\r4\r-1\r7",
            "(2, 4, -1, 7)",
            "{2; 4; -1; 7;}",
            "[\n  2,\n  4,\n  -1,\n  7\n]",
            "[2 4\n -1 7]",
            "2, 4; -1 7",
            "A = [2, 4, -1, 7]",
            "Input: nums = [2,4,-1,7]",
            "N = 4, A = [2, 4, -1, 7]",
            "A: 2 4 -1 7",
            "arr[] = {2, 4, -1, 7}, n = 4",
            "int a[4] = {2, 4, -1, 7};",
            "new int[]{2, 4, -1, 7}",
            "std::vector<long long> a = {2LL, 4, -1, 7};",
            "let a = vec![2, 4, -1, 7];",
            "a <- c(2, 4, -1, 7)",
            "List.of(2, 4, -1, 7)",
            "array([ 2,  4, -1,  7], dtype=int32)",
            "[2. 4. -1. 7.]",
            "[np.int64(2), np.int64(4), np.int64(-1), np.int64(7)]",
            "{\n \"a\": [2, 4, -1, 7]\n}",
            "\"2 4 -1 7\"",
            "'[2, 4, -1, 7]'",
            "[\"2\", \"4\", \"-1\", \"7\"]",
            "\"2\",\"4\",\"-1\",\"7\"",
            "# four values\n2 4 -1 7 # in all\n",
            "```text\n2 4 -1 7\n```",
            "+2 4.0 −1 0.7E1",
            "2\u{a0}4\u{a0}-1\u{a0}7",
            "\u{feff}2 4 -1 7",
            "2,,\n4,,\n-1,,\n7,,\n,,\n",
            "2,0;4,0;-1;7",
        ],
    );
    assert_all_read(
        "equal-sums",
        "[6]",
        true,
        &[
            "value\n2\n4\n-1\n7",
            "My numbers (2024)\n2 4 -1 7",
            "2 4\n-1 7",
            ",0\n0,2\n1,4\n2,-1\n3,7",
            "name,size\nann,2\nbo,4\ncy,-1\ndi,7",
            "id,value\n1,2\n2,4\n3,-1\n4,7",
            "a,b,c,d\n2,4,-1,7",
        ],
    );
}

#[test]
fn two_lists_in_every_form() {
    assert_all_read(
        "board-cutting",
        "20",
        false,
        &[
            "3\n2 10",
            "3\n\n2,10\n",
            "[3] [2, 10]",
            "[[3], [2, 10]]",
            "[3; 2 10]",
            "3; 2 10",
            "3\n[2, 10]",
            "x = 3, y = [2, 10]",
            "X : [ 3 ], Y : [ 2, 10 ]",
            "x: 3\ny: 2 10",
            "X:\n3\nY:\n2 10",
            "{3} {2; 10}",
            "m = 2, n = 3, horizontalCut = [3], verticalCut = [2,10]",
            "([3], [2,\n 10])",
            "3,,\n2,10,\n",
            "{\"x\": [3], \"y\": [2, 10]}",
            "\"3\" \"2 10\"",
        ],
    );
    assert_all_read(
        "board-cutting",
        "20",
        true,
        &["Costs\n3\n2 10", "x,3\ny,2,10", "3\n\n2\n10", "x,y\n3,2\n,10\n,0"],
    );
}

#[test]
fn a_grid_in_every_form() {
    assert_all_read(
        "surface-area",
        "52",
        false,
        &[
            "1 4 5\n3 3 2",
            "1, 4, 5,\n3, 3, 2,",
            "1\t4\t5\t\n3\t3\t2\t\n\t\t\t\n",
            "sep=;\n\"1\";\"4\";\"5\"\n3;3;2",
            ",1,4,5\n,3,3,2",
            "\t1 4 5\n\t3 3 2",
            "[[1 4 5]\n [3 3 2]]",
            "[1 4 5; 3 3 2]",
            "[1 4 5\n 3 3 2]",
            "[1,4,5]\n[3,3,2]",
            "1 4 5; 3 3 2",
            "int[][] a = new int[][] {{1, 4, 5}, {3, 3, 2}};",
            "np.array([[1, 4, 5],\n  [3, 3, 2]], shape=(2, 3), dtype=np.uint8)",
            "[[1;4;5];[3;3;2]]",
            "N = 2, M = 3, A = [[1, 4, 5], [3, 3, 2]]",
            "width = 3\nheight = 2\n1 4 5\n3 3 2",
            "Row 1: 1 4 5\nRow 2: 3 3 2",
            "1,0;4,0;5,0\n3,0;3,0;2,0",
            "| 1 | 4 | 5 |\n| 3 | 3 | 2 |",
        ],
    );
    assert_all_read(
        "surface-area",
        "52",
        true,
        &[
            "Table 1\n1 4 5\n3 3 2",
            "Col 1,Col 2,Col 3\n1,4,5\n3,3,2",
            "a,b,c\n-,-,-\n1,4,5\n3,3,2",
            ",0,1,2\n0,1,4,5\n1,3,3,2",
            "   0  1  2\n0  1  4  5\n1  3  3  2",
            ",a,b,c\n0,1,4,5\n1,3,3,2",
            "r1 1 4 5\nr2 3 3 2",
            "town,2019,2020,2021\nAyr,1,4,5\nEly,3,3,2",
            "Date: 2024-01-05\n1 4 5\n3 3 2",
            "a,b,c,Remarks\n1,4,5,\"tall, thin\"\n3,3,2,",
            "| a | b | c |\n|---|---|---|\n| 1 | 4 | 5 |\n| 3 | 3 | 2 |",
            "Year,2024\nSites,6\n1,4,5\n3,3,2",
        ],
    );
}

#[test]
fn walls_are_not_comments() {
    assert_all_read(
        "min-cost-path",
        "-1",
        false,
        &[
            "1 1\n# #\n1 1",
            "1,1\n#,#\n1,1",
            "1 1 # top\n# INF\n1 1",
            "1 1\nNaN inf\n1 1",
            "[[1, 1], [#, float('inf')], [1, 1]]",
            "[[1, 1], [\"#\", np.nan], [1, 1]]",
        ],
    );
    assert_all_read("min-cost-path --wall 1e30", "-1", false, &["1 1.000000000000000020e+30 1.5"]);
    assert_all_read(
        "min-cost-path --digits",
        "6",
        false,
        &["1#1\n121\n##1", "[\"1#1\", \"121\", \"##1\"]"],
    );
    assert_all_read(
        "min-cost-path",
        "3.75",
        false,
        &["1,5;2,5\n1,25;1", "1.5 1e300\n1.25 1", "1,5\t2,5\n1,25\t1"],
    );
}

#[test]
fn words_in_every_form() {
    assert_all_read(
        "bishop",
        "52",
        false,
        &["C4", "'34'", "(3, 4)", "Bishop’s Position = 34", "34.0"],
    );
    assert_all_read("max-cuts", "3", false, &["2 X 4", "2×4", "A = 2 and B = 4", "2\n4", "[2,4]"]);
    assert_all_read(
        "palindromic-time",
        "10:01",
        false,
        &["\"5:50\"", "time: 05:50", "s = '05:50'"],
    );
    assert_all_read("volleyball --target 3", "lost", false, &["1,000", "[1, 0, 0, 0]", "1 0\n0 0"]);
    assert_all_read(
        "pawn-hunt",
        "2",
        false,
        &[
            "Knight\nb1\nc3\ne4",
            "piece = knight start = b1 pawns = [c3, e4]",
            "('knight', 'b1', ['c3', 'e4'])",
        ],
    );
}

#[test]
fn arguments_are_lists_only_when_each_is_whole() {
    for values in [
        &["3", "2 10"][..],
        &["[3]", "[2,", "10]"],
        &["x", "=", "3", "y", "=", "2", "10"],
        &["3", "2,10"],
    ] {
        assert_eq!(outcome("board-cutting", values, b"").unwrap().0, "20", "{values:?}");
    }
    assert_eq!(outcome("surface-area", &["1 4 5", "3 3 2"], b"").unwrap().0, "52");
    assert!(outcome("board-cutting", &["3", "2", "10"], b"").is_err());
    assert!(outcome("board-cutting", &["1,500", "2,500"], b"").is_err());
    assert!(outcome("difference-game", &["abc", "9 10"], b"").is_err());
}

#[test]
fn labels_titles_and_separators_combine() {
    assert_all_read(
        "closest-triplet",
        "2",
        false,
        &[
            "A = 2;5\nB = 7;10",
            "A:\n2\n5\nB:\n7\n10",
            "A = 1 2\n 5\nB = 7",
            "[2 5; 7 10] [6]",
            "L = 5; 7 10; 6 9",
        ],
    );
    assert_all_read(
        "closest-triplet",
        "2",
        true,
        &[
            "Lists:\n2;5\n7;10",
            "My two lists\n1 2 5\n7 10 11",
            "alpha,5\nbeta,7,9\ngamma,6,9",
            "Title:\nA,2,5\nB,7,9",
        ],
    );
    assert_all_read(
        "surface-area",
        "52",
        false,
        &[
            "A = 1;4;5\nB = 3;3,0;2",
            "array([[1 4 5; 3 3 2]])",
            "#\n#\tmy grid\n#\n1 4 5# first\n3 3 2",
            "np.array([[1, 4, 5], [3, 3, 2]], np.int32)",
            "vector<vector<int>> a{{1, 4, 5}, {3, 3, 2}};",
            "int a[2][3] = {{1, 4, 5}, {3, 3, 2}};",
        ],
    );
    assert_all_read(
        "surface-area",
        "52",
        true,
        &[
            ",a,b,c\n2019,1,4,5\n2020,3,3,2",
            "site,1,2,3\na,1,4,5\nb,3,3,2",
            "zone,2010,2015,2020\nEU,1,4,5\nNA,3,3,2",
            "#,a,b,c\n1,1,4,5\n2,3,3,2",
            "Unnamed: 0,a,b,c\n0,1,4,5\n1,3,3,2",
        ],
    );
    assert_all_read("equal-sums", "[2]", false, &["new ArrayList<>(Arrays.asList(2, 2))"]);
    assert_all_read("equal-sums", "[2]", true, &["Sales 2024\n2\n2"]);
    assert_all_read("max-cuts", "3", false, &["sep=;\n2,0;4,0", "\"2,4\""]);
    assert_all_read("max-cuts", "3", true, &["Board 1\n2 4", "rows,2\ncols,4", "rows,cols\n2,4"]);
    assert_all_read("volleyball --target 2", "won", false, &["1,0;1,0"]);
    assert_all_read("pawn-duel", "White", false, &["White: b2, Black: c3", "White:b2\nBlack:c3"]);
    assert_all_read("pawn-duel", "White", true, &["r1,c1,r2,c2\n2,2,3,3", "White b2\nBlack c3"]);
    assert_all_read("pawn-hunt", "2", false, &["piece: knight\nstart: b1\npawns: c3 e4"]);
    assert_eq!(outcome("surface-area", &["1,4,5,", "3,3,2,"], b"").unwrap().0, "52");
    assert!(outcome("closest-triplet", &["1 2", "", "3 4"], b"").is_err());
}

#[test]
fn other_encodings() {
    let utf16: Vec<_> = "\u{feff}8\t9\t10\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [&utf16[..], &utf16[2..], b"Gr\xf6\xdfe\n8\xa09\xa010"] {
        assert_eq!(outcome("difference-game", &[], bytes).unwrap().0, "P");
    }
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let mut wrong = 0;
    for (id, text, place, cause) in [
        ("difference-game", "3\n8 9 10", "1:1", "--judge"),
        ("difference-game", "# count\n3\n8,9,10", "2:1", "--judge"),
        ("difference-game", "47\n9\n47\n", "3:1", "47 is repeated"),
        ("difference-game", "x 9 10", "1:1", "`x`"),
        ("difference-game", "[8, 9] [10]", "1:8", "one list"),
        ("difference-game", "[[8, 9]]", "1:2", "nested"),
        ("difference-game", "range(1, 9)", "1:1", "`range`"),
        ("difference-game", "N = 2, A = [8, 9, 10]", "1:5", "3 values"),
        ("difference-game", "18446744073709551616", "1:1", "2^64"),
        ("equal-sums", "5 1,000", "1:3", "thousands"),
        ("equal-sums", "A = 1,500 2,500", "1:5", "thousands"),
        ("equal-sums", "1,500\n2,500\n17", "1:1", "thousands"),
        ("equal-sums", "\"5,500\",3", "1:2", "thousands"),
        ("equal-sums", "5.000;3", "1:1", "thousands"),
        ("equal-sums", "5\u{202f}000 3", "1:1", "thousands"),
        ("equal-sums", "[1 2 3 ... 8 9]", "1:8", "left out"),
        ("equal-sums", "7 2 000", "1:3", "thousands"),
        ("equal-sums", "about 12\n7\n5", "1:1", "`about`"),
        ("equal-sums", "[1,,2]", "1:4", "empty"),
        ("equal-sums", "a,b\n1,2\n3,4", "2:1", "2 columns"),
        ("board-cutting", "x,y\n1,2\n3,4", "1:1", "rows or its columns"),
        ("board-cutting", "1 2\n3 4\n5 6", "3:1", "one more"),
        ("closest-triplet", "[1] [] [2]", "1:5", "empty"),
        ("surface-area", "1 2 x\n3 4 5", "1:5", "`x`"),
        ("surface-area", "l 2 3\n3 4 5", "1:1", "`l`"),
        ("surface-area", "1 2 3\n4 5", "2:1", "row 2 has 2"),
        ("surface-area", "1,2,3\n4,,5", "2:3", "empty"),
        ("surface-area", "1\t2\n\t5", "2:1", "empty"),
        ("surface-area", "1 4.5", "1:3", "integer"),
        ("surface-area", "[[1, 2], [3, 4]", "1:1", "close"),
        ("surface-area", "[[1, 2], 3]", "1:10", "row in brackets"),
        ("surface-area", "a,1,2\nb,3,4\n5,6,7\nc,1,1", "1:1", "`a`"),
        ("surface-area", "1,2\n#SPILL!,3\n4,5", "2:1", "#SPILL!"),
        ("surface-area", "one,2\n3,4", "1:1", "`one`"),
        ("surface-area", "a,b\n1,5cm\n3,4cm", "2:3", "5cm"),
        ("surface-area", "A=[[1,2]], B=[[3,4]]", "1:14", "one grid"),
        ("surface-area", "int a[2][2] = {1,4,5,3};", "1:7", "1 row"),
        ("closest-triplet", "a,b\n1,10\n50,51\n70,200\n3,4", "1:1", "rows or its columns"),
        ("closest-triplet", "A = 1 2\nB =\nC = 3 4", "2:1", "empty"),
        ("equal-sums", "day value\n1 2\n2 4", "2:1", "2 columns"),
        ("difference-game", "3;\n8;9;10", "1:1", "--judge"),
        ("min-cost-path", "1,5;\n2,5;", "1:1", "decimal"),
        ("min-cost-path", "1 1 1\n# l 1\n1 1 1", "2:3", "`l`"),
        ("min-cost-path", "1163\n1381", "1:1", "--digits"),
        ("min-cost-path", "1,2\n#N/A,3", "2:1", "#N/A"),
        ("min-cost-path", "5 2\n3 -4", "2:3", "--wall -4"),
        ("min-cost-path", "1 1e30", "1:3", "2^64"),
        ("volleyball", "n = 11, s = 1010", "1:13", "--target"),
        ("pawn-duel", "a2 A2", "1:4", "two pieces"),
        ("pawn-hunt", "8 1 rook\n1 1\n2 2", "1:1", "--judge"),
    ] {
        let read = outcome(id, &[], text.as_bytes());
        if !read
            .as_ref()
            .is_err_and(|e| e.contains(&format!("file:{place}\n")) && e.contains(cause))
        {
            eprintln!("{text:?} gave {read:?}");
            wrong += 1;
        }
    }
    assert_eq!(wrong, 0);
}

fn fragments() -> impl Strategy<Value = String> {
    let known = "0|1|2|3|000|-4|1.5|1e400|18446744073709551615| | |\n|\n|\r|\t|,|,|;|[|]|(|)|{|}|\"|'|“|#|=|:|::|<-|//|\
        a|d4|N|and|new|inf|rook|array(|c(|vec![|sep=;|...|é|−|\u{a0}|５|Title|id|x";
    let known = prop::sample::select(known.split('|').chain(["|"]).collect::<Vec<_>>());
    let fragment =
        prop_oneof![30 => known.prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(fragment, 0..14).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(971),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_gets_an_answer_or_a_short_printable_error(first in fragments(), second in fragments()) {
        let text = format!("{first}{second}");
        let commands = TABLE.iter().map(|entry| entry.about.id).filter(|&id| id != "palindromic-time");
        for command in commands.chain(["min-cost-path --digits", "surface-area --judge", "board-cutting --judge"]) {
            for read in [outcome(command, &[], text.as_bytes()), outcome(command, &[&first, &second], b"")] {
                let (Ok((shown, _)) | Err(shown)) = read;
                prop_assert!(!shown.is_empty() && shown.len() < 1000);
                prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
            }
        }
    }
}
