//! Draws the result of a count, a census or a solve, as SVG.

use std::path::PathBuf;

use hiptrix_jobs::census::{CensusResult, MathrixCensus};
use hiptrix_jobs::count::CountResult;
use hiptrix_play::{Puzzle, Solution};
use hiptrix_print::{deals_svg, layers_svg, line_svg};

use crate::error::{Error, bad_input};
use crate::house_rules;
use crate::out_file::{OutFile, check_all_differ};
use crate::output::grouped;

#[derive(clap::Args)]
pub struct PlotArgs {
    /// Draw the result in an SVG file
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    plot: Option<PathBuf>,
}

pub struct Plot(Option<OutFile>);

impl PlotArgs {
    pub fn check_apart_from(&self, out: Option<&PathBuf>) -> Result<(), Error> {
        check_all_differ(out.into_iter().chain(&self.plot))
    }

    pub fn open(&self, has_anything_to_draw: bool) -> Result<Plot, Error> {
        let Some(path) = &self.plot else { return Ok(Plot(None)) };
        if !has_anything_to_draw {
            return Err(bad_input("--plot draws layers or deals, and this result has neither"));
        }
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Err(bad_input(format!(
                "a plot is SVG, so {} should end in .svg",
                path.display()
            )));
        }
        Ok(Plot(Some(OutFile::create(path)?)))
    }
}

impl Plot {
    /// Draws nothing for a count of the solutions alone.
    pub fn draw_count(self, result: &CountResult) -> Result<(), Error> {
        let CountResult { header, house_rules, totals, .. } = result;
        let Some((file, count)) = self.0.zip(totals.full()) else { return Ok(()) };
        let rules = header.rules.map(|rules| house_rules::title(rules, house_rules.as_ref()));
        let rules = rules.map_or_else(String::new, |rules| format!(" · {rules}"));
        let title = format!("{} · {}{rules}", header.game, header.start);
        let layers = count.layers.iter().map(|layer| {
            (layer.pieces, [layer.positions, layer.winning.unwrap_or(0), layer.dead_ends])
        });
        file.finish(layers_svg(&title, &Vec::from_iter(layers)).as_bytes())
    }

    pub fn draw_census(self, result: &CensusResult) -> Result<(), Error> {
        let Some(file) = self.0 else { return Ok(()) };
        let svg = match result {
            CensusResult::Hip(census) => {
                let most = census.max_pieces.map(|most| format!(" · at most {most} pieces"));
                let title = format!("hip · {}{}", census.board, most.unwrap_or_default());
                let layers = census.layers.iter();
                let layers = layers
                    .map(|layer| (layer.pieces, [layer.positions, layer.winning, layer.dead_ends]));
                layers_svg(&title, &Vec::from_iter(layers))
            }
            CensusResult::Mathrix(census) => deals(census),
        };
        file.finish(svg.as_bytes())
    }

    pub fn draw_line(self, puzzle: &Puzzle, solution: &Solution) -> Result<(), Error> {
        let Some(file) = self.0 else { return Ok(()) };
        let moves: Vec<&str> = solution.line.iter().map(|turn| turn.notation.as_str()).collect();
        file.finish(line_svg(puzzle, &moves.join("\n"))?.as_bytes())
    }
}

fn deals(census: &MathrixCensus) -> String {
    let percent = |deals: u64| deals as f64 * (100.0 / census.deals as f64);
    let which = if census.interval.is_some() { "sampled deals" } else { "deals" };
    let title = format!(
        "mathrix · {} · {} · {:.2}% of {} {which} can be won",
        census.board,
        house_rules::title(census.rules, census.house_rules.as_ref()),
        percent(census.solvable_deals),
        grouped(census.deals),
    );
    let shares = census.finishing_cells.iter().map(|row| (row.cells, percent(row.deals) as f32));
    deals_svg(&title, &Vec::from_iter(shares))
}
