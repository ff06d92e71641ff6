use puzzlewise::volleyball::{Outcome, Solution};

use super::Volleyball;
use crate::puzzles::Explain;
use crate::render::{Excerpt, Item, Key, Page, Picture, Role, Row, Scene};
use crate::text::counted;

impl Explain for Volleyball {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        page.paragraph(format!(
            "A game ends as soon as one side has {} and leads by two. The final totals cannot tell \
             when that is, so replay the points.",
            counted(self.target, "point")
        ));
        page.sequence(&[self.played(solution)]);
        let level = self.target - 1;
        if level > 0 && self.scores(solution).any(|(_, score)| score == [level; 2]) {
            page.paragraph(format!(
                "After point {} it is {level}-{level}: deuce. From there, reaching {} is not enough, \
                 and play goes on until one side is two ahead.",
                2 * level,
                self.target
            ));
        }
        page.paragraph(self.ending(solution));
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        let [ours, theirs] = solution.score();
        let mut rows = vec![self.played(solution)];
        let mut legend = vec![
            (Key::Box(Role::Main), "1: we scored".into()),
            (Key::Box(Role::Rival), "0: they scored".into()),
        ];
        if solution.ignored() > 0 {
            let ignored =
                Excerpt::of(&self.points[self.points.len() - solution.ignored()..], 12, 0);
            let items =
                ignored.show(|&point| Item::new(u8::from(point), "", Role::Faded), Item::gap);
            rows.push(Row { label: "After the end".into(), items });
            legend.push((Key::Box(Role::Faded), "ignored".into()));
        }
        Some(Picture {
            title: format!("The game is {} at {ours}-{theirs}", solution.outcome()),
            caption: self.ending(solution),
            scene: Scene::Sequence(rows),
            legend,
        })
    }
}

impl Volleyball {
    /// Each point that counts, with the score after it.
    fn scores(&self, solution: &Solution) -> impl Iterator<Item = (bool, [u64; 2])> {
        self.points[..self.points.len() - solution.ignored()].iter().scan(
            [0, 0],
            |score, &point| {
                score[usize::from(!point)] += 1;
                Some((point, *score))
            },
        )
    }

    fn played(&self, solution: &Solution) -> Row {
        let item = |(point, [ours, theirs]): (bool, [u64; 2])| {
            Item::new(
                u8::from(point),
                format!("{ours}-{theirs}"),
                if point { Role::Main } else { Role::Rival },
            )
        };
        let items = Excerpt::of(self.scores(solution), 42, 8).show(item, Item::gap);
        Row { label: "Each point, above the score (ours-theirs):".into(), items }
    }

    fn ending(&self, solution: &Solution) -> String {
        let [ours, theirs] = solution.score();
        let winner = match solution.outcome() {
            Outcome::Won => "We win",
            Outcome::Lost => "They win",
            _ => {
                let lack = if ours.max(theirs) < self.target {
                    format!("reached {}", self.target)
                } else {
                    "a lead of two".into()
                };
                return format!(
                    "The points run out at {ours}-{theirs}, and neither side has {lack}: the game is unfinished."
                );
            }
        };
        let rest = match solution.ignored() {
            0 => String::new(),
            ignored => format!(" What follows does not count: {}.", counted(ignored, "point")),
        };
        format!("Point {} decides it, at {ours}-{theirs}. {winner}.{rest}", ours + theirs)
    }
}
