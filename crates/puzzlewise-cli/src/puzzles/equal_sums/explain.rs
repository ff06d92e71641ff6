use puzzlewise::equal_sums::{Solution, Split};

use super::EqualSums;
use crate::puzzles::Explain;
use crate::render::{Excerpt, Item, Key, Page, Picture, Role, Row, Scene, listed};
use crate::text::counted;

const MOST_SPLITS: usize = 6;

/// A longer list is shown by the ends of its first parts.
const SHORT_LIST: usize = 40;

impl Explain for EqualSums {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        let (count, total) = (self.numbers.len(), self.total());
        if count == 1 {
            return page.paragraph(
                "One number cannot be split into two parts, and the whole list does not count.",
            );
        }
        page.paragraph(match total {
            0 => "The total is 0, so equal parts can only add up to 0 each. That takes a running sum \
                that returns to 0 before the end."
                .into(),
            _ => format!(
                "If k parts each add up to s, the total, {total}, is k × s. So k must divide it, and the \
                 running sum must pass through s, 2s, 3s and so on, in that order."
            ),
        });
        page.workings([format!("running sums: {}", listed(self.running_sums(), ", "))]);
        if solution.splits().len() > 0 {
            page.sequence(&self.rows(solution));
        }
        if total == 0 {
            let verdict = if solution.splits().len() > 0 { "It does" } else { "It never does" };
            return page.paragraph(format!("{verdict}, and no other sum is possible."));
        }
        self.rule_out(solution, page);
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        let mut rows = self.rows(solution);
        let mut legend = vec![
            (Key::Box(Role::Main), "one part".into()),
            (Key::Box(Role::Rival), "the next part".into()),
        ];
        if rows.is_empty() {
            let item = |(number, sum)| Item::new(number, sum, Role::Plain);
            let items = Excerpt::of(self.numbers.iter().zip(self.running_sums()), 24, 4)
                .show(item, Item::gap);
            rows.push(Row { label: "The list, above its running sums".into(), items });
            legend = vec![(Key::Box(Role::Plain), "a number of the list".into())];
        }
        Some(Picture {
            title: match solution.splits().len() {
                0 => "The list has no split into equal sums".into(),
                splits => format!("The list splits evenly at {}", counted(splits, "sum")),
            },
            caption: format!(
                "The total of its {} is {}.",
                counted(self.numbers.len(), "number"),
                self.total()
            ),
            scene: Scene::Sequence(rows),
            legend,
        })
    }
}

impl EqualSums {
    fn running_sums(&self) -> impl Iterator<Item = i128> {
        self.numbers.iter().scan(0, |sum, &number| {
            *sum += i128::from(number);
            Some(*sum)
        })
    }

    fn total(&self) -> i128 {
        self.running_sums().last().unwrap_or(0)
    }

    fn rows(&self, solution: &Solution) -> Vec<Row> {
        let gap = |count| Row {
            label: format!("({} left out)", counted(count, "more split")),
            items: Vec::new(),
        };
        Excerpt::of(solution.splits(), MOST_SPLITS - 1, 1).show(|split| self.row(split), gap)
    }

    fn row(&self, split: Split<'_>) -> Row {
        let is_short = self.numbers.len() <= SHORT_LIST;
        let starts = [0].into_iter().chain(split.ends());
        let parts = starts.zip(split.ends()).zip([Role::Main, Role::Rival].into_iter().cycle());
        let part = |((start, end), role): ((usize, usize), Role)| {
            let numbers =
                Excerpt::of(&self.numbers[start..end], if is_short { SHORT_LIST } else { 2 }, 1);
            numbers.show(|number| Item::new(number, "", role), Item::gap)
        };
        let gap = |count| vec![Item::words(format!("({} left out)", counted(count, "part")))];
        let parts = Excerpt::start_of(
            parts,
            if is_short { SHORT_LIST } else { 3 },
            split.ends().len() as u64,
        );
        let items = parts
            .show(part, gap)
            .into_iter()
            .flat_map(|part| [Item::words("|")].into_iter().chain(part));
        Row {
            label: format!("{} parts of {}:", split.ends().len(), split.sum()),
            items: items.skip(1).collect(),
        }
    }

    /// Shows where the first few other divisors fail.
    fn rule_out(&self, solution: &Solution, page: &mut Page) {
        let (count, total) = (self.numbers.len() as i128, self.total());
        let fails =
            |parts: &i128| total % parts == 0 && !solution.sums().any(|sum| sum * parts == total);
        let failing = Excerpt::of((2..=count).filter(fails), 6, 0);
        if failing.is_empty() {
            let other = if solution.splits().len() > 0 { " other" } else { "" };
            return page.paragraph(format!(
                "There can be at most {count} parts, and no{other} number of them divides {total}."
            ));
        }
        page.paragraph(format!("The remaining divisors of {total}, up to {count}, fail:"));
        page.table(["parts", "of", "because"], failing, "divisor", |parts| {
            let sum = total / parts;
            let passed = self
                .running_sums()
                .fold(0, |passed, running| passed + i128::from(running == (passed + 1) * sum));
            let after = if passed > 0 { format!(" after {}", passed * sum) } else { String::new() };
            [
                parts.to_string(),
                sum.to_string(),
                format!("no running sum{after} is {}", (passed + 1) * sum),
            ]
        });
    }
}
