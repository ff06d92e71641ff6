use std::collections::BTreeSet;

use puzzlewise::closest_triplet::Solution;

use super::ClosestTriplet;
use crate::puzzles::Explain;
use crate::render::{Excerpt, Key, NumberLine, Page, Picture, Role, Scene};
use crate::text::counted;

const MOST_LISTS: usize = 10;

/// How many different numbers are in view on each side of the window.
const NEIGHBOURS: usize = 8;

impl Explain for ClosestTriplet {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        let line = self.number_line(solution);
        page.paragraph(format!(
            "Lay the lists along one number line. The task is then to find the narrowest window that \
             holds a number of every list.{}",
            self.cropping(&line)
        ));
        page.number_line(&line);
        page.workings(["o is a number, * a pick, and = marks the window."]);
        page.table(
            ["list", "index", "pick"],
            Excerpt::start_of(0.., self.lists.len().min(MOST_LISTS), self.lists.len() as u64),
            "list",
            |list| {
                [
                    name(list),
                    solution.indices()[list].to_string(),
                    solution.values()[list].to_string(),
                ]
            },
        );
        page.workings([format!("largest − smallest: {}", difference(&line, solution))]);
        page.paragraph(match solution.range() {
            0 => "Nothing can be closer than picks that are all equal.".into(),
            range => format!(
                "No window is narrower. Start at the least number of each list. Only raising the smallest \
                 pick can narrow the window, so move that list on to its next number, until one runs out. \
                 This passes every window that could be best, and none is narrower than {range}."
            ),
        });
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        let line = self.number_line(solution);
        Some(Picture {
            title: format!("The closest picks are {} apart", solution.range()),
            caption: format!(
                "The narrowest window with a number of every list: {}.{}",
                difference(&line, solution),
                self.cropping(&line)
            ),
            scene: Scene::NumberLine(line),
            legend: vec![
                (Key::Disc(Role::Main, ""), "pick".into()),
                (Key::Disc(Role::Plain, ""), "other number".into()),
                (Key::Window, "window".into()),
            ],
        })
    }
}

impl ClosestTriplet {
    fn number_line(&self, solution: &Solution) -> NumberLine<'_> {
        let picks = solution.values();
        let (low, high) = picks
            .iter()
            .fold((i64::MAX, i64::MIN), |(low, high), &pick| (low.min(pick), high.max(pick)));
        let shown = self.lists.iter().take(MOST_LISTS);
        // How far the view reaches past an end of the window. A far outlier would shrink it to a dot.
        let reach = |end: i64, is_beyond: fn(&i64, &i64) -> bool| {
            let mut nearest = BTreeSet::new();
            for distance in shown
                .clone()
                .flatten()
                .filter(|number| is_beyond(number, &end))
                .map(|number| number.abs_diff(end))
            {
                if nearest.len() < NEIGHBOURS || nearest.last() > Some(&distance) {
                    nearest.insert(distance);
                    if nearest.len() > NEIGHBOURS {
                        nearest.pop_last();
                    }
                }
            }
            let limit = if low == high { u64::MAX } else { solution.range().saturating_mul(30) };
            nearest.range(..=limit).next_back().copied().unwrap_or(0)
        };
        let view = low.saturating_sub_unsigned(reach(low, i64::lt))
            ..=high.saturating_add_unsigned(reach(high, i64::gt));
        let lists = shown
            .clone()
            .enumerate()
            .map(|(list, numbers)| (name(list), &numbers[..], picks[list]));
        NumberLine { lists: lists.collect(), view, window: low..=high }
    }

    fn cropping(&self, line: &NumberLine<'_>) -> String {
        let in_view = line
            .lists
            .iter()
            .flat_map(|(_, numbers, _)| *numbers)
            .filter(|number| line.view.contains(number));
        match self.lists.iter().map(Vec::len).sum::<usize>() - in_view.count() {
            0 => String::new(),
            left_out => {
                format!(" The drawing leaves out {}.", counted(left_out, "more distant number"))
            }
        }
    }
}

fn name(list: usize) -> String {
    char::from(b'A' + list as u8).into()
}

fn difference(line: &NumberLine<'_>, solution: &Solution) -> String {
    let (low, high) = (line.window.start(), line.window.end());
    let low = if *low < 0 { format!("({low})") } else { low.to_string() };
    format!("{high} − {low} = {}", solution.range())
}
