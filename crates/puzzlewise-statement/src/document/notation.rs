//! One notation for all formulas: `1 <= a_{i,j} <= 2*10^5`.

use regex_lite::Captures;

/// TeX's commands and Unicode's signs. Any other command becomes its name.
const SIGNS: [(&str, &str); 20] = [
    (r"\le \leq \leqq \leqslant ≤ ≦ ⩽", "<="),
    (r"\ge \geq \geqq \geqslant ≥ ≧ ⩾", ">="),
    (r"\ne \neq ≠", "!="),
    (r"\lt", "<"),
    (r"\gt", ">"),
    (r"\cdot \times \ast × · ⋅ ∙ ∗", "*"),
    (r"\dots \ldots \cdots \vdots \dotsc \dotsb … ⋯ ⋮ ‥ ︙", "..."),
    (r"\vert \lvert \rvert \mid ∣", "|"),
    (r"\in ∈", " in "),
    (r"\Rightarrow \implies ⇒ ⟹", " implies "),
    (r"\{ \lbrace", "⦃"),
    (r"\} \rbrace", "⦄"),
    (r"\sum ∑ Σ", " sum of "),
    (r"\bmod \mod", " % "),
    (r"\lfloor ⌊", "("),
    (r"\rfloor ⌋", ")"),
    ("− ‐ ‑", "-"),
    ("“ ” « » „", "\""),
    ("‘ ’", "'"),
    (r"\quad \qquad \space \enspace \\ \, \; \: \! ~", " "),
];

const STYLES: &str = "left right displaystyle limits rm bf it tt mathrm mathbf mathit text textbf textit \
    textrm emph operatorname boldsymbol underline bm big Big";

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₋ₙᵢⱼₘ";
const SCRIPTS_AS_LETTERS: &[u8] = b"0123456789-nijm";

/// Without the characters that cannot be seen, and with ordinary spaces.
pub fn cleaned(text: &str) -> String {
    let shown = text.chars().filter(
        |c| !matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{ad}'),
    );
    shown.map(|c| if c.is_whitespace() { ' ' } else { c }).collect()
}

fn plain_letter(letter: char) -> char {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    match u32::from(letter) {
        styled @ 0x1d400..=0x1d6a3 => LETTERS[(styled - 0x1d400) as usize % LETTERS.len()].into(),
        0x210e => 'h',
        wide @ 0xff01..=0xff5e => char::from((wide - 0xfee0) as u8),
        _ => letter,
    }
}

fn script(mark: char, letters: &str, text: &str) -> String {
    let places = text.chars().filter_map(|c| letters.chars().position(|other| other == c));
    format!("{mark}{{{}}}", String::from_iter(places.map(|at| char::from(SCRIPTS_AS_LETTERS[at]))))
}

fn sign(found: &Captures<'_>) -> String {
    let written = found[0].trim_end_matches("{}");
    let known = SIGNS.iter().find(|(signs, _)| signs.split(' ').any(|sign| sign == written));
    match (known, written.strip_prefix('\\')) {
        (Some((_, sign)), _) => (*sign).into(),
        (_, Some(name)) if STYLES.split(' ').any(|style| style == name) => String::new(),

        (_, Some(name)) => name.into(),
        _ => written.into(),
    }
}

