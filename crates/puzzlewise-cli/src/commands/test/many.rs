//! Testing many submissions to one problem, side by side.
//!
//! They share their reference's answers, and each is first given the inputs that broke the others.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};
use puzzlewise_code::languages;
use puzzlewise_stress::{Budget, Conclusion, Input, Report, Stop};
use puzzlewise_text::counted;
use walkdir::WalkDir;

use super::Test;
use super::marks::{self, Mark};
use super::report::describe_fault;
use super::samples::{is_clutter, name};
use crate::output;
use crate::tester::{self, Interrupted, Processes, Shared, Workspace, lock};

/// No submission is searched for less, unless the whole budget is less.
const MIN_TIME: Duration = Duration::from_millis(500);

/// With a budget of cases, so many start from the same failing inputs. Then no result depends on timing.
const WAVE: usize = 8;

struct Batch<'a> {
    options: &'a Test,
    runner: Shared,
    /// Those that the user gave.
    given: Vec<Input>,
    failing: Mutex<Vec<Input>>,
}

/// A submission's mark, and how many of the failing inputs it has been given.
type Progress = (Mark, usize);

impl Test {
    pub(super) fn has_many(&self) -> bool {
        self.csv.is_some()
            || self.sources.len() > 1
            || self.sources.iter().any(|source| source.is_dir())
    }

