//! The TeX of Kattis and Polygon, as HTML. Its formulas stay as they are.

pub fn to_html(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let text = regex!(r"(?m)(^|[^\\])%.*").replace_all(&text, "$1");
    let text = regex!(r"\\exmp\{\s*([^}]*)\}\s*\{\s*([^}]*)\}").replace_all(
        &text,
        "<h2>Sample input</h2><pre>$1</pre><h2>Sample output</h2><pre>$2</pre>",
    );
    let text = regex!(r"\\begin\{problem\}\{[^}]*\}\{([^}]*)\}\{([^}]*)\}\{([^}]*)\}\{([^}]*)\}")
        .replace_all(&text, "<p>input: $1<p>output: $2<p>time limit: $3<p>memory limit: $4<p>");
    let text = regex!(r"\\(?:(?:sub)*section|problemname)\*?\{([^}]*)\}|\\(Input|Output)File|\\(Note|Example|Scoring|Interaction)s?\b")
        .replace_all(&text, "<h2>$1$2$3</h2>");
    let text = text.replace(r"\begin{verbatim}", "<pre>").replace(r"\end{verbatim}", "</pre>");
    let text = regex!(r"\\(illustration|includegraphics|caption|label)\b.*").replace_all(&text, "");
    regex!(r"\n[ \t]*\n|\\item\b|\\(begin|end)\{\w+\*?\}").replace_all(&text, "</p>").into()
}
