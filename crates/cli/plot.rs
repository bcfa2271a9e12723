//! Draws the document of a count or a census, as SVG.

use std::path::PathBuf;

use hiptrix::Error;
use plotters::coord::Shift;
use plotters::prelude::*;
use serde_json::Value;

use crate::out_file::{OutFile, check_all_differ};
use crate::output::grouped;
use crate::{bad_input, failure};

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
        check_all_differ([out, self.plot.as_ref()])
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
    pub fn draw(self, document: &Value) -> Result<(), Error> {
        let (Some(file), mut svg) = (self.0, String::new()) else { return Ok(()) };
        let draw = |canvas: Canvas| {
            canvas.fill(&WHITE)?;
            if document["layers"].is_array() {
                layers(&canvas, document)
            } else {
                deals(&canvas, document)
            }
        };
        draw(SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
            .map_err(|cause| failure(format!("cannot draw the plot: {cause}")))?;
        file.finish(svg.as_bytes())
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(0.0)
}

fn points(rows: &Value, x: &str, y: &str) -> Vec<(f64, f64)> {
    rows.as_array().into_iter().flatten().map(|row| (number(&row[x]), number(&row[y]))).collect()
}

fn title(document: &Value) -> String {
    let parts = ["game", "board", "start", "rules"].map(|name| document[name].as_str());
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Labels only whole numbers.
fn whole(x: &f64) -> String {
    if x.fract() == 0.0 { grouped(*x as u128) } else { String::new() }
}

fn layers(canvas: &Canvas, document: &Value) -> Drawn {
    let series = |name| points(&document["layers"], "pieces", name);
    let all = series("positions");
    let most = all.iter().map(|&(_, positions)| positions).fold(10.0, f64::max);
    let ends = [all.last(), all.first()].map(|point| point.map_or(0.0, |&(pieces, _)| pieces));
    let mut chart = ChartBuilder::on(canvas)
        .caption(title(document), (FONT, 18))
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(120)
        .build_cartesian_2d(ends[0] - 0.5..ends[1] + 0.5, (0.7..most * 3.0).log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("pieces").y_desc("positions, up to symmetry").x_labels(20).y_labels(14);
    mesh.x_label_formatter(&whole).y_label_formatter(&|y| whole(&y.round()));
    mesh.label_style((FONT, 14)).bold_line_style(GRID).max_light_lines(0).draw()?;
    for (name, colour, radius) in
        [("positions", BLUE, 5), ("winning", GREEN, 3), ("dead_ends", RED, 3)]
    {
        let all = series(name);
        // A logarithmic axis has no zero, so the line breaks there.
        for run in all.split(|&(_, y)| y == 0.0) {
            chart.draw_series([PathElement::new(run, colour.stroke_width(2))])?;
        }
        let dots = all.iter().filter(|&&(_, y)| y > 0.0);
        let dots: Vec<_> = dots.map(|&point| Circle::new(point, radius, colour.filled())).collect();
        if !dots.is_empty() {
            let key = move |(x, y)| Circle::new((x + 10, y), 4, colour.filled());
            chart.draw_series(dots)?.label(name.replace('_', " ")).legend(key);
        }
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).background_style(WHITE).border_style(GRID);
    legend.label_font((FONT, 14)).draw()
}

fn deals(canvas: &Canvas, document: &Value) -> Drawn {
    let (total, mut bars) =
        (number(&document["deals"]), points(&document["finishing_cells"], "cells", "deals"));
    bars.iter_mut().for_each(|(_, deals)| *deals *= 100.0 / total);
    let tallest = bars.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    let which = if document["interval"].is_array() { "sampled deals" } else { "deals" };
    let solvable = 100.0 * number(&document["solvable_deals"]) / total;
    let mut chart = ChartBuilder::on(canvas)
        .caption(
            format!("{} · {solvable:.2}% of {} {which} can be won", title(document), whole(&total)),
            (FONT, 18),
        )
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
