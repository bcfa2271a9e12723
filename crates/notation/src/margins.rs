//! Prose is a title above a list's moves or a footer below. Anywhere else it may be a lost move.

use crate::Error;

/// Holds the error to give for the title and the footer, should either prove not to be one.
#[derive(Default)]
pub(crate) struct Margins {
    title: Option<Error>,
    footer: Option<Error>,
    has_moves: bool,
}

impl Margins {
    pub fn note_prose(&mut self, error: impl FnOnce() -> Error) {
        let place = if self.has_moves { &mut self.footer } else { &mut self.title };
        place.get_or_insert_with(error);
    }

    pub fn note_moves(&mut self) -> Result<(), Error> {
        self.has_moves = true;
        self.footer.take().map_or(Ok(()), Err)
    }

    /// Words alone are more likely the wrong file than an empty list.
    pub fn finish(self, has_header: bool) -> Result<(), Error> {
        self.title.filter(|_| !self.has_moves && !has_header).map_or(Ok(()), Err)
    }
}
