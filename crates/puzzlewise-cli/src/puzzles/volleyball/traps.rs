use super::Volleyball;
use crate::puzzles::Traps;
use crate::shape::{Family, Random};

const MOST_POINTS: usize = 200;

impl Traps for Volleyball {
    const FAMILIES: &[Family] = &[
        Family::new("deuce", deuce),
        Family::new("comeback", comeback),
        Family::new("close", close),
    ];
}

/// Level at 14, level again and again, and then a last point or three.
fn deuce(random: &mut Random, values: usize) -> String {
    let mut points = shuffled(random, 14, 14);
    for _ in 0..random.below(values.clamp(32, MOST_POINTS) / 2 - 15) {
        points.extend(shuffled(random, 1, 1));
    }
    let last = 1 + random.below(3);
    points.extend((0..last).map(|_| random.pick(&['0', '1'])));
    text(&points)
}

/// One side wins, and the other then overtakes it.
fn comeback(random: &mut Random, values: usize) -> String {
    let behind = random.below(14);
    let mut points = shuffled(random, 14, behind);
    points.push('1');
    points.extend(shuffled(random, 0, 17 - behind + values.min(100) / 4));
    either_way(random, points)
}

/// A record that stops at or just before the end of a game.
fn close(random: &mut Random, _: usize) -> String {
    let (ahead, behind) =
        (random.pick(&[14, 15, 15, 16]), random.pick(&[0, 1, 12, 13, 13, 14, 15]));
    let points = shuffled(random, ahead, behind);
    either_way(random, points)
}

fn shuffled(random: &mut Random, ours: usize, theirs: usize) -> Vec<char> {
    let mut points = [vec!['1'; ours], vec!['0'; theirs]].concat();
    random.shuffle(&mut points);
    points
}

fn either_way(random: &mut Random, mut points: Vec<char>) -> String {
    if random.one_in(2) {
        points.iter_mut().for_each(|point| *point = if *point == '1' { '0' } else { '1' });
    }
    text(&points)
}

fn text(points: &[char]) -> String {
    String::from_iter(points.iter().take(MOST_POINTS)) + "\n"
}
