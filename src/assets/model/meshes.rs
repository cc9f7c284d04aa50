//! The meshes that a model's scene draws.

use gltf::{
    Accessor, Document, Semantic,
    accessor::{DataType, Dimensions},
    mesh::Mode,
};

use super::{Array, Part, Renumbering, Result, Source, broken};

#[derive(Debug, Default)]
pub(crate) struct Geometry {
    pub meshes: Vec<Mesh>,
    /// Vertex attributes.
    pub arrays: Vec<Array>,
    pub indices: Vec<Indices>,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
}

/// Its numbers are indices into the model's lists.
#[derive(Debug)]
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
}

#[derive(Default)]
struct Reader {
    geometry: Geometry,
    arrays: Renumbering,
    indices: Renumbering,
}

impl Geometry {
    /// Renumbers the meshes of `parts` to match.
    pub(super) fn read(document: &Document, parts: &mut [Part], source: &mut Source) -> Result<Self> {
        let (mut reader, mut meshes, mut numbers) = (Reader::default(), Vec::new(), Renumbering::default());
        let all: Vec<_> = document.meshes().collect();
        for index in parts.iter_mut().filter_map(|part| part.mesh.as_mut()) {
            let mesh = &all[*index];
            *index = numbers.get(*index, &mut meshes, || reader.mesh(mesh, source))?;
        }
        Ok(Self { meshes, ..reader.geometry })
    }

    /// How many vertices `primitive` goes through, repeats counted.
    pub(super) fn length(&self, primitive: &Primitive) -> usize {
        primitive.indices.map_or(self.arrays[primitive.positions].count(), |index| self.indices[index].list.len())
    }
}

impl Reader {
    fn mesh(&mut self, mesh: &gltf::Mesh, source: &mut Source) -> Result<Mesh> {
        let fault = |what: String| broken(format!("mesh {} {what}", mesh.index()));
        let mut primitives = Vec::new();
        for primitive in mesh.primitives() {
            if primitive.morph_targets().next().is_some() {
                source.left_out.insert("its morph targets".into());
            }
            let (mut positions, mut others, mut counts) = (0, Vec::new(), Vec::new());
            for (semantic, accessor) in primitive.attributes() {
                let name = semantic.to_string();
                match semantic {
                    Semantic::Joints(_) | Semantic::Weights(_) => continue,
                    Semantic::Extras(_) => {
                        source.left_out.insert(format!("the vertex attribute {name}"));
                        continue;
                    }
                    _ if !has_its_type(&semantic, &accessor) => {
                        return Err(fault(format!("has {name} of the wrong type")));
                    }
                    _ => {}
                }
                let arrays = &mut self.geometry.arrays;
                let array = self.arrays.get(accessor.index(), arrays, || Array::read(&accessor, source))?;
                if semantic == Semantic::Positions {
                    positions = array
                } else {
                    others.push((name, array))
                }
                counts.push(accessor.count());
            }
            let count = self.geometry.arrays[positions].count();
            if counts.iter().any(|&other| other != count) {
                return Err(fault("has attributes of different lengths".into()));
            }
            let indices = primitive.indices().map(|accessor| self.indices(&accessor, source)).transpose()?;
            let highest = indices.map_or(0, |index| self.geometry.indices[index].highest);
            if highest as usize >= count {
                return Err(fault(format!("has the index {highest}, and only {count} vertices")));
            }
            let (material, mode) = (primitive.material().index(), primitive.mode());
            let primitive = Primitive { positions, others, indices, material, mode };
            if mode == Mode::Triangles && !self.geometry.length(&primitive).is_multiple_of(3) {
                return Err(fault("has a triangle with a corner missing".into()));
            }
            primitives.push(primitive);
        }
        if primitives.is_empty() {
            return Err(fault("is empty".into()));
        }
        Ok(Mesh { name: mesh.name().unwrap_or_default().to_owned(), primitives })
    }

    fn indices(&mut self, accessor: &Accessor, source: &mut Source) -> Result<usize> {
        self.indices.get(accessor.index(), &mut self.geometry.indices, || {
            let is_unsigned = matches!(accessor.data_type(), DataType::U8 | DataType::U16 | DataType::U32);
            if !is_unsigned || accessor.dimensions() != Dimensions::Scalar {
                return Err(broken(format!("accessor {} has the wrong type for indices", accessor.index())));
            }
            let list: Vec<_> = Array::read(accessor, source)?.whole_numbers().collect();
            Ok(Indices { highest: list.iter().copied().max().unwrap_or(0), list })
        })
    }
}

/// As glTF allows with no extension.
fn has_its_type(semantic: &Semantic, accessor: &Accessor) -> bool {
    let is_float = accessor.data_type() == DataType::F32 && !accessor.normalized();
    let is_fraction = matches!(accessor.data_type(), DataType::U8 | DataType::U16) && accessor.normalized();
    match (semantic, accessor.dimensions()) {
        (Semantic::Positions | Semantic::Normals, Dimensions::Vec3) | (Semantic::Tangents, Dimensions::Vec4) => {
            is_float
        }
        (Semantic::TexCoords(_), Dimensions::Vec2) | (Semantic::Colors(_), Dimensions::Vec3 | Dimensions::Vec4) => {
            is_float || is_fraction
        }
        _ => false,
    }
}
