//! What a statement says of the judge's limits and files.

use std::time::Duration;

use crate::document::{Document, text_of};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Limits {
    pub time: Option<Duration>,
    /// In MiB.
    pub memory: Option<u64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl Limits {
    /// A value that no judge has is left out.
    pub(crate) fn new(
        seconds: Option<f64>,
        megabytes: Option<f64>,
        files: [Option<String>; 2],
    ) -> Self {
        let [input_file, output_file] =
            files.map(|it| it.filter(|name| regex!(r"^\w[\w.-]*$").is_match(name)));
        Self {
            time: seconds.filter(|it| (0.01..=1000.0).contains(it)).map(Duration::from_secs_f64),
            memory: megabytes.filter(|it| (1.0..=1e6).contains(it)).map(|it| it as u64),
            input_file,
            output_file,
        }
    }
}

pub fn limits(document: &Document) -> Limits {
    let text = &(text_of(&document.story) + " " + &text_of(&document.constraints));
    let time = regex!(r"(?i)time limit\D{0,20}(\d+(?:\.\d+)?) ?(ms|milli|s)").captures(text);
    let memory = regex!(r"(?i)memory limit\D{0,20}(\d+(?:\.\d+)?) ?([kmg])(?:i?b|[a-z]{3}byte)")
        .captures(text);
    let unit = |name: &str| match &*name.to_lowercase() {
        "ms" | "milli" => 0.001,
        "k" => 1.0 / 1024.0,
        "g" => 1024.0,
        _ => 1.0,
    };
    let [time, memory] = [time, memory]
        .map(|found| found.and_then(|it| Some(it[1].parse::<f64>().ok()? * unit(&it[2]))));
    let files = [
        regex!(r"(?i)\binput(?: file)?:? ?(\w+\.(?:txt|in))\b"),
        regex!(r"(?i)\boutput(?: file)?:? ?(\w+\.(?:txt|out))\b"),
    ];
    Limits::new(time, memory, files.map(|it| Some(it.captures(text)?[1].into())))
}
