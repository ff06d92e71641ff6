use puzzlewise::palindromic_time::Solution;

use super::PalindromicTime;
use crate::puzzles::Explain;
use crate::render::{Excerpt, Item, Key, Page, Picture, Role, Row, Scene};
use crate::text::counted;

impl Explain for PalindromicTime {
    fn explain(&self, solution: &Option<Solution>, page: &mut Page) {
        page.paragraph(format!(
            "In a palindrome the minutes are the hour's digits reversed, so each hour has just one \
             candidate. Try the hours in order, from {}:",
            self.now
        ));
        let last = solution
            .map_or(23, |next| (self.now.hour() * 60 + self.now.minute() + next.minutes()) / 60);
        page.table(
            ["hour", "mirrored", "verdict"],
            Excerpt::of(self.now.hour()..=last, 24, 0),
            "hour",
            |hour| {
                let verdict = match mirrored_minute(hour) {
                    _ if solution.is_some() && hour == last => "the first that will do".into(),
                    minute @ 60.. => format!("there is no minute {minute}"),
                    _ => format!("not after {}", self.now),
                };
                [format!("{:02}", hour % 24), mirrored(hour), verdict]
            },
        );
        page.paragraph(self.ending(solution));
    }

    fn picture(&self, solution: &Option<Solution>) -> Option<Picture<'_>> {
        let mut items: Vec<_> = (0..24)
            .map(|hour| match mirrored_minute(hour) {
                _ if solution.is_some_and(|next| next.time().hour() == hour) => {
                    Item::new(mirrored(hour), "next", Role::Main)
                }
                60.. => Item::new(mirrored(hour), "", Role::Faded),
                _ => Item::new(mirrored(hour), "", Role::Plain),
            })
            .collect();
        let has_passed = mirrored_minute(self.now.hour()) <= self.now.minute();
        items.insert(
            self.now.hour() as usize + usize::from(has_passed),
            Item::new(self.now, "now", Role::Rival),
        );
        Some(Picture {
            title: match solution {
                Some(next) => format!("After {}, the next palindrome is {}", self.now, next.time()),
                None => format!("No palindrome follows {} today", self.now),
            },
            caption: self.ending(solution),
            scene: Scene::Sequence(vec![Row {
                label: "Each hour of the day, mirrored".into(),
                items,
            }]),
            legend: vec![
                (Key::Box(Role::Rival), "now".into()),
                (Key::Box(Role::Main), "the answer".into()),
                (Key::Box(Role::Plain), "a palindrome".into()),
                (Key::Box(Role::Faded), "no such minute".into()),
            ],
        })
    }
}

impl PalindromicTime {
    fn ending(&self, solution: &Option<Solution>) -> String {
        let Some(next) = solution else {
            return "The day ends with none left. With --wrap, the answer is 00:00 of the next day.".into();
        };
        let day = if next.time().hour() < self.now.hour() { ", on the next day" } else { "" };
        format!(
            "{} comes {} after {}{day}.",
            next.time(),
            counted(next.minutes(), "minute"),
            self.now
        )
    }
}

fn mirrored_minute(hour: u32) -> u32 {
    hour % 24 % 10 * 10 + hour % 24 / 10
}

fn mirrored(hour: u32) -> String {
    format!("{:02}:{:02}", hour % 24, mirrored_minute(hour))
}
