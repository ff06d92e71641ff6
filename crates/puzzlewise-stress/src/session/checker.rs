//! The user's checker of outputs: a program that reads files, or a function.

use std::time::Duration;

use super::Session;
use super::building::NotBuilt;
use super::runner::Argument::{File, Folder, Word};
use super::runner::{Launch, Runner, Start, Stop};
use crate::judge::{End, Fault, Input, Output, Run};
use puzzlewise_code::build::{Build, Code, SourceFile};
use puzzlewise_code::call::{CheckerCall, Refusal, Role, take_call_time};
use puzzlewise_code::outline::Type;
use puzzlewise_text::{Diagnostic, clipped};

const LIMIT: Duration = Duration::from_secs(10);

/// With this status, testlib says that the checker or the reference has failed.
const TESTLIB_FAILED: i32 = 3;

const VALIDATOR_ACCEPTS: i32 = 42;
const VALIDATOR_REJECTS: i32 = 43;

const ANY_ANSWER: &str =
    "if that answer is wrong, let the checker return false for it, or give a reference";

const DECLARE_TYPE: &str = "declare the type of the answer, as in `answer: str` or `answer: int`";

/// What a checker makes of one output.
enum Judgement {
    Right,
    /// With what it says, which may be nothing.
    Wrong(String),
    /// It failed, perhaps only because the output is of a kind that it does not expect.
    Stumbled(Fault),
    Failed(Fault),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CheckerKind {
    /// `checker INPUT OUTPUT ANSWER`
    Testlib,
    /// `validator INPUT ANSWER FEEDBACK_DIR < OUTPUT`, as in ICPC packages.
    Validator,
}

pub struct Checker {
    pub kind: CheckerKind,
    pub code: Code,
    /// They follow its three paths.
    pub flags: Vec<String>,
}

/// A checker that is ready to run.
pub struct BuiltChecker<'a, R: Runner> {
    checker: &'a Checker,
    program: R::Program,
    /// There is none for a program.
    function: Option<CheckerCall>,
}

impl<R: Runner> BuiltChecker<'_, R> {
    pub fn needs_answer(&self) -> bool {
        self.function.as_ref().is_none_or(CheckerCall::takes_expected)
    }
}

impl CheckerKind {
    pub fn name(self) -> &'static str {
        if self == Self::Testlib { "checker" } else { "output validator" }
    }
}

