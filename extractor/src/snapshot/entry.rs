//! One path of a snapshot, and where its bytes are.

use std::fs::{self, Metadata};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use gix::ObjectId;

use crate::git::{TreeFile, TreeFileKind};

/// A larger file is never loaded, not even to count its lines.
pub(crate) const MAX_READ_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Hash, PartialEq)]
pub(crate) struct Entry {
    pub(crate) path: String,
    pub(crate) content: Content,
}

/// Equal hashes mean equal text.
#[derive(Clone, Debug, Hash, PartialEq)]
pub(crate) enum Content {
    Blob(ObjectId),
    Disk(DiskFile),
    /// Bytes that stand in for a file, with the id that git would give them.
    Memory(ObjectId, Arc<[u8]>),
    /// A blob that a partial clone lacks.
    Missing(ObjectId),
    Submodule(ObjectId),
    /// A symbolic link, with its blob if git tracks it.
    Link(Option<ObjectId>),
    Deleted,
    Unreadable(io::ErrorKind),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DiskFile {
    pub(crate) location: PathBuf,
    /// The blob that git has, or would make, for this file. Its line ends may differ.
    pub(crate) id: ObjectId,
    pub(crate) size: u64,
    modified: Option<SystemTime>,
}

impl Entry {
    pub(crate) fn from_tree(file: TreeFile, git: &gix::Repository) -> Self {
        let content = match file.kind {
            TreeFileKind::Regular if git.has_object(file.id) => Content::Blob(file.id),
            TreeFileKind::Regular => Content::Missing(file.id),
            TreeFileKind::Link => Content::Link(Some(file.id)),
            TreeFileKind::Submodule => Content::Submodule(file.id),
        };
        Self {
            path: file.path,
            content,
        }
    }
}

impl Content {
    /// The id that a commit would record, which is what tells two versions apart.
    pub(crate) fn version(&self) -> Option<ObjectId> {
        match self {
            Self::Blob(id) | Self::Missing(id) | Self::Submodule(id) | Self::Memory(id, _) => {
                Some(*id)
            }
            Self::Disk(file) => Some(file.id),
            Self::Link(id) => *id,
            Self::Deleted | Self::Unreadable(_) => None,
        }
    }

    /// A regular file that has to be read to know what it holds. `tracked` is the blob that it
    /// was checked out from.
    pub(crate) fn hashed(
        location: PathBuf,
        metadata: &Metadata,
        kind: gix::hash::Kind,
        tracked: Option<ObjectId>,
    ) -> Self {
        if metadata.len() > MAX_READ_BYTES {
            return Self::Disk(DiskFile::new(location, metadata, kind.null()));
        }
        let bytes = match fs::read(&location) {
            Ok(bytes) => bytes,
            Err(error) => return Self::Unreadable(error.kind()),
        };
        let id = blob_id(kind, &bytes);
        let differs_in_line_ends = |tracked: &ObjectId| {
            *tracked != id && bytes.contains(&b'\r') && *tracked == lf_blob_id(kind, &bytes)
        };
        let id = tracked.filter(differs_in_line_ends).unwrap_or(id);
        Self::Disk(DiskFile::new(location, metadata, id))
    }
}

impl DiskFile {
    pub(crate) fn new(location: PathBuf, metadata: &Metadata, id: ObjectId) -> Self {
        Self {
            location,
            id,
            size: metadata.len(),
            modified: metadata.modified().ok(),
        }
    }

    /// Whether the file is still as it was when the snapshot was opened.
    pub(crate) fn is_unchanged(&self) -> bool {
        fs::symlink_metadata(&self.location)
            .is_ok_and(|now| now.len() == self.size && now.modified().ok() == self.modified)
    }
}

impl Hash for DiskFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The size tells an LFS pointer from the file that was checked out in its place.
        (self.id, self.size).hash(hasher);
    }
}

/// The id that git gives to these bytes.
pub(crate) fn blob_id(kind: gix::hash::Kind, bytes: &[u8]) -> ObjectId {
    // This fails only for a known SHA-1 collision, which is then named by another hash.
    gix::objs::compute_hash(kind, gix::objs::Kind::Blob, bytes).unwrap_or_else(|_| {
        let digest = xxhash_rust::xxh3::xxh3_128(bytes);
        blob_id(kind, &digest.to_le_bytes())
    })
}

fn lf_blob_id(kind: gix::hash::Kind, bytes: &[u8]) -> ObjectId {
    use gix::bstr::ByteSlice;
    blob_id(kind, &bytes.replace("\r\n", "\n"))
}
