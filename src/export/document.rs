//! A glTF document under construction: its buffer, accessors and materials.

use std::collections::BTreeMap;

use gltf_json::{
    Accessor, Image, Index, Mesh, Root, Value,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::{Stride, Target, View},
    extensions, image, material,
    mesh::{Mode, Primitive, Semantic},
    texture::{self, MagFilter, MinFilter, Sampler},
    validation::Checked::Valid,
};

use super::mesh::{Batch, Material, Vertex};
use crate::raster::TextureSlot;

const UNLIT: &str = "KHR_materials_unlit";

#[derive(Default)]
pub(super) struct Document {
    pub root: Root,
    /// The buffer, in the pieces that it was made in; each is a multiple of four bytes.
    pub chunks: Vec<Chunk>,
    pub length: usize,
    materials: BTreeMap<Material, Index<material::Material>>,
    /// The bitmaps in use, in the order of their glTF textures and images.
    pub bitmaps: Vec<TextureSlot>,
    textures: BTreeMap<TextureSlot, Index<texture::Texture>>,
}

/// Kept as they are, since joining them would double the peak memory.
pub(super) enum Chunk {
    Bytes(Vec<u8>),
    Floats(Vec<f32>),
    Indices(Vec<u32>),
}

impl Chunk {
    pub fn bytes(&self) -> &[u8] {
        const { assert!(cfg!(target_endian = "little"), "glTF buffers are little-endian") };
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Floats(floats) => bytemuck::cast_slice(floats),
            Self::Indices(indices) => bytemuck::cast_slice(indices),
        }
    }
}

pub(super) enum ImageContent {
    Png(Vec<u8>),
    Uri(String),
}

pub(super) fn extras(value: &impl serde::Serialize) -> gltf_json::Extras {
    serde_json::value::to_raw_value(value).ok()
}

impl Document {
    fn view(
        &mut self,
        mut chunk: Chunk,
        stride: Option<usize>,
        target: Option<Target>,
    ) -> Index<View> {
        let view = View {
            buffer: Index::new(0),
            byte_length: chunk.bytes().len().into(),
            byte_offset: Some(self.length.into()),
            byte_stride: stride.map(Stride),
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        };
        if let Chunk::Bytes(bytes) = &mut chunk {
            bytes.resize(bytes.len().next_multiple_of(4), 0);
        }
        self.length += chunk.bytes().len();
        self.chunks.push(chunk);
        self.root.push(view)
    }

