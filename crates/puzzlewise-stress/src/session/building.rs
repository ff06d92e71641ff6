//! Making the programs of a test ready to run.

use puzzlewise_code::build::{Build, BuildError, BuildOptions, Code, MAX_SOURCE_BYTES, SourceFile};
use puzzlewise_code::call::{Call, Role, find_function};
use puzzlewise_code::outline::{Function, Outline};
use puzzlewise_shape::{Argument, Problem, Value};
use puzzlewise_text::Diagnostic;

use super::{Origin, Runner, Session, Stop, Subject, Test};
use crate::adapt::{Harness, InputMode};
use crate::judge::Fault;
use crate::search::{Timer, no_input_in_time};

pub enum NotBuilt {
    /// It holds what the compiler said.
    NotCompiled(String),
    Stopped(Stop),
}

impl<'a, R: Runner> Session<'a, R> {
    /// With every program but the solution.
    pub(super) async fn prepare(test: &'a Test, runner: &'a R) -> Result<Self, Stop> {
        test.check()?;
        let timer = Timer::start(runner.clock());
        let sample =
            test.origin.problem().map(|problem| test.sample(problem, &timer)).transpose()?;
        let mut session = Self {
            test,
            runner,
            sample,
            generator: None,
            reference: None,
            checker: None,
            precision: Default::default(),
            passes: Default::default(),
            needs: Default::default(),
            call_counts: Default::default(),
            has_class: false,
            are_cases_linked: false.into(),
        };
        let class =
            test.solution.source().map(|source| session.class_in(source, &source.outline()));
        session.has_class = class.is_some_and(|call| !matches!(call, Ok(None)));
        if let Origin::Generator(code) = &test.origin {
            let built = session.build(Role::Generator, code, &Build::AsItStands).await;
            session.generator = Some(built.map_err(|error| error.blaming("generator"))?);
        }
        if let Some(code) = &test.reference {
            let built = session.subject(Role::Reference, code).await;
            session.reference = Some(built.map_err(|error| error.blaming("reference"))?);
        }
        if let Some(checker) = &test.checker {
            let built = session.build_checker(checker).await;
            session.checker = Some(built.map_err(|error| error.blaming(checker.kind.name()))?);
        }
        Ok(session)
    }

    pub(super) async fn build(
        &self,
        role: Role,
        code: &Code,
        build: &Build,
    ) -> Result<R::Program, NotBuilt> {
        self.build_with(role, code, build, self.test.build.clone()).await
    }

    pub(super) async fn build_with(
        &self,
        role: Role,
        code: &Code,
        build: &Build,
        own: BuildOptions,
    ) -> Result<R::Program, NotBuilt> {
        let options = match role {
            Role::Solution => BuildOptions { is_warm: true, ..own },
            _ => BuildOptions {
                flags: own.flags,
                python: own.python,
                is_warm: role == Role::Reference || matches!(build, Build::Caller { .. }),
                ..Default::default()
            },
        };
        self.runner.build(role, code, build, &options).await.map_err(|error| match error {
            BuildError::NotCompiled(messages) => NotBuilt::NotCompiled(messages),
            BuildError::Failed(cause) => Diagnostic::new(cause).into(),
            BuildError::Interrupted => NotBuilt::Stopped(Stop::Interrupted),
        })
    }

    /// Calls the function that is named or meant, or else runs the program as it stands.
    pub(super) async fn subject(&self, role: Role, code: &Code) -> Result<Subject<R>, NotBuilt> {
        let (mut build, mut harness) = (Build::AsItStands, self.plain_harness());
        let mut is_for_site = false;
        harness.is_reference = role == Role::Reference;
        if let Some(source) = code.source() {
            let outline = source.outline();
            let call = self.call_in(source, &outline, role);
            if let Some(call) = self.unless_not_compiled(call, role, code, &build).await? {
                is_for_site = outline.is_for_site(&call.function);
                harness.is_in_place |=
                    role == Role::Reference && outline.works_in_place(&call.function);
                let (text, calls) = (outline.for_caller(&[]), vec![call.clone()]);
                (build, harness.mode) = (
                    Build::Caller { text, calls, is_listing: false },
                    InputMode::Call(call.into()),
                );
            }
        }
        let program = self.build(role, code, &build).await?;
        self.check_shape_suits(&harness)?;
        let sanitized = match role {
            Role::Solution => self.sanitized(code, &build, is_for_site).await,
            _ => None,
        };
        Ok(Subject { program, sanitized, harness })
    }

