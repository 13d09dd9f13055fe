//! Random changes to the input of random programs.

use fastrand::Rng;
use seep_engine::{Change, Database, Options, Symbols};

use super::model::{INPUTS, Model, Rows};
use super::{SEEDS, cells, check_proofs, facts, naive, signed};
use crate::support::{all_relations, compile};

/// Flips a few rows of each input, and now and then empties one.
fn change(model: &mut Model, database: &Database, random: &mut Rng) -> Vec<Change> {
    let relations = all_relations(database.program()).into_iter().take(INPUTS);
    let changes = relations.map(|relation| {
        let (old, arity) = (
            &model.input[relation.index()],
            model.arities[relation.index()],
        );
        let mut new = old.clone();
        for _ in 0..random.usize(..4) {
            let row: Vec<i32> = (0..arity)
                .map(|_| model.domain[random.usize(..6)])
                .collect();
            if !new.remove(&row) {
                new.insert(row);
            }
        }
        if random.u8(..16) == 0 {
            new.clear();
        }
        let change = Change {
            relation,
            removed: cells(old.difference(&new)),
            added: cells(new.difference(old)),
        };
        model.input[relation.index()] = new;
        change
    });
    changes.collect()
}

#[test]
fn an_updated_database_has_the_rows_and_proofs_of_a_new_one() {
    let mut moved = 0;
    for seed in 0..SEEDS {
        let (mut model, random) = (Model::new(seed), &mut Rng::with_seed(seed));
        let program = compile(&model.text());
        let all = all_relations(&program);
        let mut database = Database::new(program, Symbols::new(), Options::default());
        let mut before = naive::evaluate(&model);
        for round in 0..8 {
            // Some relations are first evaluated over tables that have changed.
            let wanted = &all[..all.len().min(round + 4)];
            database.evaluate(wanted, &facts(&model)).unwrap();
            let changes = change(&mut model, &database, random);
            database.update(changes, &facts(&model)).unwrap();
            let expected = naive::evaluate(&model);
            for &relation in wanted {
                let table = database.table(relation).unwrap();
                assert!(table.rows().is_sorted_by(|one, next| one < next));
                assert_eq!(table.len(), table.rows().count());
                assert_eq!(
                    table.rows().map(signed).collect::<Rows>(),
                    expected[relation.index()],
                    "seed {seed}, round {round}, r{}:\n{}",
                    relation.index(),
                    model.text()
                );
            }
            moved += usize::from(expected[INPUTS..] != before[INPUTS..]);
            before = expected;
        }
        check_proofs(seed, &model, &database);
    }
    assert!(
        moved > SEEDS as usize,
        "too few changes have an effect: {moved}"
    );
}
