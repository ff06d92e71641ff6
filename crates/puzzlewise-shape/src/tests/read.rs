//! Long and ambiguous texts, messages, and the arguments that a text gives.

use super::{generate, parsed};
use crate::Value;

#[test]
fn reading_refuses_each_broken_rule() {
    for (shape, text, cause) in [
        ("x: 1..5", "6", "from 1 to 5"),
        ("n: 1..5\na[n]: 1..9", "2\n1 2 3", "end of the line"),
        ("a[2]: 1..9 sorted", "2 1", "sorted"),
        ("a[2]: 1..9 distinct", "2 2", "repeated"),
        ("s[3]: \"a\" once \"b\"", "abb", "once"),
        ("repeat 2 { x: 1..9 }\nsum x <= 9", "5\n5", "is 10, but it may be at most 9"),
        ("k: 1..9\nrepeat 2 { x: -9..9 }\nsum x * x <= k", "7\n-2\n-2", "is 8"),
        ("either { 'add' } or { 'pop' }", "top", "`add` or `pop`"),
        ("a[1..3]: 1..2, x: 1..5", "1 2 6", "`x` from 1 to 5"),
        ("g[10^30][0]: 0", "", "more than 2*10^6"),
        ("tree 4", "1 2\n2 3\n3 1", "cycle"),
        ("graph 4 3 connected", "1 2\n2 3\n3 1", "connect"),
        ("graph 3 2", "1 2\n2 1", "repeated"),
        ("graph 3 1", "2 2", "itself"),
        ("graph 3 3 directed acyclic", "1 2\n2 3\n3 1", "cycle"),
        ("graph 2 1 directed connected", "2 1", "reach"),
        ("a: 1..9, b: 1..9;require a != b", "3 3", "breaks `require a != b`"),
        ("p[i in 1..3]: 1..3;require p[i] != i", "2 2 1", "at i = 2"),
        ("p[i in 2..3]: 1..i-1", "1 3", "`p` from 1 to 2"),
        ("repeat 3 distinct { x: 1..9 }", "1\n2\n1", "items 1 and 3 are alike"),
        ("a[2]: 1..9 sorted descending", "1 2", "sorted"),
        ("x: 0..1 decimals 2", "0.125", "from 0.00 to 1.00, with at most 2 decimal places"),
        ("id: /A[0-9]{2}/", "A1", "does not match"),
        ("s[2]: '()' balanced", ")(", "not balanced"),
        ("tree 2 from 0", "1 2", "from 0 to 1"),
        ("graph 2 1 ordered", "2 1", "larger vertex first"),
        ("t[1..3]: 1..9 binary", "1 null null 2", "no parent"),
        ("t[3]: 1..9 binary sorted distinct", "2 3 1", "sorted"),
    ] {
        let error = parsed(shape).read(text).unwrap_err();
        assert!(error.message.contains(cause), "{shape}: {}", error.message);
    }
}

#[test]
fn long_inputs_of_ambiguous_shapes_read_back() {
    for text in [
        "n: 1..10^6\nrepeat n { either { x: 1..9 } or { x: 1..9\n y: 1..9 } }",
        "n: 1..10^6\nrepeat n { either { x: 1..9 } or { y: 1..9 } }\nsum x <= 3 * n",
        "n: 1..10^6\nrepeat n { a[0..3]: 1..2, b[0..3]: 1..2 }",
        "a[1..10^6]: 1..10^6, n: 1..10^6, b[n]: 1..10^6",
        "a[1..10^6]: 1..10^6 sorted, b[1..10^6]: 1..10^6",
        "a[1..10^6]: 1..9, b[len(a)]: 1..9",
    ] {
        let shape = parsed(text);
        let input = generate(&shape, "random", 20_000, 1).unwrap();
        let read = shape.read(&input).unwrap_or_else(|error| panic!("{error:?} for {text}"));
        assert!(shape.write(&read) == input, "{text}");
    }
}

#[test]
fn a_long_input_is_read_without_deep_recursion() {
    let shape = parsed("repeat 200000 { either { 'a' } or { x: 0..9 } }");
    let text = "a\n7\n".repeat(100_000);
    assert!(shape.write(&shape.read(&text).unwrap()) == text);
}

#[test]
fn a_mistake_after_many_ambiguous_lines_is_found() {
    let shape = parsed("repeat 500 { either { x: 1..9 } or { y: 1..9 } }\nz: 1..9");
    let error = shape.read(&("1\n".repeat(500) + "77\n")).unwrap_err();
    assert_eq!(error.span, Some(1000..1002));
}

#[test]
fn a_list_without_a_count_leaves_words_for_the_rest_of_its_line() {
    let shape = parsed("a[1..3]: 1..2, x: 1..2");
    let arguments = shape.arguments(&shape.read("1 2 1").unwrap());
    assert!(arguments[0].sizes == [2] && arguments[1].value.integer() == Some(1));
}

