pub mod census;
pub mod check;
pub mod coordinator;
pub mod count;
pub mod edit;
pub mod equation;
pub mod export;
pub mod generate;
pub mod grade;
pub mod job;
pub mod publish;
pub mod serve;
pub mod solve;
pub mod worker;

use clap::CommandFactory;
use clap_complete::Shell;
use hiptrix::Error;

use crate::args::Cli;
use crate::output::{Exit, print};

pub fn completions(shell: Shell) -> Result<Exit, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hiptrix", &mut script);
    print(script).map(|()| Exit::Done)
}
