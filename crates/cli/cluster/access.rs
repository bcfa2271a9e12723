//! The arguments that say where a coordinator is, and prove who is calling.

use std::path::{Path, PathBuf};

use hiptrix_cluster::client::Client;
use hiptrix_cluster::{Address, Token};

use crate::error::{Error, bad_input};
use crate::input;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Cluster")]
pub struct TokenArgs {
    /// The shared secret. Other users can see a command line, so prefer the variable or a file
    /// [default: the one that your coordinator on this machine makes]
    #[arg(long, global = true, env = "HIPTRIX_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Read the token from a file
    #[arg(long, global = true, value_name = "PATH")]
    token_file: Option<PathBuf>,
}

impl TokenArgs {
    pub fn token(&self) -> Result<Option<Token>, Error> {
        let from_file = self.token_file.as_deref().map(input::read).transpose()?;
        let given = from_file.or(self.token.clone().filter(|token| !token.is_empty()));
        given.map(|text| Token::new(&text).map_err(Error::from)).transpose()
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Cluster")]
pub struct AccessArgs {
    /// The coordinator: http://HOST:PORT or https://HOST:PORT [env: HIPTRIX_COORDINATOR]
    #[arg(long, global = true, value_name = "URL")]
    pub coordinator: Option<String>,
    /// Trust the certificates in this PEM file, in place of the system's [env: HIPTRIX_TLS_CA]
    #[arg(long, global = true, value_name = "PATH")]
    tls_ca: Option<PathBuf>,
    #[command(flatten)]
    token: TokenArgs,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn read_pem(path: &Path) -> Result<Vec<u8>, Error> {
    let text = input::read(path)?;
    if text.contains("-----BEGIN") {
        Ok(text.into_bytes())
    } else {
        Err(bad_input(format!("{} is not a PEM file", path.display())))
    }
}

impl AccessArgs {
    /// An empty one sets the variable aside.
    pub fn url(&self) -> Option<String> {
        let given = self.coordinator.clone().or_else(|| variable("HIPTRIX_COORDINATOR"));
        given.filter(|url| !url.is_empty())
    }

    pub fn address(&self) -> Result<Address, Error> {
        let url = self
            .url()
            .ok_or_else(|| bad_input("give --coordinator URL, or set HIPTRIX_COORDINATOR"))?;
        let authority = self.tls_ca.clone().or_else(|| {
            variable("HIPTRIX_TLS_CA").filter(|_| url.starts_with("https")).map(PathBuf::from)
        });
        Ok(Address {
            url,
            token: self.token.token()?,
            authority: authority.as_deref().map(read_pem).transpose()?,
        })
    }

    /// Must be called inside a runtime.
    pub fn client(&self) -> Result<Client, Error> {
        Client::new(&self.address()?).map_err(Error::from)
    }
}
