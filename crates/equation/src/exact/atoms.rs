//! Numbers that are kept as symbols, each with bounds on its value.

use std::f64::consts::PI;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

use super::interval::Interval;
use super::sum::{Sum, Term};
use super::{Evaluator, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AtomId(usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Atom {
    Pi,
    LnPrime(BigInt),
    Ln(Value),
    Exp(Value),
    Sin(Value),
    Cos(Value),
    Asin(Value),
    Atan(Value),
    /// A count too large to write out.
    Selections {
        n: BigInt,
        k: BigInt,
        ordered: bool,
    },
}

impl AtomId {
    pub fn to_the(self, exponent: i32) -> Value {
        let mut term = Term::constant(BigRational::one());
        term.factors.atoms.insert(self, exponent);
        term.into()
    }
}

impl Evaluator {
    pub(super) fn atom(&self, id: AtomId) -> &(Atom, Interval) {
        &self.atoms[id.0]
    }

    /// The atom that a term is a multiple of, if it has no other factor.
    pub(super) fn only_factor(&self, Term { factors, .. }: &Term) -> Option<&Atom> {
        let (&id, &exponent) = factors.atoms.first_key_value()?;
        let is_alone = exponent == 1 && factors.atoms.len() == 1 && factors.roots.is_empty();
        is_alone.then_some(&self.atom(id).0)
    }

    pub(super) fn symbol(&mut self, atom: Atom) -> Value {
        self.intern(atom).to_the(1)
    }

    pub(super) fn intern(&mut self, atom: Atom) -> AtomId {
        if let Some(index) = self.atoms.iter().position(|(known, _)| *known == atom) {
            return AtomId(index);
        }
        let bounds = match &atom {
            Atom::Pi => Interval::near(PI),
            Atom::LnPrime(prime) => Interval::of(&prime.clone().into()).ln(),
            Atom::Ln(x) => self.bounds(x).ln(),
            Atom::Exp(x) => self.bounds(x).rising(libm::exp).at_least(0.0),
            Atom::Sin(x) => self.bounds(x).wave(libm::sin),
            Atom::Cos(x) => self.bounds(x).wave(libm::cos),
            Atom::Asin(x) => self.bounds(x).rising(|x| libm::asin(x.clamp(-1.0, 1.0))),
            Atom::Atan(x) => self.bounds(x).rising(libm::atan),
            Atom::Selections { .. } => Interval::near(f64::INFINITY),
        };
        self.atoms.push((atom, bounds));
        AtomId(self.atoms.len() - 1)
    }

    pub(super) fn bounds(&self, x: &Value) -> Interval {
        self.sum_bounds(&x.over).times(self.sum_bounds(&x.under).reciprocal())
    }

    pub(super) fn sum_bounds(&self, sum: &Sum) -> Interval {
        let term_bounds = |Term { coefficient, factors }| {
            let roots = factors.roots.into_iter().map(|(base, exponent)| {
                Interval::of(&base.into()).ln().times(Interval::of(&exponent)).rising(libm::exp)
            });
            let atoms = factors.atoms.iter().map(|(&id, &power)| self.atom(id).1.to_the(power));
            roots.chain(atoms).fold(Interval::of(&coefficient), Interval::times)
        };
        sum.terms().map(term_bounds).reduce(Interval::plus).unwrap_or(Interval::near(0.0))
    }
}
