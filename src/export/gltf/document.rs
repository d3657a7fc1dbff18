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

use crate::export::mesh::{Batch, Material, Vertex};
use crate::raster::TextureSlot;

const UNLIT: &str = "KHR_materials_unlit";

#[derive(Default)]
pub(super) struct Document {
    pub root: Root,
    /// The binary buffer, in chunks.
    pub chunks: Vec<Chunk>,
    pub length: usize,
    materials: BTreeMap<Material, Index<material::Material>>,
    /// The bitmaps in use, in the order of their glTF textures and images.
    pub bitmaps: Vec<TextureSlot>,
    textures: BTreeMap<TextureSlot, Index<texture::Texture>>,
}

/// Chunks are never concatenated, since that would double the peak memory.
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
    /// One view over several chunks.
    fn view(
        &mut self,
        chunks: impl IntoIterator<Item = Chunk>,
        target: Option<Target>,
    ) -> Index<View> {
        let start = self.length;
        for chunk in chunks {
            self.length += self.chunks.push_mut(chunk).bytes().len();
        }
        let view = View {
            buffer: Index::new(0),
            byte_length: (self.length - start).into(),
            byte_offset: Some(start.into()),
            byte_stride: (target == Some(Target::ArrayBuffer))
                .then_some(Stride(size_of::<Vertex>())),
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        };
        let padding = self.length.next_multiple_of(4) - self.length;
        self.chunks.push(Chunk::Bytes(vec![0; padding]));
        self.length += padding;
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
        let is_indices =
            self.root.buffer_views[view.value()].target == Some(Valid(Target::ElementArrayBuffer));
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
        let view = self.view([Chunk::Floats(keys.into_flattened())], None);
        self.accessor(view, 0, count, kind, Some(range))
    }

    /// Its primitives share one view of vertices and one of indices.
    pub fn mesh(&mut self, name: &str, batches: BTreeMap<Material, Batch>) -> Index<Mesh> {
        let extents: Vec<_> = batches
            .iter()
            .map(|(&material, Batch { vertices, indices })| {
                (material, vertices.len(), indices.len(), range(vertices, 3))
            })
            .collect();
        let (vertices, indices): (Vec<_>, Vec<_>) = batches
            .into_values()
            .map(|batch| {
                (Chunk::Floats(batch.vertices.into_flattened()), Chunk::Indices(batch.indices))
            })
            .unzip();
        let vertices = self.view(vertices, Some(Target::ArrayBuffer));
        let indices = self.view(indices, Some(Target::ElementArrayBuffer));
        let (mut primitives, mut vertex_offset, mut index_offset) = (Vec::new(), 0, 0);
        for (material, count, index_count, range) in extents {
            let positions = self.accessor(vertices, vertex_offset, count, Type::Vec3, Some(range));
            let uvs = self.accessor(
                vertices,
                vertex_offset + size_of::<[f32; 3]>(),
                count,
                Type::Vec2,
                None,
            );
            primitives.push(Primitive {
                attributes: [
                    (Valid(Semantic::Positions), positions),
                    (Valid(Semantic::TexCoords(0)), uvs),
                ]
                .into(),
                indices: Some(self.accessor(
                    indices,
                    index_offset,
                    index_count,
                    Type::Scalar,
                    None,
                )),
                material: Some(self.material(material)),
                mode: Valid(Mode::Triangles),
                targets: None,
                extensions: None,
                extras: None,
            });
            vertex_offset += count * size_of::<Vertex>();
            index_offset += index_count * size_of::<u32>();
        }
        self.root.push(Mesh {
            name: Some(name.into()),
            primitives,
            weights: None,
            extensions: None,
            extras: None,
        })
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
            // Non-metallic, as a fallback for viewers without unlit materials.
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

    /// Adds the image of the next of `bitmaps`, and names its materials.
    pub fn image(&mut self, name: &str, material_name: &str, content: ImageContent) {
        let slot = self.bitmaps[self.root.images.len()];
        for masked in [false, true] {
            if let Some(index) = self.materials.get(&Material { texture: slot, masked }) {
                self.root.materials[index.value()].name =
                    Some(format!("{material_name}{}", if masked { " masked" } else { "" }));
            }
        }
        let (buffer_view, uri) = match content {
            ImageContent::Png(png) => (Some(self.view([Chunk::Bytes(png)], None)), None),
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
        // There are no NaNs here, and handling them makes `f32::min` several times slower.
        for ((min, max), &value) in min.iter_mut().zip(&mut max).zip(row) {
            *min = if value < *min { value } else { *min };
            *max = if value > *max { value } else { *max };
        }
    }
    [min, max].map(|ends| ends[..columns].to_vec())
}
