use std::io;

use axum::http::{HeaderMap, header};
use subtle::ConstantTimeEq;
use tonic::metadata::AsciiMetadataValue;

use crate::{Error, Result};

const SCHEME: &str = "Bearer ";

/// A shared secret, as the value of an `authorization` header.
/// It has neither `Display` nor `Debug`, so it cannot be logged by accident.
#[derive(Clone)]
pub struct Token(pub(crate) AsciiMetadataValue);

impl Token {
    /// Space around it is dropped, as a file or a secret often ends with a line break.
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim();
        let is_plain = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
        let header = AsciiMetadataValue::try_from(format!("{SCHEME}{text}"));
        let mut header = header.ok().filter(|_| is_plain).ok_or(Error::BadToken)?;
        header.set_sensitive(true);
        Ok(Self(header))
    }

    pub fn random() -> Result<Self> {
        let failed = |cause| hiptrix_exec::Error::io("make a token", io::Error::other(cause));
        let random = || getrandom::u64().map_err(|cause| failed(cause.to_string()));
        Self::new(&format!("{:016x}{:016x}", random()?, random()?))
    }

    /// Gives the secret itself, to hand to another process.
    pub fn reveal(&self) -> &str {
        &self.0.to_str().expect("a token is ASCII")[SCHEME.len()..]
    }

    /// Takes the same time wherever a wrong token differs.
    pub(crate) fn admits(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(header::AUTHORIZATION);
        given.is_some_and(|given| given.as_bytes().ct_eq(self.0.as_bytes()).into())
    }
}
