//! Which steps jump point search tries from a cell.

use crate::min_cost_path::Corners;
use crate::min_cost_path::steps::{DIAGONALS, KNIGHTS, STEPS};

/// In place of the step that reached a cell, at the start.
pub(super) const NO_STEP: usize = KNIGHTS;

/// A bit for each of the first eight [`STEPS`].
pub(super) type Steps = u8;

/// The steps to try, by the rule for corners, the step that reached the cell, and the walls among
/// the 3×3 cells around it.
pub(super) static TURNS: [[[Steps; 512]; NO_STEP + 1]; 3] = {
    let rules = [Corners::Squeeze, Corners::Cut, Corners::Avoid];
    let (mut turns, mut entry) = ([[[0; 512]; NO_STEP + 1]; 3], 0);
    while entry < 3 * (NO_STEP + 1) * 512 {
        let (corners, arrival, walls) = (rules[entry / 512 / 9], entry / 512 % 9, entry % 512);
        turns[corners as usize][arrival][walls] = steps_to_try(corners, arrival, walls);
        entry += 1;
    }
    turns
};

const fn steps_to_try(corners: Corners, arrival: usize, walls: usize) -> Steps {
    let (mut steps, mut step) = (0, 0);
    while step < KNIGHTS {
        let (down, right) = STEPS[step];
        let is_blocked = is_wall(walls, down, right)
            || (step >= DIAGONALS
                && corners.blocks(is_wall(walls, down, 0), is_wall(walls, 0, right)));
        if !is_blocked
            && (arrival == NO_STEP || is_needed(corners, STEPS[arrival], STEPS[step], walls))
        {
            steps |= 1 << step;
        }
        step += 1;
    }
    steps
}

/// Whether no shortest route that takes its diagonal steps first could do without this turn.
const fn is_needed(
    corners: Corners,
    arrival: (isize, isize),
    step: (isize, isize),
    walls: usize,
) -> bool {
    let (is_diagonal, avoids) =
        (arrival.0 != 0 && arrival.1 != 0, matches!(corners, Corners::Avoid));
    let forwards = arrival.0 * step.0 + arrival.1 * step.1;
    if is_diagonal {
        // A right angle only goes around a wall.
        return forwards > 0
            || (forwards == 0
                && is_wall(walls, (step.0 - arrival.0) / 2, (step.1 - arrival.1) / 2));
    }
    let side = (step.0 - forwards * arrival.0, step.1 - forwards * arrival.1);
    match (forwards, side) {
        (1, (0, 0)) => true,
        (0 | 1, _) if avoids => is_wall(walls, side.0 - arrival.0, side.1 - arrival.1),
        (1, _) => is_wall(walls, side.0, side.1),
        _ => false,
    }
}

const fn is_wall(walls: usize, down: isize, right: isize) -> bool {
    walls >> (3 * (down + 1) + right + 1) & 1 != 0
}