    /// `None` for a program.
    fn call_in(
        &self,
        source: &SourceFile,
        outline: &Outline<'_>,
        role: Role,
    ) -> Result<Option<Call>, Diagnostic> {
        if let Some(error) = outline.syntax().obstacle(outline).filter(|_| !outline.reads_input()) {
            return Err(about(source, error));
        }
        if let Some(mut call) = self.class_in(source, outline)? {
            match role {
                Role::Reference => call.catches = true,
                _ => {
                    call.expect_results_of(self.reference.as_ref().and_then(|it| it.harness.call()))
                }
            }
            return Ok(Some(call));
        }
        let bind = |function| {
            let own = || {
                Call::bind(&function, outline.syntax(), self.sample.as_deref().unwrap_or_default())
            };
            self.like_reference(outline, &function).map_or_else(own, Ok)
        };
        self.function_in(source, outline, role)?.map(bind).transpose()
    }

    fn class_in(
        &self,
        source: &SourceFile,
        outline: &Outline<'_>,
    ) -> Result<Option<Call>, Diagnostic> {
        let may_be_class = self.test.function.is_none() && source.language.caller().is_some();
        Call::of_class(outline, self.sample.as_deref().filter(|_| may_be_class).unwrap_or_default())
            .map_err(|error| about(source, error))
    }

    /// Refuses what a shape asks for, if a program that is run in this way cannot do it.
    pub(super) fn check_shape_suits(&self, harness: &Harness) -> Result<(), Diagnostic> {
        let Some(shape) = self.shape() else { return Ok(()) };
        match (harness.call(), shape.list_with_empty_tokens(), &shape.answer.argument) {
            (None, Some(list), _) => Err(Diagnostic::new(format!(
                "the shape lets `{list}` have empty tokens, which a program cannot read"
            ))
            .help("give its pattern a least length of 1, or test functions")),
            (Some(call), _, Some(name)) if call.answer_parameter().is_none() => {
                Err(call.function.cannot_be_called(&format!(
                    "the shape has `answer in {name}`, but no parameter gets `{name}`"
                )))
            }
            _ => Ok(()),
        }
    }

    /// On LeetCode, arguments go by position, whatever the parameters are called.
    pub(super) fn like_reference(
        &self,
        outline: &Outline<'_>,
        function: &Function,
    ) -> Option<Call> {
        let (model, source) =
            (self.reference.as_ref()?.harness.call()?, self.test.reference.as_ref()?.source()?);
        let are_for_site =
            outline.is_for_site(function) && source.outline().is_for_site(&model.function);
        let sample = self.sample.as_deref()?;
        // A function outside `Solution` may be from anywhere. Its names count where they put a list elsewhere.
        let lists = |call: &Call| {
            Vec::from_iter(
                call.slots
                    .iter()
                    .map(|slot| matches!(slot.value(sample).as_deref(), Some(Value::List(_)))),
            )
        };
        let is_leetcode = match [function, &model.function].map(Function::is_solution_method) {
            [false, false] => false,
            [true, true] => true,
            _ => Call::bind(function, outline.syntax(), sample)
                .is_ok_and(|own| lists(&own) == lists(model)),
        };
        Call::like(model, function, outline.syntax(), sample)
            .filter(|_| are_for_site && is_leetcode)
    }

