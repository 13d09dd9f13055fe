//! Changes to the input of an evaluated database.

use std::collections::BTreeSet;

use fastrand::Rng;
use seep_engine::{Change, Database, EvalError, Facts, Options, Relation, Symbols};

use crate::support::{all_relations, compile, rows};

type Edges = BTreeSet<[u32; 2]>;

const EDGE: &str = ".decl edge(from: number, to: number)\n.input edge\n";

fn facts(edges: &Edges) -> impl Facts {
    |_: &Relation| Ok(edges.iter().flatten().copied().collect())
}

fn open(rules: &str, edges: &Edges, options: Options) -> Database {
    let program = compile(&format!("{EDGE}{rules}"));
    let wanted = all_relations(&program);
    let mut database = Database::new(program, Symbols::new(), options);
    database.evaluate(&wanted, &facts(edges)).unwrap();
    database
}

fn update(database: &mut Database, old: &Edges, new: &Edges) -> Result<(), EvalError> {
    let change = Change {
        relation: database.program().relation_named("edge").unwrap(),
        removed: old.difference(new).flatten().copied().collect(),
        added: new.difference(old).flatten().copied().collect(),
    };
    database.update(vec![change], &facts(new))
}

fn contents(database: &Database) -> Vec<Vec<String>> {
    let relations = all_relations(database.program()).into_iter();
    relations.map(|id| rows(database, id)).collect()
}

/// Flips `flips` edges of a random graph again and again, and compares with a new database.
fn check_random_graphs(rules: &str, nodes: u32, flips: usize) {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let mut edges: Edges = (0..nodes).map(|from| [from, random.u32(..nodes)]).collect();
        let mut database = open(rules, &edges, Options::default());
        for round in 0..12 {
            let mut new = edges.clone();
            for _ in 0..flips {
                let old = random.choice(&new).copied().filter(|_| random.bool());
                match old {
                    Some(edge) => new.remove(&edge),
                    None => new.insert([random.u32(..nodes), random.u32(..nodes)]),
                };
            }
            update(&mut database, &edges, &new).unwrap();
            edges = new;
            let fresh = open(rules, &edges, Options::default());
            assert_eq!(
                contents(&database),
                contents(&fresh),
                "seed {seed}, round {round}"
            );
        }
    }
}

const PATHS: &str = "
    .decl odd, even, apart(from: number, to: number)
    odd(from, to) :- edge(from, to).
    odd(from, to) :- even(from, via), odd(via, to).
    even(from, to) :- odd(from, via), odd(via, to).
    apart(from, to) :- edge(from, _), edge(_, to), !odd(from, to), !even(from, to).";

#[test]
fn rows_in_a_cycle_do_not_keep_each_other() {
    check_random_graphs(PATHS, 12, 2);
}

#[test]
fn a_change_too_large_to_follow_gives_the_same_rows() {
    check_random_graphs(PATHS, 30, 40);
}

#[test]
fn aggregates_follow_each_of_their_atoms() {
    let rules = r#"
        .decl ends, widest, lonely(node: number, value: number)
        .decl label(text: symbol)
        ends(node, n) :- edge(node, _), n = count : { edge(node, via), edge(via, to), !edge(to, node) }.
        widest(node, n) :-
            edge(_, node), n = max m : { edge(node, via), m = count : { ends(to, _), edge(via, to) } }.
        lonely(0, n) :- n = count : { ends(node, 0), !widest(node, _) }.
        label(cat("n", to_string(n))) :- lonely(_, n) ; widest(_, n)."#;
    check_random_graphs(rules, 10, 3);
}

#[test]
fn the_work_follows_the_change_and_not_the_graph() {
    let rules = "
        .decl reached, unreached(node: number)
        reached(0).
        reached(to) :- reached(from), edge(from, to).
        unreached(node) :- edge(_, node), !reached(node).";
    let chain: Edges = (0..20_000).map(|node| [node, node + 1]).collect();
    let options = Options {
        profile: true,
        ..Options::default()
    };
    let mut database = open(rules, &chain, options);
    let steps = |it: &Database| it.profile().iter().map(|rule| rule.steps).sum::<u64>();
    let at_first = steps(&database);

    // The path takes another node near its start, and loses its end.
    let mut new = chain.clone();
    new.retain(|&[from, to]| from != 5 && to != 5 && from != 19_990);
    new.extend([[4, 50_000], [50_000, 6]]);
    update(&mut database, &chain, &new).unwrap();

    assert_eq!(database.table_named("unreached").unwrap().len(), 9);
    let spent = steps(&database) - at_first;
    assert!(
        0 < spent && spent < 500,
        "{spent} steps, against {at_first}"
    );
}

#[test]
fn a_change_that_makes_a_rule_run_away_is_an_error() {
    let rules = ".decl up(n: number) up(n) :- edge(n, 1). up(n + 1) :- up(n).";
    let options = Options {
        tuple_limit: 500,
        ..Options::default()
    };
    let mut database = open(rules, &Edges::new(), options);
    let error = update(&mut database, &Edges::new(), &Edges::from([[0, 1]])).unwrap_err();
    assert!(error.to_string().contains("up"), "{error}");
}