pub fn normalized(line: &str) -> String {
    let text = String::from_iter(cleaned(line).chars().map(plain_letter));
    // A dollar in quotes is a character, and so is a brace.
    let text = regex!(r#"(['"]\$['"])|\$|\\[()\[\]]|\\(?:[hv]space|color)\{[^}]*\}"#)
        .replace_all(&text, "$1");
    let text = text.replace("``", "\"").replace("''", "\"").replace("<<", "\"").replace(">>", "\"");
    let text = text.replace('`', "").replace("{,}", ",");
    let text = regex!(r#"['"][()\[\]{}]+['"]"#)
        .replace_all(&text, |found: &Captures<'_>| found[0].replace('{', "⦃").replace('}', "⦄"));
    let text = regex!(r#"["'“«]?\\(?:texttt|mathtt|t)\{((?:\\.|[^{}])*)\}["'”»]?"#)
        .replace_all(&text, "\"$1\"");
    let text = regex!(&format!("[{SUPERSCRIPTS}]+"))
        .replace_all(&text, |found: &Captures<'_>| script('^', SUPERSCRIPTS, &found[0]));
    let text = regex!(&format!("[{SUBSCRIPTS}]+"))
        .replace_all(&text, |found: &Captures<'_>| script('_', SUBSCRIPTS, &found[0]));
    let text = regex!(r"\\[dt]?frac ?\{((?:[^{}]|\{[^{}]*\})*)\} ?\{([^{}]*)\}")
        .replace_all(&text, "($1)/($2)");
    let text = regex!(r"\\not ?=").replace_all(&text, "!=");
    let text = regex!(r"\\[A-Za-z]+(\{\})?|\\.|[^\x00-\x7d]").replace_all(&text, sign);
    let text = regex!(r"(min|max) ?⦃([^⦄]*)⦄").replace_all(&text, "$1($2)").replace(" _ ", "_");
    let text = without_groups(&text).replace('⦃', "{").replace('⦄', "}");
    let text = regex!(r"(\d) {2,}(\d)").replace_all(&text, "$1 $2");
    let text = regex!(r"\b[1-9]\d{0,2}(?:(?: \d{3})+|(?:,\d00)(?:,\d{3})*)\b")
        .replace_all(&text, |found: &Captures<'_>| found[0].replace([' ', ','], ""));
    let text = regex!(r" *(?:—|–|---) *| -- ").replace_all(&text, |found: &Captures<'_>| {
        // A short dash with no spaces is a minus sign.
        if &found[0] == "–" { "-" } else { " — " }
    });
    let text = regex!(r"^ *(?:[-*•] +([^\d ]|\d+ *<)|•)").replace(&text, "$1");
    let text = regex!(r"\.{3,}(?: ?\.+)*|\. \. \.").replace_all(&text, "...");
    let text = Vec::from_iter(text.split_whitespace()).join(" ").replace(" ^ ", "^");
    let text = regex!(r"(of|and|or|is|,) \.(\.$|,| and| or)").replace_all(&text, "$1 '.'$2");
    let sum = regex!(
        r"sum of _\{\w=[01]\}\^(?:\w|\([^()]*\)) ?|\b([A-Za-z]+)_?1 ?\+ ?(?:\w+ ?\+ ?)*\.\.\. ?\+ ?[A-Za-z]+_?\w\b"
    );
    sum.replace_all(&text, "sum of $1").into()
}

/// Keeps only the braces of an index of several letters. An exponent gets brackets.
fn without_groups(text: &str) -> String {
    let (mut kept, mut starts) = (String::new(), Vec::new());
    for letter in text.chars() {
        match letter {
            '{' => starts.push(kept.len()),
            '}' if !starts.is_empty() => {
                let group = kept.split_off(starts.pop().unwrap_or_default());
                let is_script = kept.ends_with(['^', '_']) && starts.last() != Some(&kept.len());
                let tight = group.replace(' ', "");
                let is_number = tight.trim_start_matches('-').chars().all(|c| c.is_ascii_digit());
                let written = match kept.chars().last().filter(|_| is_script) {
                    Some(_) if tight.is_empty() => {
                        kept.pop();
                        group
                    }
                    Some(_) if tight.len() == 1 => tight,
                    Some('^') if is_number || ["th", "st", "nd"].contains(&&*tight) => tight,
                    Some('^') => format!("({tight})"),
                    Some(_) => format!("{{{tight}}}"),
                    None if group.contains(',') && !group.contains('<') => format!("{{{group}}}"),
                    None => group,
                };
                kept += &written;
            }
            _ => kept.push(letter),
        }
    }
    kept
}
