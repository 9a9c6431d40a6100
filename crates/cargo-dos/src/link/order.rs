//! Puts functions that have code in common near one another.
//!
//! In one segment they call one another with near calls, and they compress better.

use std::collections::HashMap;

use super::code::{Body, Op, lay_out};

/// What more functions than this have will be in every segment anyway.
const MAX_USERS: usize = 40;
/// Compression takes about this many bytes to refer to an earlier copy.
const REFERENCE_SIZE: usize = 3;
/// How many bytes in common it counts as, to call or be the same function.
const WEIGHT_OF_CALLEE: usize = 6;

/// Something that functions can have in common.
#[derive(PartialEq, Eq, Hash)]
enum Feature<'a> {
    Pair(&'a [Op]),
    Callee(u32),
}

/// Fills one segment at a time, always with the function that has the most in common with it, for its size.
pub(super) fn order_by_likeness(mut functions: Vec<Body>, segment_size: usize) -> Vec<Body> {
    let sizes: Vec<usize> = functions.iter_mut().map(|body| lay_out(&mut body.ops)[body.ops.len()]).collect();
    let features = shared_features(&functions);
    let mut features_of = vec![Vec::new(); functions.len()];
    for (feature, (_, users)) in features.iter().enumerate() {
        users.iter().for_each(|&user| features_of[user].push(feature));
    }

    let mut remaining: Vec<usize> = (0..functions.len()).collect();
    let mut ordered = Vec::new();
    while !remaining.is_empty() {
        let mut used = 0;
        let mut is_in_segment = vec![false; features.len()];
        let mut bytes_in_common = vec![0; functions.len()];
        while let Some(best) = (remaining.iter().copied())
            .filter(|&function| used == 0 || used + sizes[function] <= segment_size)
            .max_by_key(|&function| bytes_in_common[function] * segment_size / sizes[function])
        {
            remaining.retain(|&function| function != best);
            ordered.push(functions[best].clone());
            used += sizes[best];
            for &feature in &features_of[best] {
                if !std::mem::replace(&mut is_in_segment[feature], true) {
                    let (weight, users) = &features[feature];
                    users.iter().for_each(|&user| bytes_in_common[user] += weight);
                }
            }
        }
    }
    ordered
}

/// Returns the weight in bytes of each feature that a few functions have, with their indexes. The order varies.
fn shared_features(functions: &[Body]) -> Vec<(usize, Vec<usize>)> {
    let mut users: HashMap<Feature, Vec<usize>> = HashMap::new();
    for (index, function) in functions.iter().enumerate() {
        let pairs = function.ops.windows(2).filter(|pair| !pair.iter().any(|op| matches!(op, Op::Jump { .. })));
        let callees = function.ops.iter().filter_map(callee).chain([function.linked_address]);
        for feature in pairs.map(Feature::Pair).chain(callees.map(Feature::Callee)) {
            let users = users.entry(feature).or_default();
            if users.last() != Some(&index) {
                users.push(index);
            }
        }
    }
    let weight = |feature| match feature {
        Feature::Pair(ops) => ops.iter().map(Op::size).sum::<usize>().saturating_sub(REFERENCE_SIZE),
        Feature::Callee(_) => WEIGHT_OF_CALLEE,
    };
    let shared = users.into_iter().filter(|(_, users)| (2..=MAX_USERS).contains(&users.len()));
    shared.map(|(feature, users)| (weight(feature), users)).collect()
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
        let ordered = order_by_likeness(
            (0..).zip(bodies).map(|(linked_address, ops)| Body { linked_address, ops }).collect(),
            20,
        );
        assert_eq!(ordered.iter().map(|function| function.linked_address).collect::<Vec<_>>(), [3, 1, 2, 0]);
    }
}
