//! The charts of a count or a census, as SVG.

use std::ops::Range;

use hiptrix_notation::grouped;

use crate::drawing::{
    Anchor, Area, BLACK, BLUE, Colour, Drawing, GREEN, ORANGE, Paint, Point, Shape, Style,
};
use crate::format::svg;

const SIZE: Point = (760.0, 440.0);
const MARGIN: f32 = 14.0;
const TITLE: Style = Style::regular(15.0).anchored(Anchor::Middle);
const LABEL: Style = Style::regular(11.5);
const GRID: Paint = Paint::stroke(Colour(0xe4e4e4), 1.0);

/// Draws each layer's positions, winning positions and dead ends against its number of pieces.
pub fn layers_svg(title: &str, layers: &[(u8, [u64; 3])]) -> String {
    let pieces = || layers.iter().map(|&(pieces, _)| pieces);
    let most = layers.iter().map(|&(_, [positions, ..])| positions).fold(10, u64::max);
    // The axis is logarithmic, so a height is a power of ten.
    let top = (most as f32).log10() + 0.5;
    let ticks = (0..=top as u32).map(|power| (power as f32, grouped(10u128.pow(power))));
    let across = pieces().min().unwrap_or(0)..pieces().max().unwrap_or(0) + 1;
    let mut chart = Chart::new(across, -0.15..top, ticks.collect());

    let series = [("positions", BLUE, 5.0), ("winning", GREEN, 3.0), ("dead ends", ORANGE, 3.0)];
    for (index, (name, colour, radius)) in series.into_iter().enumerate() {
        let dot = |centre| Shape::Circle { centre, radius, paint: Paint::fill(colour) };
        // A logarithmic axis has no zero, so the line breaks there.
        for run in layers.split(|(_, counts)| counts[index] == 0) {
            let points = Vec::from_iter(run.iter().map(|(pieces, counts)| {
                chart.point(f32::from(*pieces), (counts[index] as f32).log10())
            }));
            let line = |ends: &[Point]| Shape::Line(ends[0], ends[1], Paint::stroke(colour, 2.0));
            chart.shapes.extend(points.windows(2).map(line).chain(points.iter().copied().map(dot)));
        }
        if layers.iter().any(|(_, counts)| counts[index] > 0) {
            let x = chart.area.right() - 230.0 + 85.0 * index as f32;
            let y = chart.area.top - MARGIN;
            chart.shapes.extend([dot((x - 10.0, y - 4.0)), LABEL.write(name, (x, y))]);
        }
    }
    chart.svg(title, "pieces", "positions, up to symmetry")
}

/// Draws the percentage of deals that have each number of finishing cells, from none upwards.
pub fn deals_svg(title: &str, shares: &[(u8, f32)]) -> String {
    let top = 1.05 * shares.iter().map(|&(_, share)| share).fold(1.0, f32::max);
    let step = [1, 2, 5].into_iter().find(|&step| top <= 12.0 * step as f32).unwrap_or(10);
    let ticks = (0..=top as u32).step_by(step).map(|share| (share as f32, share.to_string()));
    let mut chart = Chart::new(0..shares.len() as u8, 0.0..top, ticks.collect());
    for &(cells, share) in shares {
        let (left, top) = chart.point(f32::from(cells) - 0.4, share);
        let (right, bottom) = chart.point(f32::from(cells) + 0.4, 0.0);
        let bar = Area { left, top, width: right - left, height: bottom - top };
        let colour = if cells == 0 { ORANGE } else { BLUE };
        chart.shapes.push(Shape::Rectangle(bar, Paint::fill(colour)));
    }
    chart.svg(title, "cells on which the last coin can lie", "% of deals")
}

/// A pair of axes, with a column for each whole number of `across`.
struct Chart {
    area: Area,
    across: Range<u8>,
    up: Range<f32>,
    shapes: Vec<Shape>,
}

impl Chart {
    /// Each tick is a height with its label.
    fn new(across: Range<u8>, up: Range<f32>, ticks: Vec<(f32, String)>) -> Self {
        let widest = ticks.iter().map(|(_, label)| LABEL.width(label)).fold(0.0, f32::max);
        let left = 2.0 * MARGIN + widest;
        let area = Area { left, top: 66.0, width: SIZE.0 - left - MARGIN, height: SIZE.1 - 116.0 };
        let mut chart = Self { area, across: across.clone(), up, shapes: Vec::new() };
        for (height, label) in ticks {
            let (_, y) = chart.point(0.0, height);
            chart.shapes.push(Shape::horizontal(left, area.right(), y, GRID));
            chart.shapes.push(LABEL.anchored(Anchor::End).write(&label, (left - 6.0, y + 4.0)));
        }
        let step = across.len().div_ceil(26).max(1);
        for column in across.step_by(step) {
            let (x, _) = chart.point(column.into(), 0.0);
            chart.shapes.push(LABEL.centre(&column.to_string(), (x, area.bottom() + 12.0)));
        }
        chart.shapes.push(Shape::Rectangle(area, Paint::stroke(BLACK, 1.0)));
        chart
    }

    fn point(&self, x: f32, y: f32) -> Point {
        let Self { area, across, up, .. } = self;
        let right = (x - f32::from(across.start) + 0.5) / across.len() as f32;
        let high = (y - up.start) / (up.end - up.start);
        (area.left + right * area.width, area.bottom() - high * area.height)
    }

    fn svg(mut self, title: &str, name_across: &str, name_up: &str) -> String {
        let middle = self.area.left + self.area.width / 2.0;
        self.shapes.extend([
            TITLE.write_within(title, (SIZE.0 / 2.0, 2.0 * MARGIN), SIZE.0 - 2.0 * MARGIN),
            LABEL.write(name_up, (MARGIN, self.area.top - MARGIN)),
            LABEL.centre(name_across, (middle, self.area.bottom() + 32.0)),
        ]);
        svg::image(title, &Drawing::new(SIZE, self.shapes))
    }
}
