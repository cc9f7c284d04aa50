//! `manifest.json`: the game's index of levels, and the record of what was written.

use std::{
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use super::{held::retry_while_locked, names};
use crate::{
    diagnostic::{Diagnostic, Result},
    export::json,
    spec::schema,
};

pub(super) const NAME: &str = "manifest.json";
const FORMAT_VERSION: u64 = 1;
const START_AFRESH: &str = "restore it from version control, or move it away and build every spec again";

pub(crate) fn manifest_schema() -> Schema {
    schema::of::<Manifest>("Undercroft manifest")
}

/// A new manifest borrows its levels, so that none is in memory twice.
#[derive(Deserialize, Serialize, JsonSchema)]
#[schemars(description = "The index of the levels in an output folder, and the record of what was written there.")]
pub(super) struct Manifest<L = Entry> {
    /// 1 for this layout.
    #[schemars(range(min = FORMAT_VERSION, max = FORMAT_VERSION))]
    format_version: u64,
    /// By spec, then by index.
    pub levels: Vec<L>,
    /// Files that were written once and that no level lists now, by path.
    pub stale: Vec<File>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(super) struct Entry {
    /// Its files' name, without their endings.
    pub name: String,
    /// The path of its spec, from the root.
    pub spec: String,
    /// Its number in a pack, from 1; -1 outside a pack.
    #[schemars(range(min = -1))]
    pub index: i64,
    /// The seed that made it.
    pub seed: String,
    /// The path of its .glb or .gltf, from the manifest.
    pub model: String,
    /// The path of its .meta.json, from the manifest.
    pub sidecar: String,
    /// The model, the sidecar, the level's other files, then the shared textures that it uses.
    pub files: Vec<File>,
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
pub(super) struct File {
    /// From the manifest, with `/`.
    pub path: String,
    /// Its size.
    pub bytes: u64,
    /// Its BLAKE3 hash, in hex.
    #[serde(with = "hex")]
    #[schemars(with = "String", regex(pattern = "^[0-9a-f]{64}$"))]
    pub blake3: blake3::Hash,
}

impl File {
    /// Whether `found` is a plain file with the bytes recorded here.
    pub fn matches(&self, found: &Path) -> io::Result<bool> {
        let metadata = found.symlink_metadata()?;
        Ok(metadata.is_file()
            && metadata.len() == self.bytes
            && blake3::Hasher::new().update_reader(retry_while_locked(|| fs::File::open(found))?)?.finalize()
                == self.blake3)
    }
}

impl<L: Serialize> Manifest<L> {
    pub fn new(levels: Vec<L>, stale: Vec<File>) -> Self {
        Self { format_version: FORMAT_VERSION, levels, stale }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        json::by_lines(self, 512 * self.levels.len())
    }
}

impl Manifest {
    /// One that can't be trusted is an error: to write over it would forget which files are ours.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let bytes = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(found) if !found.is_file() => Err(io::Error::other("it is a link or a folder, not a plain file")),
            _ => retry_while_locked(|| fs::read(path)),
        };
        let unreadable = |cause| Diagnostic::error(format!("can't read the manifest: {cause}")).help(START_AFRESH);
        bytes.map_err(unreadable).and_then(|bytes| Self::parse(&bytes)).map(Some).map_err(|error| error.in_file(path))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let manifest = serde_json::from_slice::<Self>(bytes);
        let manifest = match manifest {
            Ok(manifest) if manifest.format_version == FORMAT_VERSION => manifest,
            other => return Err(refusal(bytes, other.err())),
        };
        let outputs = manifest.files().map(|file| &file.path);
        let specs = manifest.levels.iter().map(|level| &level.spec);
        if let Some(path) = outputs.chain(specs).find(|path| names::fault(path).is_some()) {
            return Err(Diagnostic::error(format!("the manifest names `{path}`, which no build writes"))
                .label("its paths are plain names inside the output folder")
                .help(START_AFRESH));
        }
        Ok(manifest)
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.levels.iter().flat_map(|level| &level.files).chain(&self.stale)
    }
}

/// A newer format may have any shape, so its version is asked for apart.
fn refusal(bytes: &[u8], cause: Option<serde_json::Error>) -> Diagnostic {
    #[derive(Deserialize)]
    struct Version {
        format_version: u64,
    }
    match serde_json::from_slice(bytes) {
        Ok(Version { format_version }) if format_version > FORMAT_VERSION => {
            Diagnostic::error(format!("the manifest has format {format_version}, from a newer Undercroft"))
                .label(format!("this version knows format {FORMAT_VERSION}"))
                .help("update Undercroft, or choose another --out")
        }
        _ => Diagnostic::error("the manifest is damaged, or isn't Undercroft's")
            .label(cause.map_or_else(|| "there is no format 0".into(), |cause| cause.to_string()))
            .help(START_AFRESH),
    }
}

mod hex {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(hash: &blake3::Hash, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&hash.to_hex())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<blake3::Hash, D::Error> {
        blake3::Hash::from_hex(String::deserialize(from)?).map_err(D::Error::custom)
    }
}
