//! From text to expressions and relations. Text that is not wholly a formula gives `None`.

use super::{Comparison, Expr, Name, Relation, Token, tokens};

/// It bounds the depth of every recursion over an expression.
const MAX_TOKENS: usize = 160;

const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "gcd", "len", "sum"];

struct Parser<'a> {
    /// The next one last.
    rest: Vec<Token<'a>>,
}

/// Those of a list such as `n, m and k`.
pub fn expressions(text: &str) -> Option<Vec<Expr>> {
    let mut parser = Parser::new(text)?;
    parser.list().filter(|_| parser.rest.is_empty())
}

/// Those between the neighbours of each chain in `text`.
pub fn relations(text: &str) -> Option<Vec<Relation>> {
    let (mut parser, mut relations) = (Parser::new(text)?, Vec::new());
    while !parser.rest.is_empty() {
        parser.chains(&mut relations)?;
        while parser.take(";") || parser.take(",") || parser.take("and") || parser.take(".") {}
    }
    (!relations.is_empty()).then_some(relations)
}

/// `1.5*10^5` as an integer, since the bounds of an integer have no point.
fn whole(product: Expr) -> Expr {
    let has_point = matches!(product.parts().first(), Some(Expr::Number(it)) if it.contains('.'));
    let value = product.constant().filter(|it| has_point && (10.0..1e15).contains(&it.abs()));
    value.map_or(product, |it| (it.round() as i128).into())
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Option<Self> {
        let rest = Vec::from_iter(tokens(text).into_iter().rev());
        (rest.len() <= MAX_TOKENS).then_some(Self { rest })
    }

    fn peek(&self) -> &str {
        self.rest.last().map_or("", Token::word)
    }

    fn take(&mut self, word: &str) -> bool {
        self.rest.pop_if(|token| token.word() == word).is_some()
    }

    /// A comma may join two names in one chain, as in `1 <= n, m <= 9`, or end a chain.
    fn chains(&mut self, relations: &mut Vec<Relation>) -> Option<()> {
        let (mut left, mut links) = (self.list()?, 0);
        let mut sign = self.comparison()?;
        loop {
            let (mut right, next) = (self.list()?, self.comparison());
            let is_constant = |expr: &Expr| expr.names().is_empty();
            let end = match (next, right.iter().position(is_constant)) {
                (None, _) => right.len(),
                (_, Some(0)) => 1,
                (_, Some(constant)) => constant,
                (Some(next), _) if links > 0 || next.1 != sign.1 || !is_constant(&left[0]) => 1,
                (Some((Comparison::Equal | Comparison::Unequal, _)), _) => 1,
                _ => right.len(),
            };
            let later = right.split_off(end);
            for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
                let (a, b) = if sign.1 { (b, a) } else { (a, b) };
                relations.push(Relation::new(a.clone(), sign.0, b.clone()));
            }
            let Some(next) = next else {
                // `k = 1, 2` means that it is one of them.
                return (sign.0 != Comparison::Equal || right.len() == 1).then_some(());
            };
            (left, links) = if later.is_empty() { (right, links + 1) } else { (later, 0) };
            sign = next;
        }
    }

    /// With whether its sides are swapped.
    fn comparison(&mut self) -> Option<(Comparison, bool)> {
        let comparison = match self.peek() {
            "<" | ">" => Comparison::Less,
            "<=" | ">=" => Comparison::AtMost,
            "=" | "==" => Comparison::Equal,
            "!=" => Comparison::Unequal,
            _ => return None,
        };
        Some((comparison, self.rest.pop()?.word().starts_with('>')))
    }

    fn list(&mut self) -> Option<Vec<Expr>> {
        let mut all = vec![self.sum()?];
        while self.take(",") | self.take("and") {
            // `a_1, a_2, ..., a_n` is each `a_i`.
            if self.take("...") {
                self.take(",");
                let Expr::Name(last) = self.sum()? else { return None };
                let is_other = |expr: &Expr| !matches!(expr, Expr::Name(it) if it.base.get(..1) == last.base.get(..1));
                let first =
                    all.drain(all.iter().rposition(is_other).map_or(0, |at| at + 1)..).next()?;
                let base = first.names()[0].base.trim_end_matches(char::is_numeric).into();
                all.push(Expr::Name(Name {
                    base,
                    indices: vec!["i".into(); last.indices.len().max(1)],
                    is_length: false,
                }));
            } else if !self.rest.is_empty() {
                all.push(self.sum()?);
            }
        }
        Some(all)
    }

    fn operator(&mut self, operators: &str) -> Option<char> {
        operators.chars().find(|operator| self.take(&operator.to_string()))
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut sum = self.product()?;
        while let Some(operator) = self.operator("+-") {
            sum = sum.with(operator, self.product()?);
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.power()?;
        loop {
            // As in `2n` and `n(n-1)`.
            let is_factor = self.peek() == "("
                || (product.integer().is_some() && regex!("^[A-Za-z]$").is_match(self.peek()));
            let is_cross = self.rest.len() > 1 && self.take("x");
            match self.operator("*/%").or((is_factor || is_cross).then_some('*')) {
                Some(operator) => product = whole(product.with(operator, self.power()?)),
                None => return Some(product),
            }
        }
    }

    fn power(&mut self) -> Option<Expr> {
        if self.take("-") {
            return Some(match self.power()? {
                Expr::Number(digits) if !digits.starts_with('-') => {
                    Expr::Number(format!("-{digits}"))
                }
                other => Expr::Operation('-', vec![other]),
            });
        }
        self.take("+");
        let base = self.atom()?;
        Some(if self.take("^") { base.with('^', self.power()?) } else { base })
    }

    fn atom(&mut self) -> Option<Expr> {
        match self.rest.pop()? {
            Token::Number(text) => Some(match text.split_once('e') {
                Some((factor, exponent)) => {
                    let power = Expr::from(10).with('^', Expr::Number(exponent.into()));
                    if factor == "1" {
                        power
                    } else {
                        whole(Expr::Number(factor.into()).with('*', power))
                    }
                }
                None => Expr::Number(text.into()),
            }),
            Token::Sign("(") => self.sum().filter(|_| self.take(")")),
            Token::Sign("|") => {
                Some(Expr::Call("abs", vec![self.sum().filter(|_| self.take("|"))?]))
            }
            Token::Name(name) => {
                let word = name.base.to_lowercase().replace("length", "len");
                let function = FUNCTIONS.into_iter().find(|it| *it == word);
                match function {
                    Some(function) if self.take("(") => {
                        Some(Expr::Call(function, self.list().filter(|_| self.take(")"))?))
                    }
                    Some("sum") if self.take("of") => {
                        Some(Expr::Call("sum", vec![self.product()?]))
                    }
                    _ => Some(Expr::Name(name)),
                }
            }
            _ => None,
        }
    }
}
