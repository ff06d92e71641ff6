use std::collections::BTreeSet;

use pathfinding::prelude::bfs;
use proptest::prelude::*;
use puzzlewise::pawn_duel::{Reason, Side};
use puzzlewise::pawn_hunt::Piece;
use puzzlewise::{Board, Error, Square, bishop, pawn_duel, pawn_hunt};

/// Column and row.
type Spot = (i64, i64);

fn spots(size: i64) -> impl Iterator<Item = Spot> + Clone {
    (1..=size).flat_map(move |column| (1..=size).map(move |row| (column, row)))
}

fn square((column, row): Spot) -> Square {
    Square::new(column as u64, row as u64).unwrap()
}

fn board(size: i64) -> Board {
    Board::new(size as u64).unwrap()
}

#[test]
fn bishop_on_every_square() {
    for (size, at) in (1..=9).flat_map(|size| spots(size).map(move |at| (size, at))) {
        let offsets = spots(size).map(|(column, row)| (column - at.0, row - at.1));
        let solution = bishop::solve(square(at), board(size)).unwrap();
        let safe = offsets.clone().filter(|(x, y)| x.abs() != y.abs()).count();
        assert_eq!(solution.safe_squares(), safe as u64);

        let along = |right, up| {
            offsets.clone().filter(|(x, y)| x * right > 0 && x * right == y * up).count() as u32
        };
        let reach = solution.reach();
        assert_eq!(
            [reach.down_left, reach.up_left, reach.down_right, reach.up_right],
            [along(-1, -1), along(-1, 1), along(1, -1), along(1, 1)]
        );
    }
}

fn play_duel(white: Spot, black: Spot, size: i64) -> (Side, Reason, u64) {
    let (mut pawns, mut moves) = ([white, black], 0);
    loop {
        let (me, you) = (moves % 2, 1 - moves % 2);
        let sides = [Side::White, Side::Black];
        let ahead = (pawns[me].0, pawns[me].1 + [1, -1][me]);
        if ahead.1 == pawns[you].1 && (ahead.0 - pawns[you].0).abs() == 1 {
            return (sides[me], Reason::Capture, moves as u64 + 1);
        } else if ahead == pawns[you] {
            return (sides[you], Reason::Blocked, moves as u64);
        } else if !(1..=size).contains(&ahead.1) {
            return (sides[you], Reason::LastRow, moves as u64);
        }
        pawns[me] = ahead;
        moves += 1;
    }
}

#[test]
fn pawn_duel_in_every_position() {
    for size in 2..=9 {
        let mut white_wins = 0;
        for white in spots(size) {
            for black in spots(size).filter(|&black| black != white) {
                let duel = pawn_duel::solve(square(white), square(black), board(size)).unwrap();
                let played = play_duel(white, black, size);
                assert_eq!((duel.winner(), duel.reason(), duel.moves()), played);
                white_wins += usize::from(duel.winner() == Side::White);
            }
        }
        assert!(size != 8 || white_wins == 1816);
    }
}

fn can_move(piece: Piece, from: Spot, to: Spot, pawns: &BTreeSet<Spot>) -> bool {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let length = x.abs().max(y.abs());
    let (straight, diagonal) = (x * y == 0, x.abs() == y.abs());
    let clear = length > 0
        && (1..length)
            .all(|i| !pawns.contains(&(from.0 + i * x.signum(), from.1 + i * y.signum())));
    match piece {
        Piece::King => length == 1,
        Piece::Knight => (x * y).abs() == 2,
        Piece::Rook => straight && clear,
        Piece::Bishop => diagonal && clear,
        _ => (straight || diagonal) && clear,
    }
}

fn hunts() -> impl Strategy<Value = (i64, Piece, Vec<Spot>)> {
    let pieces = vec![Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
    (2..=6_i64, prop::sample::select(pieces), 1..=6_usize).prop_flat_map(|(size, piece, count)| {
        let placed = Just(spots(size).collect::<Vec<_>>()).prop_shuffle();
        placed.prop_map(move |all| (size, piece, all.into_iter().take(count).collect()))
    })
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn pawn_hunt_matches_a_search_of_all_positions((size, piece, placed) in hunts()) {
        let (start, mut standing) = (placed[0], BTreeSet::from_iter(placed[1..].iter().copied()));
        let moves = |(from, pawns): &(Spot, BTreeSet<Spot>)| -> Vec<_> {
            let targets = spots(size).filter(|&to| can_move(piece, *from, to, pawns));
            targets.map(|to| (to, pawns - &BTreeSet::from([to]))).collect()
        };
        let fewest = bfs(&(start, standing.clone()), moves, |(_, pawns)| pawns.is_empty());

        let pawns: Vec<_> = placed[1..].iter().copied().map(square).collect();
        let hunt = pawn_hunt::solve(piece, square(start), &pawns, board(size)).unwrap();
        prop_assert_eq!(hunt.as_ref().map(|hunt| hunt.moves()), fewest.map(|path| path.len() - 1));

        if let Some(hunt) = hunt {
            let route: Vec<Spot> =
                hunt.route().iter().map(|at| (at.column().into(), at.row().into())).collect();
            prop_assert_eq!((route[0], route.len()), (start, hunt.moves() + 1));
            for step in route.windows(2) {
                prop_assert!(board(size).contains(square(step[1])));
                prop_assert!(can_move(piece, step[0], step[1], &standing));
                standing.remove(&step[1]);
            }
            prop_assert!(standing.is_empty());
        }
    }
}

#[test]
fn pawn_hunt_names_its_limits() {
    let placed: Vec<_> = spots(8).take(20).map(square).collect();
    let hunt = |pawns, size| pawn_hunt::solve(Piece::Rook, placed[0], pawns, board(size));
    assert!(matches!(hunt(&placed[1..], 8), Err(Error::TooManyPawns { limit: 18, .. })));
    assert!(matches!(hunt(&placed[1..2], 27), Err(Error::BoardTooLarge { limit: 26, .. })));
    assert!(matches!(hunt(&placed[..2], 8), Err(Error::SharedSquare { .. })));
}
