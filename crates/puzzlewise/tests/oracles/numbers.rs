use proptest::prelude::*;
use puzzlewise::{Time, palindromic_time, polynomial};

#[test]
fn palindromic_time_at_every_minute() {
    let clock = |minute: u32| format!("{:02}:{:02}", minute / 60 % 24, minute % 60);
    let is_palindrome = |&minute: &u32| clock(minute).chars().eq(clock(minute).chars().rev());
    for now in 0..1440 {
        let next = (now + 1..).find(is_palindrome).unwrap();
        let time = Time::new(now / 60, now % 60).unwrap();
        let wrapped = palindromic_time::solve_wrapping(time);
        assert_eq!((wrapped.time().to_string(), wrapped.minutes()), (clock(next), next - now));
        assert_eq!(palindromic_time::solve(time), (next < 1440).then_some(wrapped));
    }
}

#[test]
fn polynomial_matches_direct_evaluation() {
    for x in -3000..3000_i128 {
        let terms = [x.pow(6), x.pow(2), 9_894_845];
        let solution = polynomial::solve(x);
        assert_eq!(i128::from(solution.value()), terms.iter().sum::<i128>() % 971);
        assert_eq!(solution.terms().map(i128::from), terms.map(|term| term % 971));
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_long_x_counts_only_by_its_remainder(multiple in 1..u64::MAX, x in 0..971_i32) {
        let long = format!("{}{x:060}", u128::from(multiple) * 971);
        prop_assert_eq!(polynomial::solve_decimal(&long), Ok(polynomial::solve(x)));
    }

    #[test]
    fn pow_mod_matches_repeated_multiplication(
        base: u64,
        exponent in 0..200_u64,
        modulus in prop_oneof![1..5_u64, 1..=u64::MAX],
    ) {
        let wide = u128::from(modulus);
        let power = (0..exponent).fold(1 % wide, |power, _| power * u128::from(base) % wide);
        prop_assert_eq!(polynomial::pow_mod(base, exponent, modulus), Ok(power as u64));
    }
}