    pub(super) fn plain_harness(&self) -> Harness {
        let mut harness = Harness {
            no_answer: self.is_puzzle().then_some("-1"),
            is_in_place: self.reference.as_ref().is_some_and(|it| it.harness.is_in_place),
            ..Harness::default()
        };
        harness.vocabulary.players =
            self.problem().and_then(|it| it.built_in.as_ref()).map_or(&[], |it| it.players());
        harness
    }

    /// `outline` is that of `source`, perhaps cleaned.
    pub(super) fn function_in(
        &self,
        source: &SourceFile,
        outline: &Outline<'_>,
        role: Role,
    ) -> Result<Option<Function>, Diagnostic> {
        if source.language.caller().is_none() {
            return Ok(None);
        }
        let (name, sample) = (&source.name, self.sample.as_deref());
        match find_function(
            outline,
            self.test.function.as_deref(),
            role,
            sample.unwrap_or_default(),
        ) {
            Err(error) => Err(about(source, error)),
            Ok(Some(function)) if sample.is_none() => {
                let message = format!(
                    "cannot call `{}` in {name} without a shape, which tells its arguments apart",
                    function.signature()
                );
                Err(Diagnostic::new(message).help("describe the input in a shape file, and give the samples as inputs to try first"))
            }
            found => found,
        }
    }

    /// A mistake in a script's syntax may be why its functions were misread, so it is told first.
    /// Compiled code cannot be checked so, since a function alone may not compile without its caller.
    pub(super) async fn unless_not_compiled<T>(
        &self,
        read: Result<T, Diagnostic>,
        role: Role,
        code: &Code,
        build: &Build,
    ) -> Result<T, NotBuilt> {
        if read.is_err()
            && code.source().is_some_and(|source| !source.language.syntax().is_compiled())
        {
            self.build(role, code, build).await?;
        }
        Ok(read?)
    }
}

/// The message of `error` follows the name of the file.
fn about(source: &SourceFile, error: Diagnostic) -> Diagnostic {
    Diagnostic { message: format!("{} {}", source.name, error.message), ..error }
}

impl Test {
    /// The arguments of a typical input. If that is slow to find, any input will do.
    fn sample(&self, problem: &Problem, timer: &Timer) -> Result<Vec<Argument>, Fault> {
        let (shape, budget) = (&problem.shape, self.settings.budget);
        let (typical, is_cut_short) =
            timer.within(budget.for_minor_job(), shape, || problem.typical_arguments());
        if !typical.is_empty() || !is_cut_short {
            return Ok(typical);
        }
        let given = self.settings.given.iter().find_map(|input| input.data.clone());
        let drawn =
            || timer.within(budget.for_preparing(), shape, || problem.simple_cases(1)).0.pop();
        let data = given.or_else(|| Some(drawn()?.data)).ok_or_else(no_input_in_time)?;
        Ok(shape.arguments(&data))
    }

    fn check(&self) -> Result<(), Fault> {
        let sources = [Some(&self.solution), self.reference.as_ref()].into_iter().flatten();
        match sources.filter_map(Code::source).find(|source| source.text.len() > MAX_SOURCE_BYTES) {
            Some(source) => Err(Fault::new(format!(
                "{} is longer than {} MiB, which is the limit for a source",
                source.name,
                MAX_SOURCE_BYTES >> 20
            ))),
            None => Ok(()),
        }
    }
}

impl NotBuilt {
    fn blaming(self, program: &str) -> Stop {
        let fault = match self {
            Self::NotCompiled(errors) => Fault { errors, ..Fault::new("it does not compile") },
            Self::Stopped(Stop::Fault(fault)) => *fault,
            Self::Stopped(stop) => return stop,
        };
        Fault { message: format!("the {program} is at fault: {}", fault.message), ..fault }.into()
    }
}

impl<T: Into<Stop>> From<T> for NotBuilt {
    fn from(stop: T) -> Self {
        Self::Stopped(stop.into())
    }
}
