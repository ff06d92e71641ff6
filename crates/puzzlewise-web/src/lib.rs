//! What the web page asks of the catalog and the tester, as WebAssembly.
//!
//! The page writes a request as JSON into a buffer, calls [`respond`], and reads the reply from
//! the same buffer. With only bytes crossing, the build needs no tool but `cargo`.
//!
//! A question is one line of the table below. A test writes the types of all of them into
//! `web/src/core/types.ts`.

mod message;
mod puzzles;
mod solving;
#[cfg(feature = "full")]
mod testing;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use message::Message;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Each name has a function from what the page gives to a `Result` with a [`Message`].
macro_rules! questions {
    ($($(#[$condition:meta])* $name:literal => $answer:path,)*) => {
        fn answer(name: &str, request: &[u8]) -> Result<Vec<u8>, Message> {
            match name {
                $($(#[$condition])* $name => call($answer, request),)*
                _ => Err(Message::new("there is no such question")),
            }
        }

        #[cfg(test)]
        fn declare_questions(types: &mut typescript::Declarations) {
            $($(#[$condition])* types.question($name, $answer);)*
        }
    };
}

questions! {
    "puzzles" => puzzles::all,
    "search" => puzzles::search,
    "solve" => solving::solve,
    #[cfg(feature = "full")]
    "starter" => testing::starter,
    #[cfg(feature = "full")]
    "sample" => testing::sample,
    #[cfg(feature = "full")]
    "readStatement" => testing::read_statement,
    #[cfg(feature = "full")]
    "textOfHtml" => testing::text_of_html,
    #[cfg(feature = "full")]
    "startTest" => testing::start,
    #[cfg(feature = "full")]
    "continueTest" => testing::resume,
}

/// Beside this, a request has the fields that its question takes.
#[derive(Deserialize)]
struct Request {
    ask: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Reply<T> {
    Value(T),
    Error(Message),
}

/// Returns where the buffer is.
#[expect(unsafe_code, reason = "the page calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn resize_buffer(length: usize) -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_ptr()
    })
}

/// Replaces the request with its reply, and returns the length of that.
#[expect(unsafe_code, reason = "the page calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn respond() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = reply(buffer);
        buffer.len()
    })
}

fn reply(request: &[u8]) -> Vec<u8> {
    let answered = parse(request).and_then(|Request { ask }| answer(&ask, request));
    answered.unwrap_or_else(|error| to_json(&Reply::<()>::Error(error)))
}

fn call<Given: DeserializeOwned, Answer: Serialize>(
    answer: fn(Given) -> Result<Answer, Message>,
    request: &[u8],
) -> Result<Vec<u8>, Message> {
    Ok(to_json(&Reply::Value(answer(parse(request)?)?)))
}

fn parse<T: DeserializeOwned>(request: &[u8]) -> Result<T, Message> {
    serde_json::from_slice(request).map_err(|error| Message::new(&error.to_string()))
}

fn to_json(reply: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(reply).expect("every map has strings as keys")
}
