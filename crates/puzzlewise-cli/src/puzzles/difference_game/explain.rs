use puzzlewise::difference_game::{Move, Player, Solution};

use super::DifferenceGame;
use crate::puzzles::Explain;
use crate::render::{Excerpt, Item, Key, Page, Picture, Role, Row, Scene, listed};
use crate::text::counted;

impl Explain for DifferenceGame {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        let (gcd, moves, largest) = (solution.gcd(), solution.moves(), self.largest());
        page.paragraph(format!(
            "Skill plays no part: every game from these numbers has the same length. Their greatest \
             common divisor is {gcd}, and the largest is {largest}."
        ));
        page.workings([listed(&self.numbers, ", ")]);
        page.paragraph(format!(
            "A difference is always a multiple of {gcd}, and never over {largest}. And while such a \
             multiple is missing there is a move: subtracting leads to the gcd, as in Euclid's \
             algorithm, and steps of {gcd} down from the largest give the rest. So the game ends \
             when all of them are present."
        ));
        page.workings([
            format!("numbers at the end: {largest} / {gcd} = {}", largest / gcd),
            format!("moves: {} − {} at the start = {moves}", largest / gcd, self.numbers.len()),
        ]);
        if moves > 0 {
            page.paragraph("One such game:");
            page.table(["move", "player", "adds"], game(solution, 16), "move", |(number, step)| {
                let sum = format!("{} − {} = {}", step.larger, step.smaller, step.difference());
                [number.to_string(), player(number).to_string(), sum]
            });
        }
        page.paragraph(ending(solution));
    }

    fn picture(&self, solution: &Solution) -> Option<Picture<'_>> {
        let start = Excerpt::of(&self.numbers, 16, 2)
            .show(|number| Item::new(number, "", Role::Plain), Item::gap);
        let item = |(number, step): (u64, Move)| {
            let role = if player(number) == Player::P { Role::Main } else { Role::Rival };
            Item::new(
                step.difference(),
                format!("{}: {}−{}", player(number), step.larger, step.smaller),
                role,
            )
        };
        let shown = if self.largest() < 1_000_000 { 24 } else { 6 };
        let moves = game(solution, shown).show(item, Item::gap);
        let moves =
            if moves.is_empty() { vec![Item::words("(no move is possible)")] } else { moves };
        Some(Picture {
            title: format!(
                "{} wins after {}",
                solution.winner(),
                counted(solution.moves(), "move")
            ),
            caption: format!(
                "Every game fills in the multiples of {} up to {}. {}",
                solution.gcd(),
                self.largest(),
                ending(solution)
            ),
            scene: Scene::Sequence(vec![
                Row { label: "At the start".into(), items: start },
                Row { label: "Added, in one possible game".into(), items: moves },
            ]),
            legend: vec![
                (Key::Box(Role::Plain), "given".into()),
                (Key::Box(Role::Main), "added by P".into()),
                (Key::Box(Role::Rival), "added by Q".into()),
            ],
        })
    }
}

impl DifferenceGame {
    fn largest(&self) -> u64 {
        self.numbers.iter().copied().max().unwrap_or(0)
    }
}

/// The first moves, numbered from 1.
fn game(solution: &Solution, shown: usize) -> Excerpt<(u64, Move)> {
    Excerpt::start_of((1..).zip(solution.game()), shown, solution.moves())
}

fn player(number: u64) -> Player {
    if number % 2 == 1 { Player::P } else { Player::Q }
}

fn ending(solution: &Solution) -> String {
    match (solution.moves(), solution.winner()) {
        (0, _) => "P has no first move, so Q wins.".into(),
        (moves, Player::P) => format!("{moves} is odd, so P makes the last move and wins."),
        (moves, _) => format!("{moves} is even, so Q makes the last move and wins."),
    }
}
