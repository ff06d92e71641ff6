//! Tests that are written as text: a command, what it must say, and its files.

#![cfg(target_os = "linux")]

use crate::desk::Desk;

pub const FILES: [(&str, &str); 5] = [
    ("n.shape", "n: 1..50"),
    ("list.shape", "n: 1..9\nnums[n]: 1..9"),
    ("echo.py", "print(int(input()))"),
    ("total.py", "class Solution:\n    def f(self, nums):\n        return sum(nums)"),
    ("twice.py", "class Solution:\n    def f(self, m, n):\n        return 2 * m + n"),
];

/// Each block of `cases` has these lines, and then files that each open with `--- NAME`:
///
/// ```text
/// ### WHAT
/// ARGUMENTS
/// STATUS, and words that must be said, with ` | ` between them. A `!` before words forbids them.
/// ```
pub fn check(cases: &str) {
    let mut faults = String::new();
    for block in cases.split("### ").skip(1) {
        let mut parts = block.split("\n--- ");
        let [what, arguments, wanted] = Vec::from_iter(parts.next().unwrap().lines())[..] else {
            panic!("{block}")
        };
        let files = FILES.into_iter().chain(parts.map(|file| file.split_once('\n').unwrap()));
        let desk = Desk::with(&Vec::from_iter(files));
        let mut command = desk.command("--no-explain", "");
        let tested =
            crate::Run::from(command.args(shlex::split(arguments).unwrap()).output().unwrap());
        let said =
            Vec::from_iter((tested.out.clone() + &tested.err).split_whitespace().map(String::from))
                .join(" ");
        let mut wanted = wanted.split(" | ");
        let has_status = wanted.next() == Some(&tested.status.to_string());
        if !has_status
            || !wanted.all(|words| {
                words.strip_prefix('!').map_or(said.contains(words), |words| !said.contains(words))
            })
        {
            faults += &format!("\n{what}: status {}: {said}\n", tested.status);
        }
        assert!(desk.is_tidy() && !desk.0.path().join("add.out").exists(), "{what}");
    }
    assert!(faults.is_empty(), "{faults}");
}
