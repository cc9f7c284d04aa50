//! The meshes that a model's scene draws.

use crate::geom::Bounds;
use std::{collections::BTreeMap, sync::OnceLock};

use gltf::{
    Accessor, Semantic,
    accessor::{DataType, Dimensions},
    mesh::Mode,
};

use super::{Array, Part, Renumbering, Result, Source, broken, draco};

#[derive(Debug, Default)]
pub(crate) struct Geometry {
    /// Of each array of positions, by its index, worked out once for all levels.
    bounds: OnceLock<BTreeMap<usize, Bounds>>,
    pub meshes: Vec<Mesh>,
    /// Vertex attributes.
    pub arrays: Vec<Array>,
    pub indices: Vec<Indices>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
}

/// Its numbers are indices into the model's lists.
#[derive(Clone, Debug)]
pub(crate) struct Primitive {
    pub positions: usize,
    /// By their names in glTF.
    pub others: Vec<(String, usize)>,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    pub mode: Mode,
}

#[derive(Debug)]
pub(crate) struct Indices {
    pub list: Vec<u32>,
    highest: u32,
    /// As a file stores them, worked out once for all levels.
    pub packed: OnceLock<Vec<u8>>,
}

/// What an attribute needs to be valid glTF with no extension.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Conversion {
    None,
    Floats,
    /// Floats, scaled to a length of one, which whole numbers only come near.
    Directions,
}

#[derive(Default)]
struct Reader {
    geometry: Geometry,
    /// By accessor.
    arrays: Renumbering<(usize, Conversion)>,
    indices: Renumbering,
}

impl Geometry {
    /// Renumbers the meshes of `parts` to match.
    pub(super) fn read(parts: &mut [Part], source: &mut Source) -> Result<Self> {
        let (mut reader, mut meshes, mut numbers) = (Reader::default(), Vec::new(), Renumbering::default());
        let all: Vec<_> = source.document.meshes().collect();
        for part in parts {
            let Some(mesh) = part.mesh.take().map(|index| &all[index]) else { continue };
            if mesh.primitives().len() > 0 {
                part.mesh = Some(numbers.get(mesh.index(), &mut meshes, || reader.mesh(mesh, source))?);
            }
        }
        Ok(Self { meshes, ..reader.geometry })
    }

    /// How many vertices `primitive` goes through, repeats counted.
    pub(super) fn length(&self, primitive: &Primitive) -> usize {
        primitive.indices.map_or(self.arrays[primitive.positions].count(), |index| self.indices[index].list.len())
    }

    /// Drops all that no part draws.
    pub(super) fn prune(&mut self, parts: &mut [Part]) {
        keep_used(&mut self.meshes, parts.iter_mut().filter_map(|part| part.mesh.as_mut()));
        let mut primitives: Vec<_> = self.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives).collect();
        keep_used(&mut self.indices, primitives.iter_mut().filter_map(|primitive| primitive.indices.as_mut()));
        let arrays = primitives.into_iter().flat_map(|Primitive { positions, others, .. }| {
            others.iter_mut().map(|(_, array)| array).chain([positions])
        });
        keep_used(&mut self.arrays, arrays);
    }

    pub(super) fn bytes_held(&self) -> u64 {
        let arrays = self.arrays.iter().map(|array| array.bytes.len() as u64);
        let indices = self.indices.iter().map(|indices| 4 * indices.list.len() as u64);
        arrays.chain(indices).chain(self.meshes.iter().map(Mesh::bytes_held)).sum()
    }
}

impl Mesh {
    /// Roughly, and without its arrays.
    pub(super) fn bytes_held(&self) -> u64 {
        let primitives = self.primitives.iter().map(|primitive| size_of::<Primitive>() + 64 * primitive.others.len());
        (self.name.len() + primitives.sum::<usize>()) as u64
    }
}

/// Keeps the items of `list` that `uses` point to, in their order, and renumbers `uses`.
fn keep_used<'a, T>(list: &mut Vec<T>, uses: impl Iterator<Item = &'a mut usize>) {
    let uses: Vec<_> = uses.collect();
    let mut kept: Vec<_> = uses.iter().map(|index| **index).collect();
    kept.sort_unstable();
    kept.dedup();
    uses.into_iter().for_each(|index| *index = kept.partition_point(|earlier| earlier < index));
    let all = std::mem::take(list).into_iter().enumerate();
    list.extend(all.filter(|(index, _)| kept.binary_search(index).is_ok()).map(|(_, item)| item));
}

impl Reader {
    fn mesh(&mut self, mesh: &gltf::Mesh, source: &mut Source) -> Result<Mesh> {
        let primitives = mesh.primitives().map(|primitive| self.primitive(mesh, &primitive, source));
        Ok(Mesh { name: mesh.name().unwrap_or_default().to_owned(), primitives: primitives.collect::<Result<_>>()? })
    }

