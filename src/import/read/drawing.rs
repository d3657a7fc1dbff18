//! GPX and KML: lines and named points, drawn by hand or recorded on a ride.

use std::{io, mem::take};

use super::{
    Source,
    xml::{Element, Visitor, degrees},
};
use crate::{
    base::{msg, quoted},
    import::place::Place,
};

#[derive(Clone, Copy)]
pub(crate) struct Fix {
    pub place: Place,
    /// Since midnight.
    pub time_s: Option<f64>,
}

/// The title, the author and the like are not read, so they cannot reach a plan.
#[derive(Default)]
pub(crate) struct Drawing {
    pub lines: Vec<Vec<Fix>>,
    pub points: Vec<(String, Place)>,
    /// Only our own GeoJSON has one, which its data's licence may need.
    pub credit: Option<String>,
}

#[derive(Default)]
pub(super) struct DrawingReader {
    drawing: Drawing,
    /// GPX's planned routes, which count only where it has no track.
    routes: Vec<Vec<Fix>>,
    /// The names of the open elements.
    open: Vec<String>,
    line: Vec<Fix>,
    /// KML lists a track's times apart from its places.
    times_s: Vec<Option<f64>>,
    /// An empty one is for a time at which the place was not known.
    places: Vec<Option<Place>>,
    /// These are of the point or placemark that is open.
    name: Option<String>,
    place: Option<Place>,
    time_s: Option<f64>,
}

impl Visitor for DrawingReader {
    fn open(&mut self, name: &str, element: &Element) -> io::Result<()> {
        if matches!(name, "wpt" | "rtept" | "trkpt" | "Placemark") {
            (self.name, self.place, self.time_s) = (None, element.place()?, None);
        }
        self.open.push(name.into());
        Ok(())
    }

    fn close(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.open.pop();
        let untimed = |place| Fix { place, time_s: None };
        match (self.open.last().map_or("", String::as_str), name) {
            ("wpt" | "rtept" | "trkpt" | "Placemark", "name") => self.name = Some(text.into()),
            ("trkpt", "time") => self.time_s = time_of_day_s(text),
            (_, "wpt" | "rtept" | "trkpt" | "Placemark") => {
                self.drawing.points.extend(self.name.take().zip(self.place));
                let fix = self.place.take().map(|place| Fix { place, time_s: self.time_s });
                self.line.extend(fix.filter(|_| matches!(name, "rtept" | "trkpt")));
            }
            (_, "trkseg") => self.drawing.lines.push(take(&mut self.line)),
            (_, "rte") => self.routes.push(take(&mut self.line)),
            ("Point", "coordinates") => self.place = tuples(text)?.first().copied(),
            ("LineString", "coordinates") => {
                self.drawing.lines.push(tuples(text)?.into_iter().map(untimed).collect());
            }
            ("Track", "when") => self.times_s.push(time_of_day_s(text)),
            ("Track", "coord") if text.is_empty() => self.places.push(None),
            ("Track", "coord") => self.places.push(Some(tuple(text, text.split_whitespace())?)),
            (_, "Track") => {
                let (places, mut times_s) = (take(&mut self.places), take(&mut self.times_s));
                if times_s.len() != places.len() {
                    times_s = vec![None; places.len()];
                }
                let fix = |(place, time_s): (Option<Place>, _)| Some(Fix { place: place?, time_s });
                self.drawing.lines.push(places.into_iter().zip(times_s).filter_map(fix).collect());
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Source {
        if self.drawing.lines.iter().all(Vec::is_empty) {
            self.drawing.lines = self.routes;
        }
        Source::Drawing(self.drawing)
    }
}

/// KML's `lon,lat,height lon,lat,height`. People put spaces after the commas too.
fn tuples(text: &str) -> io::Result<Vec<Place>> {
    let tight = Vec::from_iter(text.split(',').map(str::trim)).join(",");
    tight.split_whitespace().map(|text| tuple(text, text.split(','))).collect()
}

fn tuple<'a>(text: &str, mut numbers: impl Iterator<Item = &'a str>) -> io::Result<Place> {
    let (lon, lat) =
        numbers.next().zip(numbers.next()).ok_or(msg!("map-not-degrees", text = quoted(text)))?;
    Ok(Place::new(degrees(lat)?, degrees(lon)?))
}

/// From `2024-05-01T07:30:15.5Z`. Only the time from one point to the next matters.
fn time_of_day_s(text: &str) -> Option<f64> {
    let clock = text.split_once(['T', ' '])?.1.split(['Z', '+', '-']).next()?;
    let time_s =
        clock.split(':').try_fold(0.0, |sum, it| Some(sum * 60.0 + it.parse::<f64>().ok()?));
    time_s.filter(|it| it.is_finite())
}
