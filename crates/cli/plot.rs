//! Draws the result of a count, a census or a solve, as SVG.

use std::path::PathBuf;

use hiptrix_jobs::census::{CensusResult, MathrixCensus};
use hiptrix_jobs::count::CountResult;
use hiptrix_play::{Puzzle, Solution};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::error::{Error, bad_input, failure};
use crate::out_file::{OutFile, check_all_differ};
use crate::output::grouped;

const SIZE: (u32, u32) = (760, 440);
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const BLUE: RGBColor = RGBColor(0, 114, 178);
const GREEN: RGBColor = RGBColor(0, 158, 115);
const RED: RGBColor = RGBColor(213, 94, 0);
const GRID: RGBColor = RGBColor(228, 228, 228);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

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

/// One layer of a count or of a Hip census.
struct LayerPoint {
    pieces: u8,
    positions: u64,
    winning: u64,
    dead_ends: u64,
}

impl Plot {
    /// Draws nothing for a count of the solutions alone.
    pub fn draw_count(self, CountResult { header, totals, .. }: &CountResult) -> Result<(), Error> {
        let Some(count) = totals.full() else { return Ok(()) };
        let rules = header.rules.map_or_else(String::new, |rules| format!(" · {rules}"));
        let title = format!("{} · {}{rules}", header.game, header.start);
        let points = count.layers.iter().map(|layer| LayerPoint {
            pieces: layer.pieces,
            positions: layer.positions,
            winning: layer.winning.unwrap_or(0),
            dead_ends: layer.dead_ends,
        });
        self.draw(|canvas| layers(canvas, &title, &Vec::from_iter(points)))
    }

    pub fn draw_census(self, result: &CensusResult) -> Result<(), Error> {
        match result {
            CensusResult::Hip(census) => {
                let title = match census.max_pieces {
                    Some(most) => format!("hip · {} · at most {most} pieces", census.board),
                    None => format!("hip · {}", census.board),
                };
                let points = census.layers.iter().map(|layer| LayerPoint {
                    pieces: layer.pieces,
                    positions: layer.positions,
                    winning: layer.winning,
                    dead_ends: layer.dead_ends,
                });
                self.draw(|canvas| layers(canvas, &title, &Vec::from_iter(points)))
            }
            CensusResult::Mathrix(census) => self.draw(|canvas| deals(canvas, census)),
        }
    }

    pub fn draw_line(self, puzzle: &Puzzle, solution: &Solution) -> Result<(), Error> {
        let Some(file) = self.0 else { return Ok(()) };
        let title = format!("{} · {}", puzzle.kind(), puzzle.start());
        let moves: Vec<&str> = solution.line.iter().map(|turn| turn.notation.as_str()).collect();
        file.finish(hiptrix_print::line_svg(&title, &puzzle.frames(&moves.join("\n"))?).as_bytes())
    }

    fn draw(self, chart: impl FnOnce(&Canvas) -> Drawn) -> Result<(), Error> {
        let Some(file) = self.0 else { return Ok(()) };
        let mut svg = String::new();
        let paint = |canvas: Canvas| canvas.fill(&WHITE).and_then(|()| chart(&canvas));
        paint(SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
            .map_err(|cause| failure(format!("cannot draw the plot: {cause}")))?;
        file.finish(svg.as_bytes())
    }
}

/// Labels only whole numbers.
fn whole(x: &f64) -> String {
    if x.fract() == 0.0 { grouped(*x as u128) } else { String::new() }
}

fn layers(canvas: &Canvas, title: &str, layers: &[LayerPoint]) -> Drawn {
    let series = |height: fn(&LayerPoint) -> u64| -> Vec<(f64, f64)> {
        layers.iter().map(|layer| (layer.pieces.into(), height(layer) as f64)).collect()
    };
    let all = series(|layer| layer.positions);
    let most = all.iter().map(|&(_, positions)| positions).fold(10.0, f64::max);
    let ends = [all.last(), all.first()].map(|point| point.map_or(0.0, |&(pieces, _)| pieces));
    let mut chart = ChartBuilder::on(canvas)
        .caption(title, (FONT, 18))
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(120)
        .build_cartesian_2d(ends[0] - 0.5..ends[1] + 0.5, (0.7..most * 3.0).log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("pieces").y_desc("positions, up to symmetry").x_labels(20).y_labels(14);
    mesh.x_label_formatter(&whole).y_label_formatter(&|y| whole(&y.round()));
    mesh.label_style((FONT, 14)).bold_line_style(GRID).max_light_lines(0).draw()?;
    for (name, points, colour, radius) in [
        ("positions", all, BLUE, 5),
        ("winning", series(|layer| layer.winning), GREEN, 3),
        ("dead ends", series(|layer| layer.dead_ends), RED, 3),
    ] {
        // A logarithmic axis has no zero, so the line breaks there.
        for run in points.split(|&(_, y)| y == 0.0) {
            chart.draw_series([PathElement::new(run, colour.stroke_width(2))])?;
        }
        let dots = points.iter().filter(|&&(_, y)| y > 0.0);
        let dots: Vec<_> = dots.map(|&point| Circle::new(point, radius, colour.filled())).collect();
        if !dots.is_empty() {
            let key = move |(x, y)| Circle::new((x + 10, y), 4, colour.filled());
            chart.draw_series(dots)?.label(name).legend(key);
        }
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).background_style(WHITE).border_style(GRID);
    legend.label_font((FONT, 14)).draw()
}

fn deals(canvas: &Canvas, census: &MathrixCensus) -> Drawn {
    let total = census.deals as f64;
    let percent = |deals: u64| deals as f64 * (100.0 / total);
    let rows = census.finishing_cells.iter();
    let bars: Vec<(f64, f64)> = rows.map(|row| (row.cells.into(), percent(row.deals))).collect();
    let tallest = bars.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    let which = if census.interval.is_some() { "sampled deals" } else { "deals" };
    let title = format!(
        "mathrix · {} · {} · {:.2}% of {} {which} can be won",
        census.board,
        census.rules,
        percent(census.solvable_deals),
        grouped(census.deals),
    );
    let mut chart = ChartBuilder::on(canvas)
        .caption(title, (FONT, 18))
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d(-0.6..bars.len() as f64 - 0.4, 0.0..tallest * 1.05)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("cells on which the last coin can lie").y_desc("% of deals").disable_x_mesh();
    mesh.x_labels(26).x_label_formatter(&whole);
    mesh.label_style((FONT, 14)).bold_line_style(GRID).max_light_lines(0).draw()?;
    let bar = |&(cells, share): &(f64, f64)| {
        let colour = if cells == 0.0 { RED } else { BLUE };
        Rectangle::new([(cells - 0.4, 0.0), (cells + 0.4, share)], colour.filled())
    };
    chart.draw_series(bars.iter().map(bar)).map(drop)
}
