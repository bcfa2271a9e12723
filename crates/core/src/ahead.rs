//! A loop for stores whose addresses depend on the data.

/// Calls `act(n, place(n))` for each n below `len`, in order, but finds four places at a time.
///
/// Many virtual machines disable speculative store bypass, so a load waits until the address of every
/// earlier store is known. A plain loop then finds its places strictly one after another.
#[inline(always)]
pub fn in_fours<P>(len: usize, mut place: impl FnMut(usize) -> P, mut act: impl FnMut(usize, P)) {
    for n in (0..len / 4).map(|four| 4 * four) {
        let [a, b, c, d] = [place(n), place(n + 1), place(n + 2), place(n + 3)];
        act(n, a);
        act(n + 1, b);
        act(n + 2, c);
        act(n + 3, d);
    }
    for n in len / 4 * 4..len {
        act(n, place(n));
    }
}
