use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use puzzlewise::difference_game::{self, Player};
use puzzlewise::volleyball::{self, Outcome};

fn missing_difference(numbers: &BTreeSet<u64>) -> Option<u64> {
    let differences = numbers.iter().flat_map(|a| numbers.range(..a).map(move |b| a - b));
    differences.into_iter().find(|difference| !numbers.contains(difference))
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn volleyball_ends_at_the_first_winning_score(
        points in vec(any::<bool>(), 0..40),
        target in 1..12_u64,
    ) {
        let score = |played: usize| {
            [true, false].map(|side| points[..played].iter().filter(|&&p| p == side).count() as u64)
        };
        let is_over = |[us, them]: [u64; 2]| us.max(them) >= target && us.abs_diff(them) >= 2;
        let end = (0..=points.len()).find(|&played| is_over(score(played)));
        let outcome = match end.map(score) {
            Some([us, them]) if us > them => Outcome::Won,
            Some(_) => Outcome::Lost,
            None => Outcome::Unfinished,
        };
        let played = end.unwrap_or(points.len());
        let game = volleyball::solve(&points, target).unwrap();
        prop_assert_eq!(game.outcome(), outcome);
        prop_assert_eq!((game.score(), game.ignored()), (score(played), points.len() - played));
    }

    #[test]
    fn difference_game_matches_a_game_played_out(
        units in btree_set(1..40_u64, 1..6),
        factor in prop::sample::select(vec![1, 2, 6, (1 << 58) + 1]),
    ) {
        let start: BTreeSet<_> = units.iter().map(|unit| unit * factor).collect();
        let mut end = start.clone();
        while let Some(difference) = missing_difference(&end) {
            end.insert(difference);
        }
        let moves = (end.len() - start.len()) as u64;
        let game = difference_game::solve(&Vec::from_iter(start.iter().rev().copied())).unwrap();
        prop_assert_eq!(game.winner(), if moves % 2 == 1 { Player::P } else { Player::Q });
        prop_assert_eq!((game.moves(), Some(&game.gcd())), (moves, end.first()));

        let mut present = start;
        for step in game.game() {
            prop_assert!(present.contains(&step.larger) && present.contains(&step.smaller));
            prop_assert!(present.insert(step.difference()));
        }
        prop_assert_eq!(present, end);
    }
}

#[test]
fn a_very_long_game_is_lazy_and_exact() {
    let game = difference_game::solve(&[1, 9_007_199_254_740_993]).unwrap();
    assert_eq!((game.winner(), game.moves()), (Player::P, 9_007_199_254_740_991));
    assert_eq!(game.game().take(3).count(), 3);
}
