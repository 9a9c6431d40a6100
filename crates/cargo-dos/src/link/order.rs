//! Puts functions that have code in common near one another.
//!
//! In one segment they call one another with near calls, and they compress better.

use std::collections::BTreeMap;

use super::code::{Body, Op};

/// The length of the runs of bytes that are compared.
const RUN_LENGTH: usize = 6;
/// What more functions than this have will be near any function anyway.
const MAX_USERS: usize = 40;
/// How many runs in common it counts as, to call or be the same function.
const WEIGHT_OF_CALLEE: f64 = 10.0;
/// What was placed this many bytes ago counts for about a third.
const MEMORY: f64 = 50_000.0;

/// Something that functions can have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Run([u8; RUN_LENGTH]),
    Callee(u32),
}

/// Places one function at a time: the one that, for its size, has the most in common with those placed lately.
pub(super) fn order_by_likeness(functions: Vec<Body>) -> Vec<Body> {
    let code: Vec<Vec<u8>> = functions.iter().map(bytes_of).collect();
    let features = shared_features(&functions, &code);
    let mut features_of = vec![Vec::new(); functions.len()];
    for (feature, (_, users)) in features.iter().enumerate() {
        users.iter().for_each(|&user| features_of[user].push(feature));
    }

    let scales: Vec<f64> = code.iter().map(|bytes| damped(bytes.len().max(1))).collect();
    let mut remaining: Vec<usize> = (0..functions.len()).collect();
    let mut ordered = Vec::new();
    let mut scores = vec![0.0_f64; functions.len()];
    // Newer features get larger values, which comes to the same as making all the older ones fade.
    let mut newest_value = 1.0;
    let mut values = vec![0.0; features.len()];
    while let Some(best) = remaining.iter().copied().max_by(|&a, &b| scores[a].total_cmp(&scores[b])) {
        remaining.retain(|&function| function != best);
        ordered.push(functions[best].clone());
        newest_value *= 1.0 + code[best].len() as f64 / MEMORY;
        for &feature in &features_of[best] {
            let (weight, users) = &features[feature];
            let gain = weight * (newest_value - std::mem::replace(&mut values[feature], newest_value));
            users.iter().for_each(|&user| scores[user] += gain / scales[user]);
        }
    }
    ordered
}

/// Returns a number to the power of 0.75. Unlike `powf`, square roots give the same result on every machine.
fn damped(number: usize) -> f64 {
    (number as f64 * (number as f64).sqrt()).sqrt()
}

/// Returns a function's code, with each call marked by its callee.
fn bytes_of(function: &Body) -> Vec<u8> {
    function.ops.iter().flat_map(|op| callee(op).map_or_else(|| op.encode(0), |to| to.to_le_bytes().into())).collect()
}

/// Returns the weight of each feature that a few functions have, with their indexes. A rarer one weighs more.
fn shared_features(functions: &[Body], code: &[Vec<u8>]) -> Vec<(f64, Vec<usize>)> {
    let mut users: BTreeMap<Feature, Vec<usize>> = BTreeMap::new();
    for (index, function) in functions.iter().enumerate() {
        let runs = code[index].array_windows().copied().map(Feature::Run);
        let callees = function.ops.iter().filter_map(callee).chain([function.linked_address]);
        for feature in runs.chain(callees.map(Feature::Callee)) {
            let users = users.entry(feature).or_default();
            if users.last() != Some(&index) {
                users.push(index);
            }
        }
    }
    let weight = |feature| if matches!(feature, Feature::Callee(_)) { WEIGHT_OF_CALLEE } else { 1.0 };
    let shared = users.into_iter().filter(|(_, users)| (2..=MAX_USERS).contains(&users.len()));
    shared.map(|(feature, users)| (weight(feature) / damped(users.len()), users)).collect()
}

/// Until functions are placed in segments, every call is far.
fn callee(op: &Op) -> Option<u32> {
    match op {
        Op::FarCall(callee) => Some(*callee),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_that_are_alike_or_call_one_another_become_neighbors() {
        let of_bytes = |byte| vec![Op::Plain(vec![byte; 5]); 2];
        let bodies = [of_bytes(1), of_bytes(2), of_bytes(1), vec![Op::FarCall(1), Op::Plain(vec![3; 5])]];
        let ordered =
            order_by_likeness((0..).zip(bodies).map(|(linked_address, ops)| Body { linked_address, ops }).collect());
        assert_eq!(ordered.iter().map(|function| function.linked_address).collect::<Vec<_>>(), [3, 1, 2, 0]);
    }
}
