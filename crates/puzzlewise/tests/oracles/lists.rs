use std::collections::BTreeSet;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use puzzlewise::board_cutting::{self, Axis};
use puzzlewise::{closest_triplet, equal_sums};

/// Tries every first cut of the piece that still holds lines `across` and `along`.
fn cheapest_cutting(x: &[u64], y: &[u64], across: Range<usize>, along: Range<usize>) -> u128 {
    let by_x = across.clone().map(|i| {
        u128::from(x[i])
            + cheapest_cutting(x, y, across.start..i, along.clone())
            + cheapest_cutting(x, y, i + 1..across.end, along.clone())
    });
    let by_y = along.clone().map(|i| {
        u128::from(y[i])
            + cheapest_cutting(x, y, across.clone(), along.start..i)
            + cheapest_cutting(x, y, across.clone(), i + 1..along.end)
    });
    by_x.chain(by_y).min().unwrap_or(0)
}

fn costs() -> impl Strategy<Value = Vec<u64>> {
    vec(prop_oneof![9 => 0..5_u64, 1 => u64::MAX - 2..=u64::MAX], 0..4)
}

fn numbers() -> impl Strategy<Value = i64> {
    prop_oneof![20 => -2..4_i64, 1 => Just(i64::MIN), 1 => Just(i64::MAX)]
}

fn part_sums(numbers: &[i64], ends: &[usize]) -> BTreeSet<i128> {
    let starts = [0].iter().chain(ends);
    let parts = starts.zip(ends).map(|(&start, &end)| &numbers[start..end]);
    parts.map(|part| part.iter().copied().map(i128::from).sum()).collect()
}

fn least_range(lists: &[Vec<i64>], low: i64, high: i64) -> u64 {
    let Some((list, rest)) = lists.split_first() else { return high.abs_diff(low) };
    list.iter().map(|&pick| least_range(rest, low.min(pick), high.max(pick))).min().unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn board_cutting_matches_every_order_of_cuts(x in costs(), y in costs()) {
        let solution = board_cutting::solve(&x, &y).unwrap();
        prop_assert_eq!(solution.total(), cheapest_cutting(&x, &y, 0..x.len(), 0..y.len()));

        let (mut done, mut paid) = ([BTreeSet::new(), BTreeSet::new()], 0);
        for cut in solution.cuts() {
            let axis = usize::from(cut.axis == Axis::Y);
            prop_assert!(done[axis].insert(cut.index));
            prop_assert_eq!(cut.pieces, done[1 - axis].len() as u64 + 1);
            paid += u128::from([&x, &y][axis][cut.index]) * u128::from(cut.pieces);
        }
        prop_assert_eq!((done[0].len(), done[1].len(), paid), (x.len(), y.len(), solution.total()));
    }

    #[test]
    fn equal_sums_matches_every_split(list in vec(numbers(), 1..10)) {
        let sums: BTreeSet<_> = (1..1_usize << (list.len() - 1))
            .map(|cuts| {
                let inner = (1..list.len()).filter(|end| cuts >> (end - 1) & 1 == 1);
                part_sums(&list, &Vec::from_iter(inner.chain([list.len()])))
            })
            .filter(|sums| sums.len() == 1)
            .flatten()
            .collect();
        let solution = equal_sums::solve(&list).unwrap();
        prop_assert!(solution.sums().eq(sums.iter().copied()));
        prop_assert!(solution.splits().map(|split| split.sum()).eq(sums));

        for split in solution.splits() {
            let ends: Vec<_> = split.ends().collect();
            prop_assert!(ends.len() >= 2 && ends[0] > 0 && ends.is_sorted_by(|a, b| a < b));
            prop_assert_eq!(ends.last(), Some(&list.len()));
            prop_assert_eq!(part_sums(&list, &ends), BTreeSet::from([split.sum()]));
        }
    }

    #[test]
    fn closest_triplet_matches_every_choice(
        mut lists in vec(vec(prop_oneof![numbers(), -20..20_i64], 1..6), 2..5),
        sorted: bool,
    ) {
        if sorted {
            lists.iter_mut().for_each(|list| list.sort_unstable());
        }
        let solution = closest_triplet::solve(&lists).unwrap();
        prop_assert_eq!(solution.range(), least_range(&lists, i64::MAX, i64::MIN));

        let picks: Vec<_> = lists.iter().zip(solution.indices()).map(|(list, &i)| list[i]).collect();
        prop_assert_eq!((picks.len(), &picks[..]), (lists.len(), solution.values()));
        let range = picks.iter().max().unwrap().abs_diff(*picks.iter().min().unwrap());
        prop_assert_eq!(range, solution.range());
    }
}
