//! Games of the caller's own.

use hiptrix::{Count, CountOptions, Error, ErrorKind, Solitaire, count};

const _: fn(&Row, &CountOptions) -> Result<Count, Error> = count;

/// A move takes any one piece from a row. It has only the required methods.
struct Row {
    start: u64,
}

impl Solitaire for Row {
    fn name(&self) -> String {
        "row".to_owned()
    }

    fn bits(&self) -> u32 {
        4
    }

    fn start(&self) -> u64 {
        self.start
    }

    fn moves(&self, position: u64, mut reach: impl FnMut(u64)) {
        for piece in [1, 2, 4, 8].into_iter().filter(|piece| position & piece != 0) {
            reach(position ^ piece);
        }
    }

    fn meets_goal(&self, position: u64) -> bool {
        position == 0
    }
}

/// A move takes one or two pieces from a heap, whose size is the three low bits. The fourth bit
/// records whether the last move took two, which never matters. It has the provided methods too,
/// and it borrows, as a game need not be `'static`.
struct Heap<'a> {
    size: &'a u64,
}

const TOOK_TWO: u64 = 8;

impl Solitaire for Heap<'_> {
    fn name(&self) -> String {
        "heap".to_owned()
    }

    fn bits(&self) -> u32 {
        4
    }

    fn start(&self) -> u64 {
        *self.size
    }

    fn moves(&self, position: u64, mut reach: impl FnMut(u64)) {
        let size = self.canonical(position);
        if size >= 1 {
            reach(size - 1);
        }
        if size >= 2 {
            reach((size - 2) | TOOK_TWO);
        }
    }

    fn meets_goal(&self, position: u64) -> bool {
        self.pieces(position) == 0
    }

    fn pieces(&self, position: u64) -> u8 {
        self.canonical(position) as u8
    }

    fn canonical(&self, position: u64) -> u64 {
        position & !TOOK_TWO
    }
}

/// This compiles only while every game can be shared between threads.
fn count_on_another_thread(game: impl Solitaire) -> Count {
    fn shareable<T: Send + Sync>(game: T) -> T {
        game
    }
    let game = shareable(game);
    let counting = || count(&game, &CountOptions::default()).unwrap();
    std::thread::scope(|scope| scope.spawn(counting).join().unwrap())
}

#[test]
fn by_default_each_set_bit_is_a_piece_and_no_two_positions_are_alike() {
    let row = Row { start: 0b1111 };
    assert_eq!(row.pieces(0b1011), 3);
    assert_eq!(row.canonical(0b1011), 0b1011);
    let counted = count_on_another_thread(row);
    assert_eq!((counted.positions, counted.moves, counted.solutions), (16, 32, 24));
}

#[test]
fn a_game_may_count_its_own_pieces_and_name_its_own_symmetry() {
    let size = 7;
    let counted = count_on_another_thread(Heap { size: &size });
    assert_eq!((counted.positions, counted.solutions), (8, 21));
    assert_eq!(counted.layers[0].pieces, 7);
}

#[test]
fn first_moves_and_endings_are_named_by_their_positions() {
    let mut options = CountOptions::default();
    options.by_move = true;
    options.endings = true;
    let counted = count(&Row { start: 0b1100 }, &options).unwrap();
    let first_moves = counted.first_moves.unwrap().into_iter().map(|first| first.notation);
    assert_eq!(first_moves.collect::<Vec<_>>(), ["8", "4"]);
    assert_eq!(counted.endings.unwrap()[0].position, "0");
}

#[test]
fn a_start_with_too_many_bits_is_bad_input() {
    let refused = count(&Row { start: 0b10000 }, &CountOptions::default());
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::BadInput);
}
