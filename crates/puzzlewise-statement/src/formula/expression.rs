//! Expressions, first with the names that a statement gives, and then with variables.

use super::Name;

/// The place of a variable in its model.
pub type Id = usize;

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    /// As it is written.
    Number(String),
    Name(Name),
    /// A variable, or each of its values.
    Value(Id),
    /// The value of a variable at some places.
    At(Id, Vec<Expr>),
    /// The place in a list, or the turn of a repeat.
    Counter,
    Operation(char, Vec<Expr>),
    /// `min`, `max`, `abs`, `gcd`, `len`, `sum` over a list, or `total` over a whole input.
    Call(&'static str, Vec<Expr>),
}

impl From<i128> for Expr {
    fn from(value: i128) -> Self {
        Self::Number(value.to_string())
    }
}

impl Expr {
    pub fn with(self, operator: char, other: Self) -> Self {
        Self::Operation(operator, vec![self, other])
    }

    pub fn integer(&self) -> Option<i128> {
        // Then the sum of two is exact.
        if let Self::Number(text) = self {
            text.parse().ok().filter(|_| text.len() < 36)
        } else {
            None
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        match (&self, self.integer()) {
            (_, Some(value)) => (value + amount).into(),
            (Self::Operation(sign @ ('+' | '-'), parts), _)
                if parts.len() == 2 && parts[1].integer().is_some() =>
            {
                let last = parts[1].integer().unwrap_or_default();
                parts[0].clone().plus(amount + if *sign == '+' { last } else { -last })
            }
            _ if amount == 0 => self,
            _ => self.with(if amount > 0 { '+' } else { '-' }, amount.abs().into()),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::At(_, parts) | Self::Operation(_, parts) | Self::Call(_, parts) => parts,
            _ => &[],
        }
    }

    pub fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.parts().iter().any(|part| part.has(is_wanted))
    }

    pub fn variables(&self) -> Vec<Id> {
        let own = if let Self::Value(id) | Self::At(id, _) = self { Some(*id) } else { None };
        own.into_iter().chain(self.parts().iter().flat_map(Self::variables)).collect()
    }

    pub fn names(&self) -> Vec<&Name> {
        let own = if let Self::Name(name) = self { Some(name) } else { None };
        own.into_iter().chain(self.parts().iter().flat_map(Self::names)).collect()
    }

    /// The same with `change` applied to each of its parts.
    pub fn try_map(&self, change: impl FnMut(&Self) -> Option<Self>) -> Option<Self> {
        let parts = self.parts().iter().map(change).collect::<Option<_>>()?;
        Some(match self {
            Self::At(id, _) => Self::At(*id, parts),
            Self::Operation(operator, _) => Self::Operation(*operator, parts),
            Self::Call(name, _) => Self::Call(name, parts),
            other => other.clone(),
        })
    }

    /// Close enough to compare bounds, and exact for sizes.
    pub fn value(&self, known: &dyn Fn(Id) -> Option<f64>) -> Option<f64> {
        let parts =
            self.parts().iter().map(|part| part.value(known)).collect::<Option<Vec<_>>>()?;
        Some(match (self, &parts[..]) {
            (Self::Number(text), _) => text.parse().ok()?,
            (Self::Value(id), _) => known(*id)?,
            (Self::Operation('-', _), [a]) => -a,
            (Self::Operation('+', _), [a, b]) => a + b,
            (Self::Operation('-', _), [a, b]) => a - b,
            (Self::Operation('*', _), [a, b]) => a * b,
            (Self::Operation('/', _), [a, b]) => (a / b).floor(),
            (Self::Operation('^', _), [a, b]) => a.powf(*b),
            (Self::Call("min", _), _) => parts.into_iter().reduce(f64::min)?,
            (Self::Call("max", _), _) => parts.into_iter().reduce(f64::max)?,
            _ => return None,
        })
    }

    pub fn constant(&self) -> Option<f64> {
        self.value(&|_| None)
    }
}
