//! Functions in each language, against a Python function as the reference.

#![cfg(target_os = "linux")]

use crate::Run;
use crate::desk::Desk;

const LIST: &str = "n: 0..6\nnums[n]: -3..3";

fn python(signature: &str, body: &str) -> String {
    format!("class Solution:\n    def f(self, {signature}:\n        {body}")
}

fn test(shape: &str, reference: &str, (name, source): (&str, &str)) -> Run {
    let desk = Desk::with(&[("p.shape", shape), ("reference.py", reference), (name, source)]);
    desk.test(&format!("p.shape --json --cases 8 --reference reference.py {name}"), "")
}

#[track_caller]
fn assert_all_pass(shape: &str, reference: &str, sources: &[(&str, &str)]) {
    for &source in sources {
        let tested = test(shape, reference, source);
        assert!(tested.status == 0 && tested.json()["compared"] == 8, "{}: {tested:?}", source.1);
    }
}

/// Each block has a title, a shape, the reference, and the same function in each language.
#[test]
#[ignore = "needs Python, g++, Java, Node and Go"]
fn every_language_takes_and_gives_the_same_values() {
    for block in include_str!("functions/signatures.txt").split("### ").skip(1) {
        let parts = Vec::from_iter(block.split("\n--- ").map(|it| it.split_once('\n').unwrap()));
        let [(what, shape), (_, reference), sources @ ..] = &parts[..] else { panic!("{block}") };
        let names = Vec::from_iter(sources.iter().map(|(name, _)| *name));
        assert_eq!(names, ["a.py", "a.cpp", "a.java", "a.js", "a.ts", "a.go", "a.rs"], "{what}");
        assert_all_pass(shape, reference, sources);
    }
}

#[test]
#[ignore = "needs Python, g++, Node and Go"]
fn each_kind_of_problem_is_judged_or_refused_by_name() {
    crate::cases::check(include_str!("functions/kinds.txt"));
}

#[test]
#[ignore = "needs Python"]
fn a_pattern_takes_the_type_of_its_parameter() {
    let source = python("x: int) -> int", "return x % 10");
    let reference = python("x: str)", "return int(x[-1])");
    assert_all_pass("x: /[1-9][0-9]{50,60}/", &reference, &[("a.py", &source)]);
}

#[test]
#[ignore = "needs Python"]
fn printing_does_not_decide_a_problem_that_is_solved_in_place() {
    let method = |body| python("nums: List[int]) -> None", body);
    for (reference, solution, status) in [
        ("nums.sort()", "nums.sort(); print('done')", 0),
        ("nums.sort()", "nums = sorted(nums); print(*nums)", 1),
        ("print(len(nums))", "print(len(nums)); nums.clear()", 0),
        ("print(len(nums))", "print(len(nums) + 1)", 1),
    ] {
        for name in ["a.py", "a.py --adapt"] {
            let (reference, source) = (method(reference), method(solution));
            let desk = Desk::with(&[("p.shape", LIST), ("b.py", &reference), ("a.py", &source)]);
            let tested = desk.test(&format!("p.shape --cases 30 --reference b.py {name}"), "");
            assert_eq!(tested.status, status, "{solution}: {tested:?}");
        }
    }
}

#[test]
#[ignore = "needs Python, g++, Java and Node"]
fn results_of_every_kind_are_values() {
    let reference =
        python("k, words)", "return [[w, len(w) / 3 + k, w < 'b', sorted(set(w))] for w in words]");
    assert_all_pass(
        "n: 1..3, k: 0..9\nrepeat n { words[1..3]: \"ab\" }",
        &reference,
        &[
            (
                "a.cpp",
                "#define int long long\nclass Solution { public: auto f(const vector<string>& words, int k) { vector<tuple<string, double, bool, unordered_set<char>>> r;\n\
          auto add = [&](this auto&& add, int i) { if (i == words.size()) return; auto w = words[i]; r.push_back({w, k + w.size() * (1 / 3.0), w < \"b\", {w.begin(), w.end()}}); add(i + 1); }; add(0); return r; } };",
            ),
            (
                "a.java",
                "package x;\nclass Solution { public List<Object[]> f(List<String> words, long k) { return words.stream().map(w -> new Object[] {w, k + w.length() / 3.0, w.charAt(0) == 'a', new HashSet<>(List.of(w.split(\"\")))}).collect(Collectors.toList()); } }",
            ),
            (
                "a.js",
                "function f(words, k) { console.log('debug'); return words.map(w => [w, k + w.length / 3, w < 'b', new Set(w)]); }",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_report_shows_the_call_and_its_result() {
    let report = test(
        LIST,
        &python("nums)", "return [[x > 0] for x in nums]"),
        ("a.py", &python("a)", "return [[x > 0 for x in a]] if a else []")),
    )
    .json();
    assert_eq!(
        [&report["call"], &report["expected"], &report["got"]],
        ["f([0, 0])", "[[False], [False]]", "[[False, False]]"]
    );
}

#[test]
#[ignore = "needs Python, g++ and Java"]
fn what_cannot_be_called_is_no_verdict() {
    let reference = python("nums)", "return 0");
    for (source, cause) in [
        (("a.py", &*python("nums, target)", "return 0")), "f(nums, target)"),
        (("a.py", &python("nums)", "return object()")), "`object`"),
        (
            ("a.cpp", "class Solution { public: int f(map<int, int>& m) { return 0; } };"),
            "map<int, int>& m",
        ),
        (
            ("a.cpp", "struct P {}; class Solution { public: P f(vector<int> a) { return {}; } };"),
            "result",
        ),
        (
            (
                "a.cpp",
                "class Solution { public: Solution() = delete; int f(vector<int> a) { return 0; } };",
            ),
            "does not compile",
        ),
        (("a.java", "class Solution { Thread f(int[] a) { return new Thread(); } }"), "Thread"),
    ] {
        test(LIST, &reference, source).assert_refused(cause);
    }
    let broken = test(
        LIST,
        &reference,
        ("a.cpp", "class Solution { public:\n int f(vector<int> a) { return b; } };"),
    )
    .json();
    assert!(
        broken["verdict"] == "compile-error" && broken["got"].as_str().unwrap().contains("a.cpp:2"),
        "{broken}"
    );
}

#[test]
#[ignore = "needs Python and g++"]
fn a_lambda_may_capture_arrays_of_variable_length() {
    let source = "class Solution { public: int f(int n, int m) { long long ways[n + 1][m + 1][2]; memset(ways, -1, sizeof(ways)); bool seen[n + 1]{};\n\
        auto go = [&](this auto&& go, int i, int j) -> long long { seen[i] = true; if (!i || !j) return 1; auto& w = ways[i][j][1];\n\
        return w < 0 ? w = go(i - 1, j) + go(i, j - 1) : w; }; return go(n, m); } };";
    let reference = "import math\ndef ways(n, m): return math.comb(n + m, n)\nprint(ways(2, 2))";
    assert_all_pass("n: 1..9, m: 1..9", reference, &[("a.cpp", source)]);
}
