//! A number in front of an equation may be the move's, or a coin: `4:2=2` is a division.

use super::{Draft, Removal};
use crate::error::{Cause, Error};
use crate::lines::Line;

const LARGEST_COIN: usize = 5;

/// How much a leading number looks like the move's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// `1 -1=0-1`, as in any subtraction.
    Unlikely,
    /// `1:4=4`, `1.4=4` or `1 cos(0)=1`.
    Possible,
    /// `1: 4=4`, which is an odd way to space a division.
    Likely,
    /// `1 4=4` or `12: 4=4`, which no equation starts with.
    Certain,
}

struct Lead {
    number: usize,
    length: usize,
    look: Look,
}

pub(super) fn remove(drafts: Vec<(&Line, Draft)>) -> Result<Vec<Removal>, Error> {
    let leads: Vec<Option<Lead>> = drafts
        .iter()
        .map(|(_, draft)| lead(draft.equation.as_ref().filter(|_| !draft.is_numbered)?.plain()))
        .collect();
    let is_in_sequence = drafts.iter().zip(&leads).zip(1..).all(|(((_, draft), lead), place)| {
        lead.as_ref()
            .map_or(draft.is_numbered && draft.equation.is_none(), |lead| lead.number == place)
    });
    let is_numbered_list = is_in_sequence
        && leads.iter().any(|lead| {
            lead.as_ref().is_none_or(|lead| matches!(lead.look, Look::Likely | Look::Certain))
        });
    // More moves than there are coin values cannot begin with coins in sequence.
    let is_numbered_list = is_numbered_list || is_in_sequence && leads.len() > LARGEST_COIN;
    let is_unclear = is_in_sequence && leads.len() > 1;
    let finish = |((line, draft), lead): ((&Line, Draft), Option<Lead>)| {
        let start = match lead {
            Some(lead) if is_numbered_list || lead.look == Look::Certain => lead.length,
            Some(lead)
                if lead.look == Look::Likely || is_unclear && lead.look == Look::Possible =>
            {
                return Err(line.error(Cause::UnclearNumber));
            }
            _ => 0,
        };
        let equation = draft.equation.map(|text| text.slice(start..text.plain().len()).written());
        Ok(Removal { equation, cell: draft.cell })
    };
    drafts.into_iter().zip(leads).map(finish).collect()
}

fn lead(text: &str) -> Option<Lead> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - after_digits.len()].parse().ok()?;
    let after_sign = after_digits.strip_prefix([':', '.']);
    let spaced = after_sign.unwrap_or(after_digits);
    let rest = spaced.trim_start();
    let has_space = rest.len() < spaced.len();
    let look = match rest.chars().next()? {
        next if "=+*/:^!xX".contains(next) => return None,
        _ if after_sign.is_some() && !has_space => Look::Possible,
        _ if !has_space => return None,
        _ if after_sign.is_some() && number <= LARGEST_COIN => Look::Likely,
        next if after_sign.is_some() || next.is_ascii_digit() || spaced.starts_with('\t') => {
            Look::Certain
        }
        '-' => Look::Unlikely,
        _ => Look::Possible,
    };
    Some(Lead { number, length: text.len() - rest.len(), look })
}
