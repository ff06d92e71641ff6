//! The conditions after `require`.

use super::Parser;
use super::lexer::Class;
use super::operand::{INTEGER, Meaning, Operand};
use crate::syntax::{Clause, Comparison, Condition, FieldId, Item, Pairing, Rule, Term, Usage};
use puzzlewise_text::{Diagnostic, Span};

/// Of all conditions together. Each may be computed for every value of an input.
const MAX_OPERATORS: usize = 1000;

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];

type Parsed = Result<Condition, Diagnostic>;

impl<'a> Parser<'a> {
    /// An item for each part that `and` joins.
    pub(super) fn requirement(&mut self, start: usize) -> Result<Vec<Item>, Diagnostic> {
        (self.operators, self.is_in_condition) = (0, true);
        self.earlier_terms.clear();
        let condition = self.any()?;
        self.is_in_condition = false;
        let span = self.span_from(start);
        self.condition_operators += self.operators;
        if self.condition_operators > MAX_OPERATORS {
            let message = format!("conditions may have at most {MAX_OPERATORS} operators in all");
            return Err(Diagnostic::at(span, message));
        }
        let parts = condition.conjuncts().into_iter();
        parts
            .map(|part| self.add_clause(part, span.clone()).map(Rule::Require).map(Item::Rule))
            .collect()
    }

    /// Returns its index. The fields of this block are drawn to meet it.
    pub(super) fn add_clause(
        &mut self,
        condition: Condition,
        span: Span,
    ) -> Result<usize, Diagnostic> {
        let (counters, mut fields): (Vec<_>, Vec<_>) = condition
            .fields()
            .into_iter()
            .partition(|&id| self.fields[id].counted_list().is_some());
        let mut lists = Vec::from_iter(condition.probes().iter().map(|probe| probe.list));
        lists.sort_unstable();
        lists.dedup();
        let same_line = self.clauses.last().filter(|last| last.span == span);
        let text =
            same_line.map_or_else(|| self.text[span.clone()].into(), |last| last.text.clone());
        let mut clause = Clause {
            span,
            text,
            condition,
            over: None,
            counters: [None; 2],
            last_field: None,
            lists,
            pairing: None,
        };
        if let Some(owner) = self.home
            && clause.condition.terms().into_iter().any(Term::uses_earlier)
        {
            if !counters.is_empty() {
                return Err(Diagnostic::at(
                    clause.span,
                    "a condition cannot have both `earlier` and a list's counter",
                ));
            }
            // No value is fitted to it: a turn that breaks it is drawn again.
            (clause.pairing, clause.last_field) = (Some(self.pairings.len()), Some(FieldId::MAX));
            self.pairings.push(Pairing { owner, terms: self.earlier_terms.clone() });
            self.clauses.push(clause);
            return Ok(self.clauses.len() - 1);
        }
        if !counters.is_empty() {
            let list = self.bind_counters(&mut clause, &counters)?;
            self.fields[list].add_usage(Usage::Cells);
            fields.push(list);
        }
        clause.last_field = fields.iter().copied().max();
        for &id in self.scope[self.block_start..].iter().filter(|id| fields.contains(id)) {
            self.fields[id].clauses.push(self.clauses.len());
        }
        self.clauses.push(clause);
        Ok(self.clauses.len() - 1)
    }

    /// Finds the list whose places `counters` count. Several lists may call their counter `i`. Then
    /// the first of them that the clause looks at is meant, or else the latest.
    fn bind_counters(
        &self,
        clause: &mut Clause,
        counters: &[FieldId],
    ) -> Result<FieldId, Diagnostic> {
        let name = |id: FieldId| &self.fields[id].name;
        let bound_to = |list: FieldId| {
            let mut bound = [None; 2];
            for &counter in counters {
                let is_same = |own: Option<FieldId>| own.map(name) == Some(name(counter));
                bound[self.fields[list].counters.into_iter().position(is_same)?] = Some(counter);
            }
            Some((list, bound))
        };
        let latest = self.fields[counters[0]].counted_list();
        let error = |message: &str| Diagnostic::at(clause.span.clone(), message);
        let (list, bound) = (clause.lists.iter().copied().chain(latest).find_map(bound_to))
            .ok_or_else(|| error("a condition can use the counters of only one list or grid"))?;
        // Or it would go through the whole list in every turn.
        if self.repeat_start.is_some_and(|start| list < start) {
            return Err(error("a condition with a list's counter cannot be in an inner repeat")
                .help("to keep a value out of a list, write `require count(a, x) == 0`"));
        }
        (clause.over, clause.counters) = (Some(list), bound);
        Ok(list)
    }

