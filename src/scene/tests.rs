use super::*;
use crate::{DrawOrder, LoadOptions, Route, raster::reference::Reference};

/// The reference is given the whole route, so this also shows that the index leaves nothing out.
#[test]
fn the_demo_looks_as_the_plain_renderer_draws_it() {
    let route = Route::load("testdata/demo", &LoadOptions::default()).unwrap();
    let scene = route.scene();
    for (at_m, order) in
        [(41.3, DrawOrder::Depth), (1431.7, DrawOrder::Depth), (3977.7, DrawOrder::Paint)]
    {
        let view = View { size: Size { width: 64, height: 36 }, order, ..View::default() };
        let moment = Moment::at(Position::from_metres(at_m));
        let (faces, sprites) = scene.contents(moment);
        let Textures { pictures: textures, sky, .. } = &*scene.textures;
        let camera = view.camera(scene.world.path.pose(moment.at), 1);
        let plain = Reference { faces, sprites: &sprites, textures, sky }.draw(&camera, order);
        let fast = scene.picture(&view, moment);
        let different = plain.pixels.iter().zip(&fast.pixels).filter(|(a, b)| a != b).count();
        assert!(different <= plain.pixels.len() / 200, "{different} pixels differ at {at_m} m");
    }
}
