use super::run::Output;
use puzzlewise_shape::{Case, Data, Shape};

/// One input of a test, from a shape, a file or the user's generator.
#[derive(Debug, Clone, Default)]
pub struct Input {
    pub text: String,
    /// There is none without a shape.
    pub data: Option<Data>,
    /// The right answer, if a file has it.
    pub answer: Option<Output>,
    /// Words that follow "the input is", if it is a sample, or from no shape.
    pub origin: Option<String>,
}

impl From<Case> for Input {
    fn from(case: Case) -> Self {
        Self { text: case.text, data: Some(case.data), answer: None, origin: None }
    }
}

impl Input {
    /// How large it is, in each of the ways that can make it slow to solve.
    pub(crate) fn measures(&self, shape: Option<&Shape>) -> Vec<f64> {
        if let Some((shape, data)) = shape.zip(self.data.as_ref()) {
            return shape.measures(data);
        }
        let magnitude = |token: &str| {
            token
                .parse::<f64>()
                .ok()
                .filter(|value| value.is_finite())
                .map_or(token.len() as f64, f64::abs)
        };
        let tokens = self.text.split_ascii_whitespace();
        // The first token is most often a size.
        vec![
            tokens.clone().count() as f64,
            tokens.clone().next().map_or(0.0, magnitude),
            tokens.map(magnitude).fold(0.0, f64::max),
        ]
    }
}
