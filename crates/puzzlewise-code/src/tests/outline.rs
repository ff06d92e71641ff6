use crate::languages::{Cpp, Java, JavaScript, Python};
use crate::outline::{Container, Outline, Syntax, Type, without_web_markup};
use puzzlewise_shape::Random;

fn short(kind: &Type) -> String {
    match kind {
        Type::Integer { bits, is_signed } => {
            format!("{}{bits}", if *is_signed { 'i' } else { 'u' })
        }
        Type::List(Container::Sequence | Container::Array(_), item) => format!("[{}]", short(item)),
        Type::List(container, _) => format!("{container:?}"),
        other => format!("{other:?}"),
    }
}

/// Each function that is no helper, with its parameters' names and types.
fn entries(source: &str, language: &'static dyn Syntax) -> String {
    let outline = Outline::new(source, language);
    let entries = outline.entries().into_iter().map(|function| {
        let parameters = function
            .parameters
            .iter()
            .map(|parameter| format!("{} {}", parameter.name, short(&parameter.kind)));
        format!(
            "{}({}){}",
            function.path(),
            Vec::from_iter(parameters).join(", "),
            if function.returns_nothing { " void" } else { "" }
        )
    });
    Vec::from_iter(entries).join("; ")
}

#[test]
fn signatures_are_read_in_every_language() {
    for (language, source, expected) in [
        (
            &Cpp as &dyn Syntax,
            "typedef long long ll;\n#define vi std::vector<int>\nstatic ll f(const vi &a, int g[][N], unsigned long k = 2, char *s = 0) { return '}'; }",
            "f(a [i32], g [[i32]], k u64, s Text)",
        ),
        (
            &Cpp,
            "struct P { P(int x) : x(x) {} int x; bool operator<(P o) const { return 0; } };\nclass Solution { int h(int) { return 1'000; } public:\n void f(vector<pair<int, int>>& e, ListNode* l, map<int, int> m) { h(1); } };",
            "Solution.f(e [Tuple], l Linked, m Unsupported) void",
        ),
        (
            &Java,
            "class A { static int[] d = {1}; class B { int g() { return 1; } }\n @SuppressWarnings(\"x\") public static long f(Integer x[], List<List<String>> y, char[][] z) throws E { return 0; } }",
            "A.f(x [i32], y [[Text]], z [[Character]])",
        ),
        (
            &Python,
            "Grid = List[List[str]]\nclass Solution:\n  def f(self, g: Grid, root: 'Optional[TreeNode]', k=1) -> int:\n    return self.h()\n  def h(self): return 1",
            "Solution.f(g [[Text]], root Tree, k Unknown)",
        ),
        (
            &Python,
            "def f(a, head):\n  \"\"\"\n  :type a: List[int]\n  \"\"\"\n  def g():\n    return head.next\n  if g():\n    return\n  print(a)\nf([1], 2)",
            "f(a [i128], head Linked) void",
        ),
        (
            &JavaScript,
            "/**\n * @param {character[][]} g\n */\nvar f = function(g, k) { g.sort((a, b) => { return /}/.test(a); }); };\nconst h = x => x + 1\nfunction z(...all) { return 1 }",
            "f(g [[Character]], k Unknown) void; h(x Unknown); z()",
        ),
        (
            &Python,
            "def f(a) -> list:\n a.sort()\ndef g(a):\n if a: return None\n a.sort()\ndef h(x):\n y = x\n return y.next",
            "f(a Unknown); g(a Unknown) void; h(x Linked)",
        ),
        (
            &JavaScript,
            "/** @return {number[]} */\nvar f = function(a) { a.sort(); };\nfunction g(a) { return null; }",
            "f(a Unknown); g(a Unknown) void",
        ),
    ] {
        assert_eq!(entries(source, language), expected);
    }
}

