//! The tester, as the page asks for it.
//!
//! The session pauses whenever a program must run. The page runs that in a worker, and resumes it.

mod clock;
mod request;
mod runner;
mod statement;

use std::cell::RefCell;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use puzzlewise_stress::{Stop, Summary};
use serde::Serialize;

use crate::message::{Message, in_labels};
use request::Test;
pub use request::{sample, starter};
use runner::{Order, Resumption, Workers};
pub use statement::{read_statement, text_of_html};

struct Paused {
    session: Pin<Box<dyn Future<Output = Result<puzzlewise_stress::Report, Stop>>>>,
    workers: Arc<Workers>,
}

thread_local! {
    static PAUSED: RefCell<Option<Paused>> = const { RefCell::new(None) };
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TestStep {
    Order(Order),
    Report(Box<Report>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    #[serde(flatten)]
    summary: Summary,
    /// Inputs on which the browser's time or stack ran out.
    unjudged: usize,
}

pub fn start(test: Test) -> Result<TestStep, Message> {
    let (test, workers) = (test.open()?, Arc::new(Workers::default()));
    let runner = workers.clone();
    advance(Paused { session: Box::pin(async move { test.run(&*runner).await }), workers })
}

pub fn resume(resumption: Resumption) -> Result<TestStep, Message> {
    let paused = PAUSED.take().ok_or_else(|| Message::new("no test is running"))?;
    paused.workers.supply(resumption);
    advance(paused)
}

fn advance(mut paused: Paused) -> Result<TestStep, Message> {
    match paused.session.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Pending => {
            let order = paused.workers.take_order();
            PAUSED.set(Some(paused));
            Ok(TestStep::Order(order.expect("one worker waits for nothing but a run")))
        }
        Poll::Ready(Ok(report)) => {
            let summary = report.summary(&|advice| advice.worded(in_labels));
            Ok(TestStep::Report(Report { summary, unjudged: report.set_aside }.into()))
        }
        Poll::Ready(Err(Stop::Interrupted)) => Err(Message::new("the test was stopped")),
        Poll::Ready(Err(Stop::Fault(fault))) => {
            let input = fault.input.map(|input| format!("Input:\n{input}\n")).unwrap_or_default();
            let details = Some(input + &fault.errors).filter(|details| !details.trim().is_empty());
            let help = fault.help.map(|help| help.worded(in_labels));
            Err(Message { details, help, ..Message::new(&fault.message) })
        }
    }
}
