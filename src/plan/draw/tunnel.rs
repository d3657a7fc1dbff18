//! A tunnel's lining and portals. The hill over it is land.

use glam::DVec2;

use super::{Site, art, canvas::spot, land, paint_order::Layer};
use crate::plan::{
    layout::{Cover, GROUND_M, Section},
    model::{Scenery, Side},
};

/// The arch, as distances in from a wall and heights.
const ARCH_M: [(f64, f64); 3] = [(0.0, 4.6), (0.9, 6.5), (2.8, 7.6)];
const ROOF_M: f64 = ARCH_M[2].1;
const PARAPET_M: f64 = 0.8;

pub(super) fn draw(site: &mut Site, index: usize) {
    let (line, cell) = (site.line, &site.line.cells[index]);
    if cell.cover != Cover::Tunnel {
        return;
    }
    let is_open = |other: Option<usize>| {
        other
            .and_then(|it| Some((it, line.cells.get(it)?)))
            .filter(|it| it.1.cover != Cover::Tunnel)
            .map(|it| it.0)
    };
    if let Some(outside) = is_open(Some(index + 1)) {
        portal(site, [index, outside], Layer::Backdrop);
    }
    let inside = |end: usize, side: Side, (in_m, height_m): (f64, f64)| {
        let wall_m = cell.land[end][side as usize].0[Section::FOOT].x;
        spot(cell.ends_m()[end], side.sign() * (wall_m - in_m), height_m)
    };
    let (canvas, roof) = (site.canvas.begin(Layer::Lining), art::TUNNEL_ROOF.paint(15.0));
    let top = [(0, Side::Left), (1, Side::Left), (1, Side::Right), (0, Side::Right)];
    canvas.polygon(index, &top.map(|(end, side)| inside(end, side, ARCH_M[2])), roof);
    for side in Side::BOTH {
        let wall = art::TUNNEL_WALL.fitted(DVec2::new(24.0, ARCH_M[0].1 - GROUND_M));
        for (low, high, paint) in [
            (ARCH_M[1], ARCH_M[2], roof),
            (ARCH_M[0], ARCH_M[1], roof),
            ((0.0, GROUND_M), ARCH_M[0], wall),
        ] {
            let corners = [(0, low), (0, high), (1, high), (1, low)];
            canvas.polygon(index, &corners.map(|(end, point)| inside(end, side, point)), paint);
        }
    }
    if let Some(outside) = is_open(index.checked_sub(1)) {
        let at_m = (cell.along_m.end - 0.5).min(cell.along_m.start + 12.0);
        for side in Side::BOTH
            .into_iter()
            .filter(|&it| line.plan.stretches[cell.stretch].scenery[it as usize] != Scenery::None)
        {
            let edge = cell.section(at_m, side).0[Section::EDGE];
            land::trees(
                site,
                index,
                [(at_m, 0.0), (at_m, side.sign() * edge.x)],
                edge.y - 0.3,
                &art::FOREST,
            );
        }
        portal(site, [index, outside], Layer::Overhead);
    }
}

/// The face between the land of a cell outside and the hill of the one inside.
fn portal(site: &mut Site, [inside, outside]: [usize; 2], layer: Layer) {
    let (cells, end) = (&site.line.cells, usize::from(outside > inside));
    let at_m = cells[inside].ends_m()[end];
    let (canvas, stone) = (site.canvas.begin(layer), art::PORTAL.paint(10.0));
    let hills = cells[inside].land[end];
    let top_m = hills[0].0[Section::EDGE].y.max(hills[1].0[Section::EDGE].y) + PARAPET_M;
    let mut arch = Vec::new();
    for side in Side::BOTH {
        let (Section(land), Section(hill)) =
            (cells[outside].land[1 - end][side as usize], hills[side as usize]);
        // A bridge may run straight into it.
        let bed_m = if let Cover::Bridge { bed_m, .. } = cells[outside].cover {
            bed_m
        } else {
            f64::INFINITY
        };
        let rib = |point: DVec2, top_m: f64| [side.sign() * point.x, point.y.min(bed_m), top_m];
        let wing_m = (land[Section::FOOT].x + 3.0).min(land[Section::EDGE].x);
        let wing = DVec2::new(wing_m, Section(land).height_m(wing_m));
        let (near, far): (Vec<_>, Vec<_>) = land.into_iter().partition(|point| point.x < wing_m);
        let flank = [wing].into_iter().chain(far).map(|point| rib(point, hill[Section::EDGE].y));
        canvas.screen(inside, at_m, &Vec::from_iter(flank), art::EMBANKMENT.paint(15.0));
        let pier = near.into_iter().chain([wing]).map(|point| rib(point, top_m));
        canvas.screen(inside, at_m, &Vec::from_iter(pier), stone);
        arch.extend(ARCH_M.map(|(in_m, height_m)| {
            [side.sign() * (hill[Section::FOOT].x - in_m), height_m.min(ROOF_M), top_m]
        }));
    }
    arch.sort_by(|a, b| a[0].total_cmp(&b[0]));
    canvas.screen(inside, at_m, &arch, stone);
}
