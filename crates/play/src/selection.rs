//! Choosing a set from candidates. They come in the order of their numbers, and no choice depends on
//! how many are wanted. So a larger set begins with the smaller one, unless its budget runs out.

use hiptrix_mathrix::grading::Variety;
use serde::{Deserialize, Serialize};

use crate::{Candidate, GENERATOR_METHOD, GenerateRequest};

/// Candidates that would repeat an ending or a trick too often wait for a later place. Once more than
/// this many wait, and so many more for each puzzle, the best of them is taken all the same.
const MOST_WAITING: usize = 8;
const WAITING_PER_PUZZLE: usize = 2;

/// A set in the making. Stores hold its JSON.
#[derive(Serialize, Deserialize)]
pub struct Selection {
    #[serde(default = "first_method")]
    pub method: u32,
    pub tried: u64,
    pub accepted: Vec<Candidate>,
    #[serde(default)]
    waiting: Vec<Candidate>,
}

fn first_method() -> u32 {
    1
}

impl Default for Selection {
    fn default() -> Self {
        Self { method: GENERATOR_METHOD, tried: 0, accepted: Vec::new(), waiting: Vec::new() }
    }
}

impl Selection {
    pub fn is_over(&self, request: &GenerateRequest) -> bool {
        self.is_full(request) || self.tried >= request.most_candidates()
    }

    fn is_full(&self, request: &GenerateRequest) -> bool {
        self.accepted.len() >= request.options.count as usize
    }

    /// Takes what became of the next candidates, which brings those that have been tried to `tried`.
    pub fn consider(
        &mut self,
        request: &GenerateRequest,
        candidates: impl IntoIterator<Item = Candidate>,
        tried: u64,
    ) {
        for candidate in candidates {
            let earlier = self.accepted.iter().map(|earlier| &earlier.start);
            if !self.is_full(request) && !candidate.start.resembles_any(earlier) {
                self.waiting.push(candidate);
                self.accept(request, false);
            }
        }
        self.tried = tried;
        if self.is_over(request) {
            self.accept(request, true);
        }
    }

    fn accept(&mut self, request: &GenerateRequest, has_no_choice: bool) {
        let mut variety = Variety::from_iter(self.accepted.iter().map(|earlier| earlier.features));
        while !self.is_full(request) {
            let excesses = self.waiting.iter().map(|candidate| variety.excess(candidate.features));
            let Some((excess, place)) = excesses.zip(0..).min() else { return };
            let may_wait = MOST_WAITING + WAITING_PER_PUZZLE * self.accepted.len();
            if excess > 0 && self.waiting.len() <= may_wait && !has_no_choice {
                return;
            }
            let best = self.waiting.remove(place);
            if !best.start.resembles_any(self.accepted.iter().map(|earlier| &earlier.start)) {
                variety.add(best.features);
                self.accepted.push(best);
            }
        }
    }
}