impl<'a, R: Runner> Session<'a, R> {
    pub(super) async fn build_checker(
        &self,
        checker: &'a Checker,
    ) -> Result<BuiltChecker<'a, R>, NotBuilt> {
        let may_be_function = |source: &&SourceFile| {
            checker.kind == CheckerKind::Testlib && source.language.caller().is_some()
        };
        let (mut build, mut function) = (Build::AsItStands, None);
        if let Some(source) = checker.code.source().filter(may_be_function) {
            let outline = source.outline();
            let bind = |function| {
                let cause =
                    "a checker that is a function needs a shape, which tells its arguments apart";
                let sample = self.sample.as_deref().ok_or(Diagnostic::new(cause))?;
                CheckerCall::bind(&function, &outline, sample, self.has_oracle())
            };
            let found = CheckerCall::function_in(&outline).and_then(|it| it.map(bind).transpose());
            function =
                self.unless_not_compiled(found, Role::Checker, &checker.code, &build).await?;
            if let Some(CheckerCall { call, .. }) = &function {
                build = Build::Caller {
                    text: outline.for_caller(&[]),
                    calls: vec![call.clone()],
                    is_listing: false,
                };
            }
        }
        let built = BuiltChecker {
            checker,
            program: self.build(Role::Checker, &checker.code, &build).await?,
            function,
        };
        if built.needs_answer() && !self.has_oracle() {
            return Err(Diagnostic::new("it needs the reference's answer, and there is no reference")
                .help("give a reference, or write the checker as a function of the input's fields and the answer")
                .into());
        }
        Ok(built)
    }

    /// What there is to say if the checker rejects `got`. `expected` is there if it needs that.
    pub(super) async fn objection(
        &self,
        checker: &BuiltChecker<'_, R>,
        input: &Input,
        got: &Output,
        expected: Option<&Output>,
    ) -> Result<Result<Option<String>, Fault>, Stop> {
        let name = checker.checker.kind.name();
        let check = async |answer: &Output| match &checker.function {
            Some(function) => {
                self.call_checker(&checker.program, function, input, (answer, expected)).await
            }
            None => {
                let right = expected.expect("a program needs an answer");
                let (answer, right) = (answer.for_checker(right), right.for_checker(got));
                self.run_checker(checker, &input.text, &answer, &right).await
            }
        };
        let saying =
            |said: String| if said.is_empty() { ".".into() } else { format!(", and says: {said}") };
        let objection = match check(got).await? {
            Judgement::Right => return Ok(Ok(None)),
            Judgement::Wrong(said) => format!("The {name} rejects it{}", saying(said)),
            Judgement::Stumbled(fault) if expected.is_some() => {
                let cause = clipped(
                    fault.errors.lines().next_back().unwrap_or("its parameter cannot hold it"),
                    200,
                );
                format!("The {name} takes the reference's answer, but fails on this one: {cause}")
            }
            Judgement::Stumbled(fault) | Judgement::Failed(fault) => {
                return Ok(Err(fault.on(&input.text)));
            }
        };
        // A checker that rejects everything, or that always crashes, must blame nobody.
        let Some(expected) = expected else { return Ok(Ok(Some(objection))) };
        let fault = match check(expected).await? {
            Judgement::Right => return Ok(Ok(Some(objection))),
            Judgement::Wrong(said) => Fault::new(format!(
                "the {name} or the reference is at fault: the {name} rejects the reference's own answer{}",
                saying(said).trim_end_matches('.')
            )),
            Judgement::Stumbled(fault) | Judgement::Failed(fault) => Fault { help: None, ..fault },
        };
        Ok(Err(fault.on(&input.text)))
    }

    async fn call_checker(
        &self,
        program: &R::Program,
        function: &CheckerCall,
        input: &Input,
        answers: (&Output, Option<&Output>),
    ) -> Result<Judgement, Stop> {
        let judgement =
            self.call_with_types(program, function, input, answers, &function.answer_types).await?;
        if matches!(judgement, Judgement::Right | Judgement::Failed(_))
            || answers.0.is_value()
            || function.answer_types[0] != Type::Unknown
        {
            return Ok(judgement);
        }
        // `101` may be a number or a string, and nobody is blamed on a guess.
        Ok(
            match self
                .call_with_types(program, function, input, answers, &[Type::Text, Type::Text])
                .await?
            {
                Judgement::Right => Judgement::Failed(
                    at_fault("it takes the output as text, but not as numbers or lists")
                        .help(DECLARE_TYPE),
                ),
                _ => judgement,
            },
        )
    }

    async fn call_with_types(
        &self,
        program: &R::Program,
        function: &CheckerCall,
        input: &Input,
        (answer, expected): (&Output, Option<&Output>),
        types: &[Type],
    ) -> Result<Judgement, Stop> {
        let arguments =
            self.shape().zip(input.data.as_ref()).map(|(shape, data)| shape.arguments(data));
        let typed = [answer].into_iter().chain(expected).zip(&types[..function.answer_types.len()]);
        let values = typed.map(|(answer, kind)| answer.as_argument(kind)).collect();
        let request = match function.request(arguments.unwrap_or_default(), values) {
            Ok(request) => request,
            Err(_) => {
                return Ok(Judgement::stumbled(
                    answer,
                    "its parameters cannot hold that",
                    String::new(),
                ));
            }
        };
        let launch = Launch::cold(&request, LIMIT);
        let run = self.runner.run(program, Launch { start: Start::MayBeWarm, ..launch }).await?;
        let judgement = Judgement::of_call(function, &run, answer);
        if !run.is_warm || matches!(judgement, Judgement::Right) {
            return Ok(judgement);
        }
        // Nobody is blamed on the word of a warm run.
        let run =
            self.runner.run(program, Launch { start: Start::Confirming(&run), ..launch }).await?;
        Ok(Judgement::of_call(function, &run, answer))
    }

    async fn run_checker(
        &self,
        BuiltChecker { checker: Checker { kind, flags, .. }, program, .. }: &BuiltChecker<'_, R>,
        input: &str,
        output: &str,
        answer: &str,
    ) -> Result<Judgement, Stop> {
        let (arguments, text) = match kind {
            CheckerKind::Testlib => ([File(input), File(output), File(answer)], ""),
            CheckerKind::Validator => {
                ([File(input), File(answer), Folder("judgemessage.txt")], output)
            }
        };
        let arguments =
            Vec::from_iter(arguments.into_iter().chain(flags.iter().map(|flag| Word(flag))));
        let run = self
            .runner
            .run(program, Launch { arguments: &arguments, ..Launch::cold(text, LIMIT) })
            .await?;
        let last_line = run.errors.lines().chain(run.output.text.lines()).next_back();
        let said = clipped(last_line.unwrap_or("nothing"), 200);
        Ok(match (kind, run.end) {
            (CheckerKind::Testlib, End::Status(0))
            | (CheckerKind::Validator, End::Status(VALIDATOR_ACCEPTS)) => Judgement::Right,
            (CheckerKind::Testlib, End::Status(status)) if status != TESTLIB_FAILED => {
                Judgement::Wrong(said)
            }
            (CheckerKind::Validator, End::Status(VALIDATOR_REJECTS)) => Judgement::Wrong(said),
            (kind, end) => Judgement::Failed(Fault::new(format!(
                "the {} is at fault: it {}, and said: {said}",
                kind.name(),
                end.describe()
            ))),
        })
    }
}