#[test]
fn fields_are_located_by_their_counts_alone() {
    let shape = parsed("n: 1..2\na[n-1]: 0..1\nrepeat 2 { x: 0..1 }\ng[n][2]: 0");
    for text in ["3\n7\n8\nno\n5\n1 2\n3 4\n5 6\n", "3 7 8 no 5 1 2 3 4 5 6"] {
        let fields = shape.locate(text).unwrap();
        let words = |name| Vec::from_iter(fields.tokens(name).map(|token| token.text)).join(" ");
        assert_eq!(["a", "x", "g"].map(words), ["7 8", "no 5", "1 2 3 4 5 6"]);
    }
    // Both ways to read give one message for one mistake.
    for (text, cause) in
        [("2\n", "1 value of `a`, not 0"), ("2\n1\n0\n0\n0 0\n0\n", "value 2 of 2 in row 2 of 2")]
    {
        let error = shape.locate(text).err().unwrap();
        assert!(error.message.contains(cause), "{}", error.message);
        assert_eq!(error.message, shape.read(text).unwrap_err().message);
    }
    assert_eq!(shape.locate("0\n1\n").err().unwrap().span, Some(0..1));
}

#[test]
fn a_function_gets_each_kind_of_value() {
    let shape = parsed("x: 0..1 decimals 2;w[2]: /[a-z]{1,2}/;t[2]: 1..9 binary;tree 2 from 0");
    let arguments = shape.arguments(&shape.read("0.50\nab c\n1 null 2\n0 1\n").unwrap());
    let integer = Value::Integer;
    let expected = [
        ("x", Value::Decimal("0.50".into())),
        ("w", Value::List(vec![Value::Text("ab".into()), Value::Text("c".into())])),
        ("t", Value::Tree(vec![Some(integer(1)), None, Some(integer(2))])),
        ("", Value::List(vec![Value::List(vec![integer(0), integer(1)])])),
    ];
    assert!(
        arguments.iter().map(|argument| (&*argument.name, argument.value.clone())).eq(expected)
    );
}

#[test]
fn a_decimal_may_be_given_with_fewer_places() {
    let shape = parsed("x: 0..1 decimals 6;a[1..9]: -9..9 decimals 2 sorted, y: 0..9 decimals 1");
    let written = shape.write(&shape.read("0.25\n-3 -0.5 0 1.25 7\n").unwrap());
    assert_eq!(written, "0.250000\n-3.00 -0.50 0.00 1.25 7.0\n");
    for wrong in ["2", "1.1", "0.1234567", &"9".repeat(38)] {
        assert!(shape.read(&format!("{wrong}\n1 1\n")).is_err(), "{wrong}");
    }
}

#[test]
fn calls_are_read_as_leetcode_writes_them() {
    let cache = "capacity: 1..9;repeat 1..9 { either { 'put', key: 0..9, value: 0..9 } or { 'get', key: 0..9 } or { 'clear' } }";
    for (shape, call, wanted) in [
        ("n: 1..9, k: 1..n;nums[n]: 0..9", "nums = [0,1,0], k = 3", Ok("3 3\n0 1 0\n")),
        ("n: 1..9, k: 1..n;nums[n]: 0..9", "[0, 1,\n0]\r\n2\r\n", Ok("3 2\n0 1 0\n")),
        ("n: 1..9, k: 1..n;nums[n]: 0..9", "Input: nums = [0], k = 3", Err("`k`")),
        ("n: 1..9, k: 1..n;nums[n]: 0..9", "nums = [0]", Err("more fields")),
        ("nums[1..9]: 0..9", "nums = [0], k = 1", Err("more values")),
        ("nums[1..9]: 0..9", "nums = [0,,]", Err("not JSON")),
        ("s[0..9]: 'a-z =,'", "s = \"a = b, c\"", Ok("a = b, c\n")),
        ("r: 1..9, c: 1..9;grid[r][c]: '01'", "[[\"1\",\"0\"],[\"0\",\"0\"]]", Ok("2 2\n10\n00\n")),
        ("r: 1..9, c: 1..9;grid[r][c]: 0..1", "[[1,0],[0]]", Err("a value for `grid`")),
        ("words[1..9]: /[a-z]{0,3}/, k: 1..9", "[\"ab\",\"\"]\n4", Ok("ab \"\" 4\n")),
        ("root[0..9]: 0..9 binary;p: one of root", "root = [1,null,2], p = 2", Ok("1 null 2\n2\n")),
        (
            "n: 1..9, m: 0..9;graph n m from 0, w: 1..9",
            "n = 4, edges = [[0,1,7]]",
            Ok("4 1\n0 1 7\n"),
        ),
        ("n: 1..9;tree n from 0", "[[0,1],[1,2]]", Ok("3\n0 1\n1 2\n")),
        ("repeat 1..9 { k: 1..9, row[k]: 1..9 }", "[[1],[2,3]]", Ok("1 1\n2 2 3\n")),
        ("x: -9..9 decimals 5;flag: 0..1", "x = 0.00001, flag = true", Ok("0.00001\n1\n")),
        (
            cache,
            "[\"Cache\",\"put\",\"clear\",\"get\"]\n[[2],[1,5],[],[1]]",
            Ok("2\nput 1 5\nclear\nget 1\n"),
        ),
        (cache, "[\"Cache\",\"take\"]\n[[2],[1]]", Err("take")),
    ] {
        let shape = super::parsed(shape);
        match (shape.read_call(call).unwrap(), wanted) {
            (Ok(data), Ok(text)) => assert_eq!(shape.write(&data), text),
            (Err(error), Err(cause)) => assert!(error.message.contains(cause), "{call}: {error:?}"),
            (read, _) => panic!("{call}: {read:?}"),
        }
    }
    assert!(super::parsed("a[2]: 1..9").read_call("1 2\n").is_none());
}
