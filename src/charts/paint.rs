//! Draws each kind of layer.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::draw::Ticked;
use super::{Colour, Layer, Scale, Theme};

pub(super) type Drawn<Backend, T = ()> = Result<T, DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;
type Pixel = (i32, i32);

/// The corners of a triangle, a square and a diamond that look as large as a circle of radius 1.
const SHAPES: [&[(f64, f64)]; 3] = [
    &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
];

pub(super) fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

/// An estimate in ems. Plotters would measure text by adding it to the host page's body.
pub(super) fn text_width(text: &str) -> f64 {
    let width = |letter: char| match letter {
        '.' | ',' | ' ' | '(' | ')' | 'i' | 'j' | 'l' => 0.3,
        'f' | 'r' | 't' => 0.4,
        '%' | 'm' | 'w' | 'M' | 'W' | '\u{2e80}'.. => 1.0,
        'a'..='z' | '0'..='9' => 0.6,
        _ => 0.7,
    };
    text.chars().map(width).sum()
}

fn brightness([red, green, blue]: Colour) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

pub(super) struct Painter<'a, Backend: DrawingBackend> {
    /// The whole canvas. Marks are drawn on it, so that one at the edge of the plot is not cut.
    pub area: &'a DrawingArea<Backend, Shift>,
    pub plot: &'a DrawingArea<Backend, Cartesian2d<Ticked, Ticked>>,
    pub x: &'a Scale,
    pub y: &'a Scale,
    pub theme: &'a Theme,
}

