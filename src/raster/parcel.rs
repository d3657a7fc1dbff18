//! A frame's things as bytes, for rasterizers that share no memory with the scene.
//!
//! The page has one in each of its workers. Each is given every parcel, and draws its share of the
//! bands. A texture is packed only for the first frame that shows it.

use std::iter;

use glam::{DVec2, DVec3};

use super::{
    Camera, DrawOrder, Face, Filter, Frame, Rank, Rasterizer, Share, Sprite, Texture, TextureSlot,
    Thing, Wire,
};

const FACE: u32 = 0;
const WIRE: u32 = 1;
const SPRITE: u32 = 2;
const TEXTURE: u32 = 3;
const SKY: u32 = 4;

#[derive(Default)]
pub(crate) struct Packer {
    bytes: Vec<u8>,
    /// What the painters have in each slot.
    sent: Vec<Option<Texture>>,
    sent_sky: Option<Texture>,
}

impl Packer {
    pub fn begin(&mut self, camera: &Camera, filter: Filter, sky: &Texture) {
        self.bytes.clear();
        self.wholes([camera.width, camera.height, (filter == Filter::Mipmap).into()]);
        self.points([camera.eye]);
        let Camera { forward, focal_px, near_m, far_m, horizon_up_px, .. } = *camera;
        self.reals([forward.x, forward.y, focal_px, near_m, far_m, horizon_up_px]);
        if is_news(&mut self.sent_sky, sky) {
            self.wholes([SKY]);
            self.texels(sky);
        }
    }

    pub fn add(&mut self, thing: Thing, textures: &[Texture]) {
        let (slot, rank) = (thing.texture(), thing.rank());
        self.sent.resize(self.sent.len().max(textures.len()), None);
        if is_news(&mut self.sent[slot.index()], &textures[slot.index()]) {
            self.wholes([TEXTURE, slot.0]);
            self.texels(&textures[slot.index()]);
        }
        match thing {
            Thing::Face(face) => {
                self.wholes([FACE, slot.0, rank.tie, rank.paint]);
                self.wholes([face.plane, face.masked.into(), face.corners.len() as u32]);
                face.corners.iter().for_each(|&corner| self.points([corner]));
                self.points([face.normal, face.on_plane, face.anchor]);
                self.points(face.texel_axes);
            }
            Thing::Wire(Wire { ends: [a, b], across, .. }) => {
                self.wholes([WIRE, slot.0, rank.tie, rank.paint]);
                self.points([a, b, across]);
            }
            Thing::Sprite(sprite) => {
                self.wholes([SPRITE, slot.0, rank.tie, rank.paint]);
                self.points([sprite.top_left]);
                self.reals([sprite.texel_m]);
            }
        }
    }

    pub fn parcel(&self) -> &[u8] {
        &self.bytes
    }

    fn texels(&mut self, texture: &Texture) {
        self.wholes([texture.width, texture.height]);
        for y in 0..texture.height {
            let row = &texture.full().row(y)[..texture.width as usize];
            self.bytes.extend_from_slice(bytemuck::cast_slice(row));
        }
    }

    fn wholes<const N: usize>(&mut self, values: [u32; N]) {
        self.bytes.extend_from_slice(bytemuck::cast_slice(&values));
    }

    fn reals<const N: usize>(&mut self, values: [f64; N]) {
        self.bytes.extend_from_slice(bytemuck::cast_slice(&values));
    }

    fn points<const N: usize>(&mut self, points: [DVec3; N]) {
        points.iter().for_each(|point| self.reals(point.to_array()));
    }
}

/// Notes that the texture is sent now, unless it has been.
fn is_news(sent: &mut Option<Texture>, texture: &Texture) -> bool {
    let is_news = !sent.as_ref().is_some_and(|sent| sent.shares_texels_with(texture));
    if is_news {
        *sent = Some(texture.clone());
    }
    is_news
}

pub(crate) struct Painter {
    rasterizer: Rasterizer,
    textures: Vec<Texture>,
    sky: Texture,
}

impl Default for Painter {
    fn default() -> Self {
        let sky = Texture::from_fn(1, 1, |_, _| ([0; 3], true));
        Self { rasterizer: Rasterizer::default(), textures: Vec::new(), sky }
    }
}

impl Painter {
    /// The frame gets the share's bands, one under another. It must have had the packer's earlier parcels.
    pub fn paint(&mut self, parcel: &[u8], share: Share, frame: &mut Frame) {
        let mut rest = Reader(parcel);
        let [width, height, is_mipmap] = rest.take();
        let (eye, [x, z, focal_px, near_m, far_m, horizon_up_px]) = (rest.point(), rest.take());
        let forward = DVec2::new(x, z);
        self.rasterizer.begin(
            Camera { eye, forward, width, height, focal_px, near_m, far_m, horizon_up_px },
            DrawOrder::Depth,
            if is_mipmap == 1 { Filter::Mipmap } else { Filter::Nearest },
        );
        while !rest.0.is_empty() {
            match rest.take() {
                SKY => self.sky = rest.texture(),
                TEXTURE => {
                    let (slot, texture) = (TextureSlot(rest.take()).index(), rest.texture());
                    // The slots between are never drawn before they are filled.
                    let stand_in = Self::default().sky;
                    self.textures.resize(self.textures.len().max(slot + 1), stand_in);
                    self.textures[slot] = texture;
                }
                kind => self.add(kind, &mut rest),
            }
        }
        self.rasterizer.finish_share(&self.textures, &self.sky, share, frame);
    }

    fn add(&mut self, kind: u32, rest: &mut Reader) {
        let [slot, tie, paint] = rest.take();
        let (texture, rank) = (TextureSlot(slot), Rank { tie, paint });
        let thing = match kind {
            FACE => {
                let [plane, masked, count]: [u32; 3] = rest.take();
                Thing::Face(&Face {
                    corners: iter::repeat_with(|| rest.point()).take(count as usize).collect(),
                    normal: rest.point(),
                    on_plane: rest.point(),
                    anchor: rest.point(),
                    texel_axes: [rest.point(), rest.point()],
                    masked: masked == 1,
                    plane,
                    texture,
                    rank,
                })
            }
            WIRE => {
                let (ends, across) = ([rest.point(), rest.point()], rest.point());
                Thing::Wire(Wire { ends, across, texture, rank })
            }
            _ => {
                let (top_left, texel_m) = (rest.point(), rest.take());
                Thing::Sprite(Sprite { top_left, texel_m, texture, rank })
            }
        };
        self.rasterizer.add(thing, &self.textures);
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<T: bytemuck::Pod>(&mut self) -> T {
        let bytes = self.0.split_off(..size_of::<T>()).expect("a packer wrote it whole");
        bytemuck::pod_read_unaligned(bytes)
    }

    fn point(&mut self) -> DVec3 {
        DVec3::from_array(self.take())
    }

    fn texture(&mut self) -> Texture {
        let [width, height] = self.take();
        Texture::from_fn(width, height, |_, _| {
            let [r, g, b, alpha] = self.take();
            ([r, g, b], alpha != 0)
        })
    }
}