impl Judgement {
    fn of_call(function: &CheckerCall, run: &Run, answer: &Output) -> Self {
        let reply = match function.call.read_reply(&run.output.text) {
            Ok(reply) => reply,
            Err(refusal) => return Self::refused(refusal),
        };
        let mut errors = run.errors.clone();
        take_call_time(&mut errors);
        let how = format!("it {}", run.end.describe());
        match (run.end, reply.value.map(str::trim)) {
            (End::Status(0), Some("true" | "1")) => Self::Right,
            (End::Status(0), Some("false" | "0")) => {
                let last_line = reply.printed.lines().chain(errors.lines()).next_back();
                Self::Wrong(clipped(last_line.unwrap_or_default(), 200))
            }
            (End::Status(0), value) => {
                let value = clipped(value.filter(|it| *it != "null").unwrap_or("nothing"), 40);
                Self::Failed(at_fault(&format!(
                    "it must return true or false, but it returns {value}"
                )))
            }
            (End::OutOfCpuTime | End::OutOfWallTime, _) => Self::Failed(at_fault(&how)),
            _ => Self::stumbled(answer, &how, errors),
        }
    }

    fn stumbled(answer: &Output, cause: &str, errors: String) -> Self {
        let fault =
            at_fault(&format!("on the answer `{}`, {cause}", clipped(answer.text.trim(), 60)));
        Self::Stumbled(Fault { errors, ..fault.help(ANY_ANSWER) })
    }

    fn refused(refusal: Refusal) -> Self {
        Self::Failed(at_fault(&match refusal {
            Refusal::DoesNotFit(parameter) => format!("a value does not fit {parameter}"),
            Refusal::Impossible(cause) => cause.message,
        }))
    }
}

fn at_fault(cause: &str) -> Fault {
    Fault::new(format!("the checker is at fault: {cause}"))
}
