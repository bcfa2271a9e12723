//! The games as a careful programmer would first write them. Shares no code with the product.

pub trait Rules: Clone + Send + Sync + 'static {
    fn start(&self) -> u64;
    fn is_goal(&self, position: u64) -> bool;
    /// Calls `visit` with the canonical form of each successor.
    fn successors(&self, position: u64, visit: impl FnMut(u64));
}

/// For each symmetry of a square board, the image of each byte of a position.
#[derive(Clone)]
struct Symmetries<const BYTES: usize>(Vec<[[u64; 256]; BYTES]>);

impl<const BYTES: usize> Symmetries<BYTES> {
    fn new(side: usize) -> Self {
        let image = |symmetry: usize, cell: usize| {
            let (x, y) = if symmetry & 4 == 0 {
                (cell % side, cell / side)
            } else {
                (cell / side, cell % side)
            };
            let x = if symmetry & 2 == 0 { x } else { side - 1 - x };
            let y = if symmetry & 1 == 0 { y } else { side - 1 - y };
            1u64 << (y * side + x)
        };
        let table = |symmetry| {
            std::array::from_fn(|byte| {
                std::array::from_fn(|value| {
                    let cells =
                        (0..8).filter(|bit| value >> bit & 1 == 1).map(|bit| 8 * byte + bit);
                    cells.filter(|&cell| cell < side * side).map(|cell| image(symmetry, cell)).sum()
                })
            })
        };
        Self((1..8).map(table).collect())
    }

    fn canonical(&self, position: u64) -> u64 {
        let image = |table: &[[u64; 256]; BYTES]| {
            table
                .iter()
                .zip(position.to_le_bytes())
                .fold(0, |image, (part, byte)| image | part[usize::from(byte)])
        };
        self.0.iter().map(image).fold(position, u64::min)
    }
}

fn cells(text: &str, marks: &str) -> u64 {
    let cells = text.chars().filter(|&mark| mark != '/').enumerate();
    cells.map(|(cell, mark)| u64::from(marks.contains(mark)) << cell).sum()
}

fn bit(side: i32, x: i32, y: i32) -> Option<u64> {
    ((0..side).contains(&x) && (0..side).contains(&y)).then(|| 1 << (y * side + x))
}

#[derive(Clone)]
pub struct Hip {
    symmetries: Symmetries<5>,
    neighbours: Vec<u64>,
    /// By cell: the other three corners of each of its squares, and the opposite one.
    squares: Vec<Vec<(u64, u64)>>,
}

impl Hip {
    pub fn standard() -> Self {
        let offsets = |reach: i32| {
            (-reach..=reach)
                .flat_map(move |x| (-reach..=reach).map(move |y| (x, y)))
                .filter(|&offset| offset != (0, 0))
        };
        let board = || (0..36).map(|cell| (cell % 6, cell / 6));
        let squares = |(x, y)| {
            let square = |(dx, dy): (i32, i32)| {
                let opposite = bit(6, x + dx - dy, y + dy + dx)?;
                Some((bit(6, x + dx, y + dy)? | bit(6, x - dy, y + dx)? | opposite, opposite))
            };
            offsets(5).filter_map(square).collect()
        };
        let neighbours =
            |(x, y)| offsets(1).filter_map(|(dx, dy)| bit(6, x + dx, y + dy)).sum::<u64>();
        Self {
            symmetries: Symmetries::new(6),
            neighbours: board().map(neighbours).collect(),
            squares: board().map(squares).collect(),
        }
    }
}

impl Rules for Hip {
    fn start(&self) -> u64 {
        self.symmetries.canonical(cells(hiptrix_hip::STANDARD_START, "x"))
    }

    fn is_goal(&self, position: u64) -> bool {
        position.count_ones() == 3
    }

    fn successors(&self, position: u64, mut visit: impl FnMut(u64)) {
        let mut pieces = position;
        while pieces != 0 {
            let from = pieces.trailing_zeros() as usize;
            pieces &= pieces - 1;
            let others = position ^ 1 << from;
            let mut steps = self.neighbours[from] & !position;
            while steps != 0 {
                let to = steps.trailing_zeros() as usize;
                steps &= steps - 1;
                let formed =
                    self.squares[to].iter().filter(|&&(corners, _)| corners & others == corners);
                let captured = formed.fold(0, |captured, (_, opposite)| captured | opposite);
                if captured != 0 {
                    visit(self.symmetries.canonical(others ^ captured | 1 << to));
                }
            }
        }
    }
}

#[derive(Clone)]
pub struct Peg {
    symmetries: Symmetries<7>,
    /// The two pegs that a jump needs, and the hole.
    jumps: Vec<(u64, u64)>,
}

impl Peg {
    pub fn english() -> Self {
        let holes = cells(hiptrix_peg::ENGLISH, "x.");
        let hole = |x, y| bit(7, x, y).filter(|bit| holes & bit != 0);
        let jumps = (0..49).flat_map(|cell| {
            [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| (cell % 7, cell / 7, step))
        });
        let jumps = jumps.filter_map(|(x, y, (dx, dy))| {
            Some((hole(x, y)? | hole(x + dx, y + dy)?, hole(x + 2 * dx, y + 2 * dy)?))
        });
        Self { symmetries: Symmetries::new(7), jumps: jumps.collect() }
    }
}

impl Rules for Peg {
    fn start(&self) -> u64 {
        cells(hiptrix_peg::ENGLISH, "x")
    }

    fn is_goal(&self, position: u64) -> bool {
        position == 1 << 24
    }

    fn successors(&self, position: u64, mut visit: impl FnMut(u64)) {
        for &(pegs, hole) in &self.jumps {
            if position & (pegs | hole) == pegs {
                visit(self.symmetries.canonical(position ^ pegs ^ hole));
            }
        }
    }
}