    fn accessor(
        &mut self,
        view: Index<View>,
        offset: usize,
        count: usize,
        kind: Type,
        range: Option<[Vec<f32>; 2]>,
    ) -> Index<Accessor> {
        let is_indices = matches!(self.chunks[view.value()], Chunk::Indices(_));
        let [min, max] =
            range.map_or([None, None], |range| range.map(|ends| Some(Value::from(ends))));
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: (offset > 0).then(|| offset.into()),
            count: count.into(),
            component_type: Valid(GenericComponentType(if is_indices {
                ComponentType::U32
            } else {
                ComponentType::F32
            })),
            type_: Valid(kind),
            min,
            max,
            name: None,
            normalized: false,
            sparse: None,
            extensions: None,
            extras: None,
        })
    }

    /// An accessor for an animation's times or values.
    pub fn keys<const N: usize>(&mut self, keys: Vec<[f32; N]>, kind: Type) -> Index<Accessor> {
        let (count, range) = (keys.len(), range(&keys, N));
        let view = self.view(Chunk::Floats(keys.into_flattened()), None, None);
        self.accessor(view, 0, count, kind, Some(range))
    }

    pub fn mesh(&mut self, name: &str, batches: BTreeMap<Material, Batch>) -> Index<Mesh> {
        let primitives =
            batches.into_iter().map(|(material, batch)| self.primitive(material, batch)).collect();
        self.root.push(Mesh {
            name: Some(name.into()),
            primitives,
            weights: None,
            extensions: None,
            extras: None,
        })
    }

    fn primitive(&mut self, material: Material, Batch { vertices, indices }: Batch) -> Primitive {
        let (count, index_count, range) = (vertices.len(), indices.len(), range(&vertices, 3));
        let vertices = self.view(
            Chunk::Floats(vertices.into_flattened()),
            Some(size_of::<Vertex>()),
            Some(Target::ArrayBuffer),
        );
        let indices = self.view(Chunk::Indices(indices), None, Some(Target::ElementArrayBuffer));
        let positions = self.accessor(vertices, 0, count, Type::Vec3, Some(range));
        let uvs = self.accessor(vertices, size_of::<[f32; 3]>(), count, Type::Vec2, None);
        Primitive {
            attributes: [
                (Valid(Semantic::Positions), positions),
                (Valid(Semantic::TexCoords(0)), uvs),
            ]
            .into(),
            indices: Some(self.accessor(indices, 0, index_count, Type::Scalar, None)),
            material: Some(self.material(material)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        }
    }

    fn material(&mut self, wanted: Material) -> Index<material::Material> {
        if let Some(&known) = self.materials.get(&wanted) {
            return known;
        }
        let texture = texture::Info {
            index: self.texture(wanted.texture),
            tex_coord: 0,
            extensions: None,
            extras: None,
        };
        let unlit = extensions::material::Material { unlit: Some(extensions::material::Unlit {}) };
        let index = self.root.push(material::Material {
            alpha_mode: Valid(if wanted.masked {
                material::AlphaMode::Mask
            } else {
                material::AlphaMode::Opaque
            }),
            double_sided: true,
            // Matt, for the viewers that do not know unlit materials.
            pbr_metallic_roughness: material::PbrMetallicRoughness {
                base_color_texture: Some(texture),
                metallic_factor: material::StrengthFactor(0.0),
                ..Default::default()
            },
            extensions: Some(unlit),
            ..Default::default()
        });
        self.root.extensions_used = vec![UNLIT.into()];
        *self.materials.entry(wanted).or_insert(index)
    }

    fn texture(&mut self, slot: TextureSlot) -> Index<texture::Texture> {
        if self.root.samplers.is_empty() {
            // Wrapping is left at glTF's default, which is to repeat.
            let (mag_filter, min_filter) =
                (Some(Valid(MagFilter::Nearest)), Some(Valid(MinFilter::Nearest)));
            self.root.push(Sampler { mag_filter, min_filter, ..Default::default() });
        }
        *self.textures.entry(slot).or_insert_with(|| {
            let source = Index::new(self.bitmaps.len() as u32);
            self.bitmaps.push(slot);
            self.root.push(texture::Texture {
                sampler: Some(Index::new(0)),
                source,
                name: None,
                extensions: None,
                extras: None,
            })
        })
    }

    /// Adds the image of the next of `bitmaps`, and names its materials after it.
    pub fn image(&mut self, name: &str, content: ImageContent) {
        let slot = self.bitmaps[self.root.images.len()];
        for masked in [false, true] {
            if let Some(index) = self.materials.get(&Material { texture: slot, masked }) {
                self.root.materials[index.value()].name =
                    Some(format!("{name}{}", if masked { " masked" } else { "" }));
            }
        }
        let (buffer_view, uri) = match content {
            ImageContent::Png(png) => (Some(self.view(Chunk::Bytes(png), None, None)), None),
            ImageContent::Uri(uri) => (None, Some(uri)),
        };
        let mime_type = Some(image::MimeType("image/png".into()));
        self.root.push(Image {
            buffer_view,
            uri,
            mime_type,
            name: Some(name.into()),
            extensions: None,
            extras: None,
        });
    }
}

/// The least and the greatest of each of the first `columns` values.
fn range<const N: usize>(rows: &[[f32; N]], columns: usize) -> [Vec<f32>; 2] {
    let (mut min, mut max) = ([f32::MAX; N], [f32::MIN; N]);
    for row in rows {
        min = std::array::from_fn(|column| min[column].min(row[column]));
        max = std::array::from_fn(|column| max[column].max(row[column]));
    }
    [min, max].map(|ends| ends[..columns].to_vec())
}
