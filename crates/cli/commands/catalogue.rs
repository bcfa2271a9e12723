use clap::builder::PossibleValuesParser;
use hiptrix_words::CATALOGUES;

use crate::error::Error;
use crate::identity::tags;
use crate::output::{Exit, print};

/// Print every phrase of the site and the printed pages, to translate or reword for --language
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hiptrix catalogue > italiano.ftl")]
pub struct Args {
    /// The language to start from; all but English are model-translated
    #[arg(default_value = "en", value_parser = PossibleValuesParser::new(tags()))]
    language: String,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let chosen = CATALOGUES.iter().filter(|&&(tag, _)| tag == args.language);
    print(String::from_iter(chosen.map(|&(_, text)| text))).map(|()| Exit::Done)
}