#[test]
fn reading_input_is_told_from_naming_it() {
    for (language, source, reads) in [
        (&Python as &dyn Syntax, "def f(input: str): return len(input)  # not input()", false),
        (&Python, "n = int(input())", true),
        (&Python, "def f(input):\n s = input", false),
        (&Python, "from mine import numbers\nprint(numbers())", true),
        (
            &Java,
            "import static java.lang.System.*; class A { static void main(String[] a) {} }",
            true,
        ),
        (&Cpp, "auto fast = cin.tie(nullptr); class Solution {};", false),
        (&Cpp, "#define read(x) std::cin >> x\nint main() { }", true),
        (
            &Java,
            "class Solution { public static void main(String[] a) { new Scanner(System.in); } }",
            true,
        ),
    ] {
        assert_eq!(Outline::new(source, language).reads_input(), reads, "{source}");
    }
}

#[test]
fn edits_keep_the_lines() {
    assert_eq!(
        without_web_markup("<script>\nif (a <\u{a0}b)\u{200b} f();\n</script>"),
        "\nif (a < b) f();\n"
    );
    let outline = Outline::new(
        "#define N 3\nint f(int a[N]) { auto g = [&](this auto&& me) { me(); }; g(); return a[N - 1]; }",
        &Cpp,
    );
    assert_eq!(
        outline.for_caller(&outline.literals()),
        "#define N int(puzzlewise_number(0, 3))\nint f(int a[512]) { auto g = [&]( auto&& me) { me(me); }; g(g); return a[N - 1]; }"
    );
}

#[test]
fn any_text_can_be_outlined() {
    let pieces = "def|class|function|typedef|using|package|#define|this|int|f|a|N|main|5|(|(|)|)|[|]|{|}|<|>|=|=>|:|;|,|.|*|\"|'|`|/|/*|\\|é|\n|\n  |return|public";
    let (pieces, mut random) = (Vec::from_iter(pieces.split('|')), Random::new(971));
    for _ in 0..20_000 {
        let source = Vec::from_iter((0..random.below(40)).map(|_| random.pick(&pieces))).join(" ");
        for language in [&Python as &dyn Syntax, &Cpp, &Java, &JavaScript] {
            let outline = Outline::new(&source, language);
            entries(&source, language);
            let edited = outline.for_caller(&outline.literals());
            assert!(
                language.has_only_methods() || edited.lines().count() == source.lines().count(),
                "{source}"
            );
        }
    }
}

#[test]
fn quoted_words_leave_out_comments_and_escapes() {
    let source = "# 'old'\nif s in ('meow', \"pea soup\", 'x'): print('meow', end='a\\n')";
    assert_eq!(Outline::new(source, &Python).quoted_words(), ["meow", "pea soup"]);
}

#[test]
fn a_driver_gives_words_for_false_and_true() {
    let (python, script) = ("def f(x): return x", "function f(x) { return x; }");
    for (language, function, driver, words) in [
        (&Python as &dyn Syntax, python, "print('A' if f(1) else 'B')", Some(["B", "A"])),
        (
            &Python,
            python,
            "x = 'x'\nif not f(1):\n print('A')\nelse:\n print('B')",
            Some(["A", "B"]),
        ),
        (&Python, python, "r = f(1)\nif r == 0: print('A')\nelse: print('B')", Some(["A", "B"])),
        (&Python, python, "print(f(1), 'A', 'B')", None),
        (&JavaScript, script, "console.log(f(1) ? 'A' : 'B')", Some(["B", "A"])),
        (
            &Cpp,
            "bool f(int x) {}",
            "int main() { if (!f(1)) puts(\"A\\n\"); else puts(\"B\"); }",
            Some(["A", "B"]),
        ),
    ] {
        let source = format!("{function}\n{driver}");
        assert_eq!(
            Outline::new(&source, language).functions[0].driver_words,
            words.map(|words| words.map(String::from)),
            "{driver}"
        );
    }
}

#[test]
fn quoted_numbers_are_found_in_their_usual_forms() {
    let source = "#define N 5005\nint a = 1'000'000, b = 1e9, c = 1 << 20, d = 0xFF, x25 = 7; long e = 86400LL;";
    let numbers = Outline::new(source, &crate::languages::Cpp).quoted_numbers();
    assert_eq!(numbers, [20, 255, 5005, 86400, 1_000_000, 1 << 20, 1_000_000_000]);
}
