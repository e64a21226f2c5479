//! Lays a chart out, and has plotters draw its axes and grid.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;

use super::paint::{Drawn, Painter, rgb, text_width};
use super::{Chart, Frame, Layer, Scale};

/// A value on an axis, and its label.
type Tick = (f64, String);

/// A scale with its ticks settled, as plotters takes it.
pub(super) struct Ticked {
    pub scale: Scale,
    ticks: Vec<Tick>,
}

impl Ranged for Ticked {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (low, high): (i32, i32)) -> i32 {
        low + (self.scale.position(*value).clamp(0.0, 1.0) * f64::from(high - low)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.iter().map(|tick| tick.0).collect() }
    }

    fn range(&self) -> Range<f64> {
        let [low, high] = self.scale.ends();
        low..high
    }
}

impl ValueFormatter<f64> for Ticked {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map(|tick| tick.1.clone()).unwrap_or_default()
    }
}

/// In ems.
fn widest_label(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max)
}

fn shorten(name: &mut String, room: f64) {
    if text_width(name) > room {
        while text_width(name) > room - 1.0 && name.pop().is_some() {}
        name.push('…');
    }
}

/// `round_ticks` is given an axis (0 for x), its ends, and how many ticks it has room for.
pub(crate) fn draw<Backend: DrawingBackend>(
    area: &DrawingArea<Backend, Shift>,
    chart: &Chart,
    round_ticks: impl Fn(usize, [f64; 2], usize) -> Vec<Tick>,
) -> Drawn<Backend, Frame> {
    let theme = &chart.theme;
    let (width, height) = area.dim_in_pixel();
    let (width, height) = (f64::from(width) / theme.em, f64::from(height) / theme.em);
    let extents: Vec<_> = chart.layers.iter().map(Layer::extent).collect();
    let values = |axis: usize| extents.iter().flat_map(|extent| &extent[axis]).copied().collect::<Vec<_>>();
    let (mut x, mut y) = (Scale::new(&chart.x, &values(0)), Scale::new(&chart.y, &values(1)));
    let banded = |scale: &Scale| !scale.axis.names.is_empty();
    let title_room = |scale: &Scale| if scale.axis.label.is_empty() { 0.0 } else { 1.5 };

    y.axis.names.iter_mut().for_each(|name| shorten(name, width * 0.6));
    x.axis.names.iter_mut().for_each(|name| shorten(name, 7.0));
    let ticks = |axis: usize, room: f64| {
        let (scale, most) = ([&x, &y][axis], (room as usize).max(2));
        let names = &scale.axis.names;
        if names.is_empty() {
            return round_ticks(axis, scale.ends(), most);
        }
        (0..).map(f64::from).zip(names.iter().cloned()).step_by(names.len().div_ceil(most)).collect()
    };
    let below = 1.8 + title_room(&x);
    let y_ticks = ticks(1, (height - below) / if banded(&y) { 1.2 } else { 2.2 });
    let left = widest_label(&y_ticks) + 0.9 + title_room(&y);
    let bar_texts = chart.layers.iter().flat_map(|layer| match layer {
        Layer::Bars { texts, .. } => texts.as_slice(),
        _ => &[],
    });
    let right = bar_texts.map(|text| text_width(text) + 0.4).fold(1.0, f64::max);
    let spacing = widest_label(&ticks(0, 8.0)) + if banded(&x) { 0.6 } else { 1.6 };
    let x_ticks = ticks(0, ((width - left - right) / spacing).min(if banded(&x) { 20.0 } else { 8.0 }));

    let pixels = |ems: f64| (ems * theme.em).round().max(1.0) as u32;
    let mut context = ChartBuilder::on(area)
        .margin_top(pixels(0.6))
        .margin_left(pixels(0.25))
        .margin_right(pixels(right))
        .x_label_area_size(pixels(below))
        .y_label_area_size(pixels(left))
        .build_cartesian_2d(Ticked { scale: x.clone(), ticks: x_ticks }, Ticked { scale: y.clone(), ticks: y_ticks })?;
    let text = |colour| (theme.font.as_str(), theme.em).into_font().color(&rgb(colour));
    let mut mesh = context.configure_mesh();
    if banded(&x) {
        mesh.disable_x_mesh();
    }
    if banded(&y) {
        mesh.disable_y_mesh();
    }
    mesh.bold_line_style(rgb(theme.line).mix(0.6).stroke_width(pixels(0.06)))
        .axis_style(rgb(theme.line).stroke_width(pixels(0.06)))
        .set_all_tick_mark_size(pixels(0.25))
        .x_label_style(text(theme.muted))
        .y_label_style(text(if banded(&y) && !banded(&x) { theme.ink } else { theme.muted }))
        .axis_desc_style(text(theme.ink))
        .x_desc(&x.axis.label)
        .y_desc(&y.axis.label)
        .draw()?;

    let plot = context.plotting_area();
    let painter = Painter { area, plot, x: &x, y: &y, theme };
    chart.layers.iter().try_for_each(|layer| painter.paint(layer))?;
    let (low, high) = (painter.at(x.ends()[0], y.ends()[0]), painter.at(x.ends()[1], y.ends()[1]));
    Ok(Frame { pixels: [[low.0, high.0], [low.1, high.1]], ranges: [x.range, y.range] })
}
