//! The transitive closures of `extends` and `overrides`.

use crepe::crepe;
use rustc_hash::FxBuildHasher;

use super::relations::Relation;

crepe! {
    @input
    struct Edge(u32, u32);

    @output
    struct Reaches(u32, u32);

    Reaches(from, to) <- Edge(from, to);
    Reaches(from, to) <- Reaches(from, between), Edge(between, to);
}

/// Derives `subtype`, and closes `overrides`.
pub fn close(relations: &mut [Vec<u32>]) {
    let of = |relation: Relation| &relations[relation as usize][..];
    let closed = rayon::join(
        || subtypes(of(Relation::Extends), of(Relation::Type)),
        || overrides(of(Relation::Overrides)),
    );
    relations[Relation::Subtype as usize] = closed.0;
    relations[Relation::Overrides as usize] = closed.1;
}

/// The rows of `subtype`, from those of `extends` and `type`.
pub fn subtypes(extends: &[u32], types: &[u32]) -> Vec<u32> {
    let mut subtypes = closure(extends);
    subtypes.extend(types.chunks_exact(3).map(|row| [row[0], row[0]]));
    sorted(subtypes)
}

/// The rows of `overrides`, from the direct ones.
pub fn overrides(direct: &[u32]) -> Vec<u32> {
    sorted(closure(direct))
}

fn closure(edges: &[u32]) -> Vec<[u32; 2]> {
    let mut program = Crepe::new();
    program.extend(edges.chunks_exact(2).map(|edge| Edge(edge[0], edge[1])));
    let (reached,) = program.run_with_hasher::<FxBuildHasher>();
    let pairs = reached.into_iter().map(|Reaches(from, to)| [from, to]);
    pairs.filter(|[from, to]| from != to).collect()
}

fn sorted(mut rows: Vec<[u32; 2]>) -> Vec<u32> {
    rows.sort_unstable();
    rows.into_flattened()
}
