use std::fmt;

/// A grid's cell or a total of cells. Integers stay exact: they never pass through a float.
///
/// A float prints in the shortest form that reads back as the same `f64`.
///
/// ```
/// use puzzlewise::Number;
///
/// assert_eq!(Number::from(u64::MAX).to_string(), "18446744073709551615");
/// assert_eq!(Number::from(2.5).to_string(), "2.5");
/// assert_eq!(Number::from(1e300).to_string(), "1e300");
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Number {
    /// From a grid of integers.
    Integer(i128),
    /// From a grid of floats.
    Float(f64),
}

impl Number {
    /// The nearest `f64`, which may not be exact for an integer beyond 2⁵³.
    #[inline]
    pub fn to_f64(self) -> f64 {
        // Converting 128 bits is a slow call, which the compiler would make even for a float.
        #[cold]
        #[inline(never)]
        fn from_wide(value: i128) -> f64 {
            value as f64
        }
        match self {
            Self::Integer(value) => {
                i64::try_from(value).map_or_else(|_| from_wide(value), |value| value as f64)
            }
            Self::Float(value) => value,
        }
    }

    pub(crate) fn is_below(self, other: Self) -> bool {
        match (self, other) {
            (Self::Integer(value), Self::Integer(other)) => value < other,
            _ => self.to_f64() < other.to_f64(),
        }
    }

    #[inline]
    pub(crate) fn is_negative(self) -> bool {
        match self {
            Self::Integer(value) => value < 0,
            Self::Float(value) => value < 0.0,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer(value) => fmt::Display::fmt(&value, f),
            // Python changes to an exponent at the same bounds.
            Self::Float(value) if value == 0.0 || (1e-4..1e16).contains(&value.abs()) => {
                fmt::Display::fmt(&value, f)
            }
            Self::Float(value) => fmt::LowerExp::fmt(&value, f),
        }
    }
}

macro_rules! convert {
    ($variant:ident: $($source:ty),*) => {$(
        impl From<$source> for Number {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

convert!(Integer: u8, u16, u32, u64, i8, i16, i32, i64);
convert!(Float: f32, f64);
