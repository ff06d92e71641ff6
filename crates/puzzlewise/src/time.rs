use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A time of day on the 24-hour clock, to the minute.
///
/// ```
/// let time: puzzlewise::Time = "5:50".parse()?;
/// assert_eq!(time.to_string(), "05:50");
/// # Ok::<(), puzzlewise::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Time {
    hour: u32,
    minute: u32,
}

impl Time {
    pub(crate) const MIDNIGHT: Self = Self { hour: 0, minute: 0 };

    /// The time `hour`:`minute`.
    ///
    /// # Errors
    ///
    /// [`Error::TimeOutOfRange`] unless it is from 00:00 to 23:59.
    pub fn new(hour: u32, minute: u32) -> Result<Self, Error> {
        if hour < 24 && minute < 60 {
            Ok(Self { hour, minute })
        } else {
            Err(Error::TimeOutOfRange { hour, minute })
        }
    }

    /// The hour, from 0 to 23.
    pub fn hour(self) -> u32 {
        self.hour
    }

    /// The minute, from 0 to 59.
    pub fn minute(self) -> u32 {
        self.minute
    }

    pub(crate) fn minutes_since_midnight(self) -> u32 {
        self.hour * 60 + self.minute
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = match *text.as_bytes() {
            [h, b':', m1, m2] => Some([b'0', h, m1, m2]),
            [h1, h2, b':', m1, m2] => Some([h1, h2, m1, m2]),
            _ => None,
        };
        let [h1, h2, m1, m2] = digits
            .filter(|digits| digits.iter().all(u8::is_ascii_digit))
            .ok_or_else(|| Error::NotATime { text: text.to_owned() })?
            .map(|digit| u32::from(digit - b'0'));
        Self::new(h1 * 10 + h2, m1 * 10 + m2)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:02}:{:02}", self.hour, self.minute))
    }
}