    fn any(&mut self) -> Parsed {
        self.joined("or", Self::all, Condition::Any)
    }

    fn all(&mut self) -> Parsed {
        self.joined("and", Self::simple, Condition::All)
    }

    fn joined(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Parsed,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Parsed {
        let mut parts = vec![part(self)?];
        while self.take(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn simple(&mut self) -> Parsed {
        let first = self.peek().token;
        if first.text == "not" && self.look_up(first).is_err() {
            self.advance();
            return self.nested(Self::simple).map(Condition::negated);
        }
        let inner = if self.at_prime(0) {
            self.next += 2;
            self.count_operator()?;
            Condition::Prime { term: self.nested(Self::sum)?.integer()?, is_prime: true }
        } else if self.at_condition_in_brackets() {
            self.advance();
            self.nested(Self::any)?
        } else {
            return self.comparisons();
        };
        self.require(")").map(|()| inner)
    }

    fn at_prime(&self, ahead: usize) -> bool {
        [ahead, ahead + 1].map(|at| self.peek_ahead(at).token.text) == ["prime", "("]
    }

    /// Tells `(a < b) or c` from `(a + b) < c`.
    fn at_condition_in_brackets(&self) -> bool {
        let mut depth = 0;
        for ahead in 0.. {
            let lexeme = self.peek_ahead(ahead);
            match lexeme.token.text {
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            if depth <= 0 || matches!(lexeme.class, Class::LineEnd | Class::End) {
                break;
            }
            if self.at_prime(ahead)
                || COMPARISONS.iter().any(|(sign, _)| *sign == lexeme.token.text)
            {
                return true;
            }
        }
        false
    }

    /// `a < b`, or a chain such as `a < b <= c`.
    fn comparisons(&mut self) -> Parsed {
        let (mut left, mut parts) = (self.sum()?, Vec::new());
        while let Some((_, comparison)) = COMPARISONS.into_iter().find(|(sign, _)| self.take(sign))
        {
            self.count_operator()?;
            let right = self.sum()?;
            let sides = self.sides(comparison, left, right.clone())?;
            parts.push(Condition::Compare(comparison, sides));
            left = right;
        }
        if parts.is_empty() {
            return Err(self.peek().expected("a comparison, such as `==` or `<`"));
        }
        Ok(Condition::All(parts))
    }

    /// Terms that can be compared as integers.
    fn sides(
        &self,
        comparison: Comparison,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Result<[Term; 2], Diagnostic> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        for side in [&left, &right].into_iter().filter(|_| !is_equality) {
            match side.meaning {
                Meaning::Whole(_) => _ = side.places()?,
                Meaning::Symbol(id) if self.has_long_words(id) => {
                    return Err(side.error("words can be compared only with `==` and `!=`"));
                }
                _ => {}
            }
        }
        Ok(match (left.meaning, right.meaning) {
            (Meaning::Whole(id), _) => [left.term, self.as_whole_of(id, right)?],
            (_, Meaning::Whole(id)) => [self.as_whole_of(id, left)?, right.term],
            (Meaning::Symbol(id), _) => [left.term, self.as_value_of(id, right)?],
            (_, Meaning::Symbol(id)) => [self.as_value_of(id, left)?, right.term],
            _ => unquoted(left).aligned(unquoted(right))?.0,
        })
    }
}

/// A digit of a string is a number, so `"0"` may stand for 0.
fn unquoted(operand: Operand<'_>) -> Operand<'_> {
    let Meaning::Quoted(text) = operand.meaning else { return operand };
    match text.parse::<i64>() {
        Ok(number) => Operand { term: Term::Constant(number.into()), meaning: INTEGER, ..operand },
        Err(_) => operand,
    }
}
