//! Draws a route's views at 720p once for each line of its input, and answers each with a line.
//!
//! It is built as an example of the baseline release, so it uses only that release's public items.

use std::io;

use mechanik::{Frame, LoadOptions, Position, Route, View};

/// The arguments are the route, and then the places in metres.
fn main() {
    let mut arguments = std::env::args().skip(1);
    let route = Route::load(arguments.next().unwrap(), &LoadOptions::default()).unwrap();
    let places: Vec<Position> = arguments.map(|metres| metres.parse().unwrap()).collect();
    let (mut renderer, mut frame, view) = (route.renderer(), Frame::default(), View::default());
    for _ in io::stdin().lines() {
        rayon::scope(|_| {
            places.iter().for_each(|&at| renderer.render_into(at, &view, &mut frame).unwrap())
        });
        println!();
    }
}
