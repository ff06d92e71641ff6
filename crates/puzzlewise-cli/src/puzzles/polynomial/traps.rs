use super::Polynomial;
use crate::puzzles::Traps;

impl Traps for Polynomial {
    /// The remainder hides a wrapped power, but the least x that fails gives it away.
    fn hint(input: &str) -> Option<String> {
        let cause = match input.trim().parse::<u64>().ok()? {
            ..36 => return None,
            36..457 => "overflows 32 bits from x = 36",
            457..1449 => "is rounded in a double from x = 457",
            1449.. => "overflows 64 bits from x = 1449",
        };
        Some(format!(
            "This looks like overflow: x^6 {cause}. Reduce x first, and then every product."
        ))
    }
}