impl<Backend: DrawingBackend> Painter<'_, Backend> {
    pub(super) fn at(&self, x: f64, y: f64) -> Pixel {
        self.plot.map_coordinate(&(x, y))
    }

    fn pixels(&self, ems: f64) -> u32 {
        (ems * self.theme.em).round().max(1.0) as u32
    }

    /// The stretches of a series between its gaps.
    fn runs(&self, xs: &[f64], ys: &[f64]) -> Vec<Vec<Pixel>> {
        let points: Vec<_> = xs.iter().zip(ys).collect();
        let runs = points.split(|&(&x, &y)| !self.x.shows(x) || !self.y.shows(y));
        runs.flat_map(|run| self.within_ranges(run)).collect()
    }

    /// The parts of a run that lie within the axes' fixed ranges.
    fn within_ranges(&self, run: &[(&f64, &f64)]) -> Vec<Vec<Pixel>> {
        let mut parts = vec![Vec::new()];
        for (i, &(&x, &y)) in run.iter().enumerate() {
            let (&from_x, &from_y) = run[i.saturating_sub(1)];
            let (across, up) = (self.x.crossing(from_x, x), self.y.crossing(from_y, y));
            let (enters, leaves) = (across[0].max(up[0]), across[1].min(up[1]));
            let along = |share: f64| self.at(from_x + share * (x - from_x), from_y + share * (y - from_y));
            if enters > leaves {
                continue;
            }
            if enters > 0.0 {
                parts.push(vec![along(enters)]);
            }
            let last = parts.len() - 1;
            parts[last].push(if leaves < 1.0 { along(leaves) } else { self.at(x, y) });
        }
        parts
    }

    /// The points that are within the axes.
    fn marks(&self, xs: &[f64], ys: &[f64]) -> Vec<Pixel> {
        xs.iter().zip(ys).flat_map(|(&x, &y)| self.runs(&[x], &[y])).flatten().collect()
    }

    pub(super) fn paint(&self, layer: &Layer) -> Drawn<Backend> {
        match layer {
            Layer::Line { x, y, colour, width, dashed, stepped } => {
                let style = rgb(*colour).stroke_width(self.pixels(*width));
                self.runs(x, y).iter().try_for_each(|run| self.line(run, style, *dashed, *stepped))
            }
            Layer::Band { x, low, high, colour } => {
                self.runs(x, low).into_iter().zip(self.runs(x, high)).try_for_each(|(mut outline, upper)| {
                    outline.extend(upper.iter().rev());
                    self.area.draw(&Polygon::new(outline, rgb(*colour).mix(0.16)))
                })
            }
            Layer::Area { x, y, colour } => {
                let mut outline: Vec<_> = x.iter().zip(y).map(|(&x, &y)| self.at(x, y)).collect();
                self.area.draw(&Polygon::new(outline.clone(), rgb(*colour).mix(0.035)))?;
                outline.extend(outline.first().copied());
                // Where the frame cuts it off, it has no edge of its own.
                let [low, high] = [0, 1].map(|end| self.at(self.x.ends()[end], self.y.ends()[end]));
                let is_edge = |a: &Pixel, b: &Pixel| {
                    ![low, high].iter().any(|&(x, y)| [a.0, b.0] == [x; 2] || [a.1, b.1] == [y; 2])
                };
                let style = rgb(*colour).mix(0.4).stroke_width(self.pixels(0.06));
                outline.chunk_by(is_edge).try_for_each(|edge| self.area.draw(&PathElement::new(edge, style)))
            }
            Layer::Points { x, y, colour, radius, shape } => self.marks(x, y).iter().try_for_each(|&at| {
                self.mark(at, radius + 0.08, *shape, self.theme.surface)?;
                self.mark(at, *radius, *shape, *colour)
            }),
            Layer::Dots { x, y, colour, radius } => {
                self.marks(x, y).iter().try_for_each(|&at| self.mark(at, *radius, 0, *colour))
            }
            Layer::Rings { x, y, colour, radius } => self.marks(x, y).iter().try_for_each(|&at| {
                self.area.draw(&Circle::new(at, self.pixels(*radius), rgb(*colour).stroke_width(self.pixels(0.14))))
            }),
            Layer::Rule { x, colour } if self.x.shows(*x) => {
                let ends = self.y.ends().map(|y| self.at(*x, y));
                self.area.draw(&PathElement::new(ends, rgb(*colour).stroke_width(self.pixels(0.14))))
            }
            Layer::Rule { .. } => Ok(()),
            Layer::Bars { values, texts, colours } => (values.iter().zip(texts).zip(colours).zip(0..))
                .try_for_each(|(((&value, text), &colour), band)| self.bar(f64::from(band), value, text, colour)),
            Layer::Cells { shades, texts, colour, outlined } => self.cells(shades, texts, *colour, *outlined),
        }
    }

    fn line(&self, run: &[Pixel], style: ShapeStyle, dashed: bool, stepped: bool) -> Drawn<Backend> {
        let mut path: Vec<Pixel> = Vec::new();
        for &point in run {
            if let Some(&(_, held)) = path.last().filter(|_| stepped) {
                path.push((point.0, held));
            }
            path.push(point);
        }
        path.dedup();
        match *path {
            [] => Ok(()),
            [alone] => self.area.draw(&Circle::new(alone, self.pixels(0.22), style.filled())),
            _ if dashed => self.area.draw(&DashedPathElement::new(path, self.pixels(0.4), self.pixels(0.35), style)),
            _ => self.area.draw(&PathElement::new(path, style)),
        }
    }

    fn mark(&self, (x, y): Pixel, radius: f64, shape: usize, colour: Colour) -> Drawn<Backend> {
        let Some(shape) = (shape % 4).checked_sub(1) else {
            return self.area.draw(&Circle::new((x, y), self.pixels(radius), rgb(colour).filled()));
        };
        let reach = |share: f64| (share * radius * self.theme.em).round() as i32;
        let corners: Vec<_> = SHAPES[shape].iter().map(|&(right, down)| (x + reach(right), y + reach(down))).collect();
        self.area.draw(&Polygon::new(corners, rgb(colour)))
    }

    fn text(&self, text: &str, at: Pixel, anchor: HPos, size: f64, colour: Colour) -> Drawn<Backend> {
        let font = (self.theme.font.as_str(), self.theme.em * size).into_font();
        self.area.draw_text(text, &font.color(&rgb(colour)).pos(Pos::new(anchor, VPos::Center)), at)
    }

    fn bar(&self, band: f64, value: f64, text: &str, colour: Colour) -> Drawn<Backend> {
        let value = if self.x.shows(value) { value } else { 0.0 };
        let corners = [self.at(value.min(0.0), band + 0.34), self.at(value.max(0.0), band - 0.34)];
        self.area.draw(&Rectangle::new(corners, rgb(colour).filled()))?;
        let after = (corners[1].0 + self.pixels(0.35) as i32, self.at(0.0, band).1);
        self.text(text, after, HPos::Left, 1.0, self.theme.ink)
    }

    fn cells(&self, shades: &[f64], texts: &[String], colour: Colour, outlined: Option<usize>) -> Drawn<Backend> {
        let Theme { ink, surface, em, .. } = *self.theme;
        let columns = self.x.axis.names.len().max(1);
        let corners = |cell: usize| {
            let (x, y) = ((cell % columns) as f64, (cell / columns) as f64);
            [self.at(x - 0.5, y + 0.5), self.at(x + 0.5, y - 0.5)]
        };
        let [(left, top), (right, bottom)] = corners(0);
        let widest = texts.iter().map(|text| text_width(text)).fold(1.0, f64::max);
        let size = (f64::from(right - left) / (widest + 0.5)).min(f64::from(bottom - top) / 1.3).min(em) / em;
        for (cell, (shade, text)) in shades.iter().zip(texts).enumerate().filter(|(_, (shade, _))| shade.is_finite()) {
            let share = 0.06 + 0.94 * shade;
            let fill = [0, 1, 2].map(|i| (f64::from(surface[i]) * (1.0 - share) + f64::from(colour[i]) * share) as u8);
            let [(left, top), (right, bottom)] = corners(cell);
            self.area.draw(&Rectangle::new([(left + 1, top), (right, bottom - 1)], rgb(fill).filled()))?;
            if size >= 0.7 {
                let contrast = |with| (brightness(with) - brightness(fill)).abs();
                let legible = if contrast(ink) > contrast(surface) { ink } else { surface };
                self.text(text, ((left + right) / 2, (top + bottom) / 2), HPos::Center, size, legible)?;
            }
        }
        [(surface, 0.34), (ink, 0.17)].iter().try_for_each(|&(colour, width)| match outlined {
            Some(cell) => self.area.draw(&Rectangle::new(corners(cell), rgb(colour).stroke_width(self.pixels(width)))),
            None => Ok(()),
        })
    }
}
