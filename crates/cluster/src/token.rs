use std::fmt;

use subtle::ConstantTimeEq;
use tonic::metadata::AsciiMetadataValue;

use crate::{Error, Result};

const SCHEME: &str = "Bearer ";

/// A shared secret. It has no `Display`, so it cannot be logged by accident.
#[derive(Clone)]
pub struct Token(AsciiMetadataValue);

impl Token {
    /// Space around it is dropped, as a file or a secret often ends with a line break.
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim();
        let is_plain = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
        let header =
            format!("{SCHEME}{text}").parse::<AsciiMetadataValue>().ok().filter(|_| is_plain);
        let mut header = header.ok_or_else(|| {
            Error::Refused(
                "a token must be printable ASCII with no spaces, and not empty".to_owned(),
            )
        })?;
        header.set_sensitive(true);
        Ok(Self(header))
    }

    pub fn random() -> Result<Self> {
        let random = || {
            getrandom::u64().map_err(|cause| Error::Failed(format!("cannot make a token: {cause}")))
        };
        Self::new(&format!("{:016x}{:016x}", random()?, random()?))
    }

    /// Gives the secret itself, to hand to another process.
    pub fn reveal(&self) -> &str {
        &self.0.to_str().expect("a token is ASCII")[SCHEME.len()..]
    }

    pub(crate) fn header(&self) -> AsciiMetadataValue {
        self.0.clone()
    }

    /// Takes the same time wherever a wrong token differs.
    pub(crate) fn admits(&self, authorization: Option<&[u8]>) -> bool {
        authorization.is_some_and(|given| given.ct_eq(self.0.as_bytes()).into())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(…)")
    }
}
