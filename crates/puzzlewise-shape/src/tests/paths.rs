//! What random shapes cannot show of paths in graphs and mazes: large inputs and messages.

use super::{assert_reading, drawn, parsed, shrunk, styles};
use crate::Shape;

const MAZE: &str = "n: 1..200, m: 2..200;g[n][m]: '.#' once 'SE' walls '#' path 'S' to 'E'";

const GRAPH: &str = "n: 2..9999, m: 1..9999;graph n m directed path 1 to n";

#[test]
fn every_family_reaches_large_inputs_that_have_their_path() {
    let walled = "n: 3..200, m: 4..200;g[i in 1..n][j in 1..m]: '.#' once 'SE' walls '#' connected;\
        require g[i][j] == '#' or (1 < i < n and 1 < j < m)";
    for text in [
        MAZE,
        walled,
        "n: 2..200, m: 2..200;g[n][m]: '.#' walls '#' connected;require count(g, '#') == n*m/2",
        "n: 9..200, m: 9..200;g[n][m]: '.#' once 'SE' walls '#' path 'S' to 'E';require count(g, '#') == n*m/2",
        "n: 1..200, m: 1..200;g[n][m]: '#.' walls '#' path [1][1] to [n][m]",
        GRAPH,
        "n: 2..9999, m: 1..9999;graph n m directed ordered path 1 to n",
        "n: 2..9999, m: 1..9999, s: 0..n-1, t: 0..n-1;graph n m from 0 acyclic path s to t, w: 1..9",
    ] {
        let shape = parsed(text);
        for (family, _) in styles(&shape) {
            let (data, note) = drawn(&shape, family, 5000, 1).unwrap();
            let written = shape.write(&data);
            assert!(note.is_none() && written.len() > 2000, "{family} of {text}");
            assert_eq!(shape.write(&shape.read(&written).unwrap()), written);
        }
    }
}

#[test]
fn a_given_input_must_have_its_path() {
    for (text, input, error) in [
        (MAZE, "2 3\nS#E\n...\n", ""),
        (MAZE, "2 3\nS#E\n.#.\n", "in `g`, the cell in row 1, column 1 is cut off"),
        (MAZE, "2 2\n#S\nE#\n", "row 1, column 2"),
        (GRAPH, "3 2\n2 3\n1 2\n", ""),
        (GRAPH, "3 2\n3 2\n1 2\n", "no path leads"),
        ("n: 1..9;graph n 0 path 1 to 5", "4\n", "outside"),
        ("hidden s: 1..3;graph 3 1 path s to 3", "2 3\n", ""),
    ] {
        assert_reading(text, input, error);
    }
}

#[test]
fn shrinking_keeps_the_path() {
    for (text, smallest) in [(MAZE, 5), (GRAPH, 8)] {
        let shape = parsed(text);
        let case = shape.case(drawn(&shape, "random", 2000, 0).unwrap().0);
        let input = shrunk(&shape, case, |text| text.lines().count() > 3, 3000);
        assert_eq!(input.split_whitespace().count(), smallest, "{input}");
    }
}

#[test]
fn a_misuse_is_refused_with_its_cause() {
    for (text, cause) in [
        ("s[3]: '.#' walls '#' connected", "only a grid of characters"),
        ("g[3][3]: '.#' connected", "name the walls first"),
        ("g[3][3]: '.#' walls '#'", "`connected` or `path`"),
        ("g[3][3]: '.#' walls '.#' connected", "not all"),
        ("g[3][3]: '.#' walls '#' path 'S' to '.'", "never has `S`"),
        ("g[3][3]: '.#' walls '#' path '.' to '#'", "in a wall"),
        ("g[3][3]: '.#' walls '#' path 1 to 2", "a character or a cell"),
        ("g[i in 1..3][3]: '.#' walls '#' path [i][1] to [1][1]", "a counter of its grid"),
        ("graph 3 3 path 1 3", "expected `to`"),
        ("graph 3 3 path 1 to 2 path 2 to 3", "only one `path`"),
        ("g[3][3]: 1..9 sorted", "a grid cannot be sorted"),
        ("g[3][3]: 'a-z' distinct", "a grid of characters"),
    ] {
        let error = Shape::parse(text).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error:?}");
    }
}
