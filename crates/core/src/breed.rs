//! Finds a puzzle of a wanted grade by changing a random one, a little at a time.

use crate::Dice;

/// One game's puzzles of one grade.
pub trait Breed {
    /// A puzzle in a form that is quick to vary.
    type Draft;
    /// The starting position of a finished puzzle.
    type Start;

    /// The changes that one candidate may try. With the number of candidates, it bounds all work.
    const CHANGES: u32;

    fn draft(&self, dice: &mut Dice) -> Self::Draft;

    fn vary(&self, draft: &Self::Draft, dice: &mut Dice) -> Self::Draft;

    /// How far a draft is from what is wanted. It is zero if the draft will do.
    fn miss(&mut self, draft: &Self::Draft) -> u32;

    fn start(&self, draft: &Self::Draft) -> Self::Start;
}

/// Climbs from a random draft toward one that will do. The result depends on nothing but the breed
/// and the dice.
pub fn breed<B: Breed>(breed: &mut B, dice: &mut Dice) -> Option<B::Start> {
    let mut best = breed.draft(dice);
    let mut least = breed.miss(&best);
    for _ in 0..B::CHANGES {
        if least == 0 {
            break;
        }
        let varied = breed.vary(&best, dice);
        let miss = breed.miss(&varied);
        // Taking equals too lets the search wander off a plateau.
        if miss <= least {
            best = varied;
            least = miss;
        }
    }
    (least == 0).then(|| breed.start(&best))
}
