//! What cannot be read gets a message that names the cause.

use puzzlewise_statement::MAX_BYTES;

use crate::{example, read};

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = read(text).unwrap_err().message;
    assert!(message.contains(cause), "{message}");
}

#[test]
fn text_that_is_no_statement_is_told_what_it_lacks() {
    for text in ["", "Buy milk.", "print(int(input()) + 1)"] {
        assert_refused(text, "no section with the heading `Input`, and no example");
    }
    assert_refused("Input\nSee above.\n\nOutput\nThe answer.", "names no line and no value");
    assert_refused(&format!("This is an interactive problem.\n{}", example("rows")), "interactive");
}

#[test]
fn a_sample_that_does_not_fit_is_shown_by_its_line() {
    assert_refused(&example("rows").replace("2 3 7", "2 3"), "line 3 of sample 1 is `2 3`");
    assert_refused(&example("rows").replace("2 3 7", "2 3 0"), "`2 3 0`, does not fit `1 <= W_i");
}

#[test]
fn each_size_has_a_limit() {
    assert_refused(&" ".repeat(MAX_BYTES + 1), "2 MiB");
    assert_refused(&("It rained. ".repeat(7000) + example("rows")), "64 KiB");
    assert_refused(&"Input: n = 1\nOutput: 1\n".repeat(51), "50 samples");
}
