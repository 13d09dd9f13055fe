//! Properties of random programs, judged by a naive evaluator.

mod model;
mod naive;
mod updates;

use std::collections::{BTreeMap, BTreeSet};

use seep_engine::{
    Cause, Database, Derivation, Facts, Options, Premise, Relation, Symbols, Tuple, Value,
};

use self::model::{Literal, Model, Rows};
use crate::support::{all_relations, compile, on_threads};

const SEEDS: u64 = 200;

fn signed(row: &[Value]) -> Vec<i32> {
    row.iter().map(|&value| value as i32).collect()
}

fn run(model: &Model) -> Database {
    let program = compile(&model.text());
    let wanted = all_relations(&program);
    let mut database = Database::new(program, Symbols::new(), Options::default());
    database.evaluate(&wanted, &facts(model)).unwrap();
    database
}

fn facts(model: &Model) -> impl Facts {
    |relation: &Relation| {
        let rows = &model.input[relation.name[1..].parse::<usize>()?];
        Ok(cells(rows.iter().rev().chain(rows)))
    }
}

fn cells<'a>(rows: impl Iterator<Item = &'a Vec<i32>>) -> Vec<Value> {
    let cells = rows.flat_map(|row| if row.is_empty() { &[0][..] } else { row });
    cells.map(|&cell| cell as Value).collect()
}

fn tuples(database: &Database) -> impl Iterator<Item = Tuple> {
    all_relations(database.program())
        .into_iter()
        .flat_map(|relation| {
            database
                .table(relation)
                .unwrap()
                .rows()
                .map(move |row| Tuple {
                    relation,
                    values: row.to_vec(),
                })
        })
}

#[test]
fn results_equal_those_of_naive_evaluation() {
    let mut derived = 0;
    for seed in 0..SEEDS {
        let model = Model::new(seed);
        let expected = naive::evaluate(&model);
        derived += expected
            .iter()
            .zip(&model.input)
            .map(|(all, input)| all.len() - input.len())
            .sum::<usize>();
        for threads in [1, 4] {
            let mut found = vec![Rows::new(); expected.len()];
            for tuple in tuples(&on_threads(threads, || run(&model))) {
                assert!(found[tuple.relation.index()].insert(signed(&tuple.values)));
            }
            assert_eq!(
                found,
                expected,
                "seed {seed}, {threads} threads:\n{}",
                model.text()
            );
        }
    }
    assert!(
        derived > 10 * SEEDS as usize,
        "the programs derive too little to test anything: {derived}"
    );
}

#[test]
fn every_tuple_has_a_valid_proof() {
    for seed in 0..SEEDS / 2 {
        let model = Model::new(seed);
        check_proofs(seed, &model, &run(&model));
    }
}

fn check_proofs(seed: u64, model: &Model, database: &Database) {
    let relations = naive::evaluate(model);
    let mut unproved = BTreeMap::new();
    for tuple in tuples(database) {
        let derivation = database.explain(tuple.relation, &tuple.values);
        let derivation = derivation.unwrap_or_else(|| panic!("seed {seed}: no proof of {tuple:?}"));
        check_step(model, database, &relations, &tuple, &derivation);
        unproved.insert(tuple, derivation);
    }
    let mut proved = BTreeSet::new();
    while !unproved.is_empty() {
        let before = proved.len();
        unproved.retain(|tuple, derivation| {
            !(derivation.tuples().all(|premise| proved.contains(premise))
                && proved.insert(tuple.clone()))
        });
        assert!(proved.len() > before, "seed {seed}: a proof is circular");
    }
}

fn check_step(
    model: &Model,
    database: &Database,
    relations: &[Rows],
    tuple: &Tuple,
    derivation: &Derivation,
) {
    let Derivation::Rule {
        span,
        bindings,
        premises,
    } = derivation
    else {
        assert!(model.input[tuple.relation.index()].contains(&signed(&tuple.values)));
        return;
    };
    let rule = &model.rules[database.program().line(*span) - 1];
    let mut values = vec![None; rule.variables];
    for binding in bindings {
        values[binding.name[1..].parse::<usize>().unwrap()] = Some(binding.value as i32);
    }
    let is_instance = |atom: &model::Atom, tuple: &Tuple| {
        atom.relation == tuple.relation.index()
            && naive::unify(&atom.terms, &signed(&tuple.values), &values).as_ref() == Some(&values)
    };
    assert!(is_instance(&rule.head, tuple), "{rule}");
    for literal in &rule.body {
        assert!(
            naive::extend(literal, &values, relations).contains(&values),
            "{literal} in {rule}"
        );
    }
    let mut cited = derivation.tuples();
    for &literal in &rule.written {
        if let Literal::Holds(atom) = &rule.body[literal] {
            assert!(is_instance(atom, cited.next().unwrap()), "{atom} in {rule}");
        }
    }
    let negations = premises
        .iter()
        .filter(|premise| matches!(premise, Premise::Absent { .. }));
    assert_eq!(
        negations.count(),
        rule.body
            .iter()
            .filter(|literal| matches!(literal, Literal::Absent(_)))
            .count()
    );
}

#[test]
fn every_rule_that_could_derive_a_missing_tuple_has_a_true_excuse() {
    for seed in 0..SEEDS / 2 {
        let model = Model::new(seed);
        let database = run(&model);
        for relation in all_relations(database.program()) {
            let row = &model.domain[seed as usize % 3..][..model.arities[relation.index()]];
            let values: Vec<Value> = row.iter().map(|&cell| cell as Value).collect();
            if database.table(relation).unwrap().contains(&values) {
                continue;
            }
            let failures =
                database.why_not(relation, &values.into_iter().map(Some).collect::<Vec<_>>());
            let fits = |rule: &&model::Rule| {
                rule.head.relation == relation.index()
                    && naive::unify(&rule.head.terms, row, &vec![None; rule.variables]).is_some()
            };
            assert_eq!(
                failures.len(),
                model.rules.iter().filter(fits).count(),
                "seed {seed}"
            );
            failures
                .iter()
                .for_each(|failure| check_cause(&database, &failure.cause));
        }
    }
}

fn check_cause(database: &Database, cause: &Cause) {
    match cause {
        Cause::Missing { relation, pattern } => {
            let matches = |row: &[Value]| {
                pattern
                    .iter()
                    .zip(row)
                    .all(|(wanted, cell)| wanted.is_none_or(|it| it == *cell))
            };
            assert!(!database.table(*relation).unwrap().rows().any(matches));
        }
        Cause::Present(tuple) => assert!(
            database
                .table(tuple.relation)
                .unwrap()
                .contains(&tuple.values)
        ),
        Cause::Constraint => {}
    }
}