    pub(super) fn run_many(&self, given: Vec<Input>) -> Result<ExitCode> {
        ensure!(
            self.save.is_none(),
            "--save takes one submission\nhelp: --json and --csv have every failing input"
        );
        let sources = self.submissions()?;
        let helpers =
            [&self.reference, &self.checker, &self.output_validator].into_iter().flatten();
        let own_files = Vec::from_iter(
            sources.iter().chain(helpers).chain(&self.input).chain([&self.problem]).map(|it| &**it),
        );
        output::check_destinations(self.csv.as_slice(), &own_files)?;
        tester::catch_interrupts()?;
        let threads = self.jobs().min(sources.len());
        let runner = Shared::new(Processes::new(Workspace::new()?, self.jobs() / threads));
        let marks = Batch { options: self, runner, given, failing: Mutex::default() }
            .run(&sources, threads)?;
        // A fault that every test has is the reference's, or the command's.
        if let [Mark { outcome: Err(first), .. }, _, ..] = &marks[..] {
            ensure!(marks.iter().any(|mark| mark.outcome.as_ref().err() != Some(first)), "{first}");
        }
        self.csv.as_ref().map(|path| output::write_file(path, marks::csv(&marks)?)).transpose()?;
        output::print(&if self.json {
            marks::json(&marks)?
        } else {
            marks::table(&marks, &self.as_command(Some("SOURCE".as_ref())).concat())
        })?;
        Ok(if marks.iter().all(Mark::has_passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// Those that are named, and the sources in the folders that are.
    fn submissions(&self) -> Result<Vec<PathBuf>> {
        let real = |path: &Path| path.canonicalize().ok();
        let helpers =
            [&self.reference, &self.checker, &self.output_validator].into_iter().flatten();
        let helpers = Vec::from_iter(
            helpers.chain([&self.problem]).chain(&self.csv).filter_map(|path| real(path)),
        );
        let (mut sources, mut others) = (Vec::new(), Vec::new());
        for source in &self.sources {
            let before = sources.len();
            sources.extend((!source.is_dir()).then(|| source.clone()));
            let walk = WalkDir::new(source).min_depth(1).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| !is_clutter(entry)).filter(|_| source.is_dir()) {
                let path = entry?.into_path();
                if path.is_file() && !real(&path).is_some_and(|path| helpers.contains(&path)) {
                    if languages::of_file(&path).is_some() { &mut sources } else { &mut others }
                        .push(path);
                }
            }
            ensure!(sources.len() > before, "{} holds no source file", name(source));
        }
        if !others.is_empty() {
            let names = Vec::from_iter(others.iter().take(5).map(|path| name(path))).join(", ");
            output::note(&format!(
                "left out {} in no known language, such as {names}",
                counted(others.len(), "file")
            ));
        }
        Ok(sources)
    }
}

impl Batch<'_> {
    fn run(&self, sources: &[PathBuf], threads: usize) -> Result<Vec<Mark>> {
        let (budget, wave) = match self.options.budget() {
            Budget::Time(time) => (
                Budget::Time(time.div_f64((sources.len() as f64).sqrt()).max(MIN_TIME.min(time))),
                sources.len(),
            ),
            cases => (cases, WAVE),
        };
        let bar = output::progress(sources.len() as u64, "{bar:30} Tested {pos} of {len}");
        let mut all = Vec::new();
        for sources in sources.chunks(wave) {
            let at_start = self.failing();
            let done = side_by_side(sources, threads, |source| {
                let failing =
                    if let Budget::Cases(_) = budget { at_start.clone() } else { self.failing() };
                let mut result = self.test(source, budget, &failing)?;
                // A slow start may have used up its share.
                if budget != self.options.budget()
                    && matches!(&result, Ok(report) if report.conclusion() == Conclusion::Inconclusive)
                {
                    result = self.test(source, self.options.budget(), &failing)?;
                }
                bar.inc(1);
                let (mark, input) = self.mark(source, result);
                input
                    .iter()
                    .filter(|_| matches!(budget, Budget::Time(_)))
                    .for_each(|input| self.remember(input));
                Ok(((mark, failing.len()), input))
            })?;
            done.iter().flat_map(|(_, input)| input).for_each(|input| self.remember(input));
            all.extend(done.into_iter().map(|(progress, _)| progress));
        }
        let failing = self.failing();
        side_by_side(&all, threads, |(mark, seen): &Progress| {
            let unseen = &failing[*seen..];
            if !mark.has_passed() || unseen.is_empty() {
                return Ok(mark.clone());
            }
            let result = self.test(&mark.source, Budget::Cases(unseen.len()), unseen)?;
            let has_failed = matches!(&result, Ok(report) if matches!(report.conclusion(), Conclusion::Failed(_)));
            Ok(if has_failed { self.mark(&mark.source, result).0 } else { mark.clone() })
        })
    }

    fn failing(&self) -> Vec<Input> {
        lock(&self.failing).clone()
    }

    fn remember(&self, input: &Input) {
        let mut failing = lock(&self.failing);
        if self.given.iter().chain(&*failing).all(|known| known.text != input.text) {
            failing.push(input.clone());
        }
    }

    /// The outer error ends all tests, and the inner one only this.
    fn test(&self, source: &Path, budget: Budget, failing: &[Input]) -> Result<Result<Report>> {
        let mut failing = failing.to_vec();
        failing.sort_by_key(|input| input.text.len());
        let mut test = match self.options.request(
            Some(source),
            self.options.origin()?,
            [self.given.clone(), failing].concat(),
        ) {
            Ok(test) => test,
            Err(error) => return Ok(Err(error)),
        };
        test.settings.budget = budget;
        match pollster::block_on(test.run(&self.runner)) {
            Ok(report) => Ok(Ok(report)),
            Err(Stop::Fault(fault)) => Ok(Err(describe_fault(*fault))),
            Err(Stop::Interrupted) => Err(Interrupted.into()),
        }
    }

    /// Also returns the input that broke it.
    fn mark(&self, source: &Path, result: Result<Report>) -> (Mark, Option<Input>) {
        let summary = |report: &Report| self.options.summary(report, Some(source));
        let outcome = result
            .as_ref()
            .map(summary)
            .map_err(|error| anstream::adapter::strip_str(&format!("{error:#}")).to_string());
        let failed = result
            .ok()
            .filter(|report| report.doubt.is_none())
            .and_then(|report| report.counterexample);
        (Mark { source: source.into(), outcome }, failed.map(|found| found.input))
    }
}

/// The results of `work` on each of `items`, in their order.
fn side_by_side<T: Sync, U: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let (waiting, done) = (Mutex::new(items.iter().enumerate()), Mutex::new(Vec::new()));
    let next = || lock(&waiting).next();
    let worker = || {
        while let Some((index, item)) = next() {
            let result = work(item);
            let is_stopped = result.is_err();
            lock(&done).push((index, result));
            if is_stopped {
                break;
            }
        }
    };
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(worker)));
    let mut done = std::mem::take(&mut *lock(&done));
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
