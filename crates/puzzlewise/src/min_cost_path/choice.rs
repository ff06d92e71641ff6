//! Options whose values are a few names. Each is declared once, for every interface.

use std::fmt::Display;
use std::str::FromStr;

use crate::Error;

/// An option with a few named values, as a command line or a form describes it.
///
/// ```
/// use puzzlewise::min_cost_path::{Choice, Moves};
///
/// assert_eq!((Moves::NAME, Moves::VALUES, Moves::DEFAULT), ("moves", "4|8|16|right-down", "4"));
/// assert_eq!("Right_Down".parse(), Ok(Moves::RightDown));
/// let error = "6".parse::<Moves>().unwrap_err();
/// assert!(error.to_string().contains("4, 8, 16 or right-down"));
/// ```
pub trait Choice: Copy + Default + Display + FromStr<Err = Error> {
    /// The option's name.
    const NAME: &str;
    /// The names of its values, with `|` between them.
    const VALUES: &str;
    /// The name of its default value.
    const DEFAULT: &str;
    /// One sentence that says what the values mean.
    const HELP: &str;
}

/// Declares an enum that is a [`Choice`]. Its first value is the default.
macro_rules! choice {
    (
        $(#[$doc:meta])*
        pub enum $choice:ident {
            $(#[$first_doc:meta])* $first:ident = $default:literal,
            $($(#[$value_doc:meta])* $value:ident = $text:literal,)+
        }
        name: $name:literal,
        help: $help:literal,
    ) => {
        $(#[$doc])*
        #[doc = concat!("\nWritten ", choice!(@list $default $($text)+), ".")]
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $choice {
            $(#[$first_doc])* #[default] $first,
            $($(#[$value_doc])* $value,)+
        }

        impl super::Choice for $choice {
            const NAME: &str = $name;
            const VALUES: &str = concat!($default, $("|", $text),+);
            const DEFAULT: &str = $default;
            const HELP: &str = $help;
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { Self::$first => $default, $(Self::$value => $text,)+ })
            }
        }

        impl std::str::FromStr for $choice {
            type Err = crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let expected = choice!(@list $default $($text)+);
                match &*text.to_ascii_lowercase().replace('_', "-") {
                    $default => Ok(Self::$first),
                    $($text => Ok(Self::$value),)+
                    _ => Err(crate::Error::NotAChoice { text: text.into(), option: $name, expected }),
                }
            }
        }
    };
    (@list $one:literal $last:literal) => { concat!($one, " or ", $last) };
    (@list $one:literal $($rest:literal)+) => { concat!($one, ", ", choice!(@list $($rest)+)) };
}

pub(super) use choice;