    fn primitive(&mut self, mesh: &gltf::Mesh, primitive: &gltf::Primitive, source: &mut Source) -> Result<Primitive> {
        let fault = |what: String| broken(format!("mesh {} {what}", mesh.index()));
        if primitive.morph_targets().next().is_some() {
            source.left_out.insert("its morph targets".into());
        }
        let compressed = draco::Decoded::new(primitive, source)?;
        let (mut positions, mut others) = (0, Vec::new());
        for (semantic, accessor) in primitive.attributes() {
            let name = semantic.to_string();
            match semantic {
                Semantic::Joints(_) | Semantic::Weights(_) => continue,
                Semantic::Extras(_) => {
                    source.left_out.insert(format!("the vertex attribute {name}"));
                    continue;
                }
                _ if !has_its_type(&semantic, &accessor) => return Err(fault(format!("has {name} of the wrong type"))),
                _ => {}
            }
            let array = self.array(&semantic, &accessor, compressed.as_ref(), source)?;
            if semantic == Semantic::Positions { positions = array } else { others.push((name, array)) }
        }
        let count = self.geometry.arrays[positions].count();
        if others.iter().any(|&(_, array)| self.geometry.arrays[array].count() != count) {
            return Err(fault("has attributes of different lengths".into()));
        }
        let (indices, mode) = match compressed {
            Some(compressed) => {
                self.geometry.indices.push(Indices::new(compressed.indices()));
                (Some(self.geometry.indices.len() - 1), Mode::Triangles)
            }
            None => {
                (primitive.indices().map(|accessor| self.indices(&accessor, source)).transpose()?, primitive.mode())
            }
        };
        let highest = indices.map_or(0, |index| self.geometry.indices[index].highest);
        if highest as usize >= count {
            return Err(fault(format!("has the index {highest}, and only {count} vertices")));
        }
        let primitive = Primitive { positions, others, indices, material: primitive.material().index(), mode };
        if mode == Mode::Triangles && !self.geometry.length(&primitive).is_multiple_of(3) {
            return Err(fault("has a triangle with a corner missing".into()));
        }
        Ok(primitive)
    }

    fn array(
        &mut self,
        semantic: &Semantic,
        accessor: &Accessor,
        compressed: Option<&draco::Decoded>,
        source: &mut Source,
    ) -> Result<usize> {
        let (arrays, is_direction) =
            (&mut self.geometry.arrays, matches!(semantic, Semantic::Normals | Semantic::Tangents));
        if let Some(array) = compressed.map(|mesh| mesh.array(semantic, accessor, source)).transpose()?.flatten() {
            arrays.push(if is_direction { array.with_directions(|vertex| array.vector(vertex))? } else { array });
            return Ok(arrays.len() - 1);
        }
        let conversion = match (is_plain(semantic, accessor), is_direction) {
            (true, _) => Conversion::None,
            (false, true) => Conversion::Directions,
            (false, false) => Conversion::Floats,
        };
        self.arrays.get((accessor.index(), conversion), arrays, || {
            let array = Array::read(accessor, source)?;
            if conversion != Conversion::None {
                source.unpacks(4 * array.count() as u64 * array.shape.multiplicity() as u64)?;
            }
            match conversion {
                Conversion::None => Ok(array),
                Conversion::Floats => array.to_floats(),
                Conversion::Directions => array.with_directions(|vertex| array.vector(vertex)),
            }
        })
    }

    fn indices(&mut self, accessor: &Accessor, source: &mut Source) -> Result<usize> {
        self.indices.get(accessor.index(), &mut self.geometry.indices, || {
            let is_unsigned = matches!(accessor.data_type(), DataType::U8 | DataType::U16 | DataType::U32);
            if !is_unsigned || accessor.dimensions() != Dimensions::Scalar {
                return Err(broken(format!("accessor {} has the wrong type for indices", accessor.index())));
            }
            Ok(Indices::new(Array::read(accessor, source)?.whole_numbers().collect()))
        })
    }
}

impl Geometry {
    pub fn bounds_of(&self, positions: usize) -> Bounds {
        let measure = |array: &Array| (0..array.count()).map(|vertex| array.floats(vertex).map(f64::from)).collect();
        let all = self.bounds.get_or_init(|| {
            let mut all = BTreeMap::new();
            for primitive in self.meshes.iter().flat_map(|mesh| &mesh.primitives) {
                all.entry(primitive.positions).or_insert_with(|| measure(&self.arrays[primitive.positions]));
            }
            all
        });
        all[&positions]
    }
}

impl Indices {
    fn new(list: Vec<u32>) -> Self {
        Self { highest: list.iter().copied().max().unwrap_or(0), list, packed: OnceLock::new() }
    }
}

/// As glTF allows, with `KHR_mesh_quantization`.
fn has_its_type(semantic: &Semantic, accessor: &Accessor) -> bool {
    let has_its_shape = matches!(
        (semantic, accessor.dimensions()),
        (Semantic::Positions | Semantic::Normals | Semantic::Colors(_), Dimensions::Vec3)
            | (Semantic::Tangents | Semantic::Colors(_), Dimensions::Vec4)
            | (Semantic::TexCoords(_), Dimensions::Vec2)
    );
    let may_be_whole = matches!(semantic, Semantic::Positions | Semantic::TexCoords(_));
    has_its_shape
        && match accessor.data_type() {
            DataType::F32 => !accessor.normalized(),
            DataType::U32 => false,
            _ => accessor.normalized() || may_be_whole,
        }
}

/// As glTF allows with no extension.
fn is_plain(semantic: &Semantic, accessor: &Accessor) -> bool {
    let is_fraction = matches!(accessor.data_type(), DataType::U8 | DataType::U16) && accessor.normalized();
    accessor.data_type() == DataType::F32
        || is_fraction && matches!(semantic, Semantic::TexCoords(_) | Semantic::Colors(_))
}
