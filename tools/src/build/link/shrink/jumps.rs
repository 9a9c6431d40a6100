//! Makes a long jump short, by sending it to a nearby jump that has the same target.

use iced_x86::ConditionCode;

use crate::build::link::code::{Op, is_in_short_reach, lay_out};

/// No jump is sent through more than one other.
pub(in crate::build::link) fn chain_jumps(ops: &mut [Op]) {
    // Code only shrinks from here on, so what is in reach stays in reach.
    let offsets = lay_out(ops);
    let mut long_jumps = Vec::new();
    for (index, op) in ops.iter().enumerate() {
        if let Op::Jump { condition, target, is_short: false } = *op {
            long_jumps.push((target, index, condition));
        }
    }
    long_jumps.sort_unstable();

    let mut is_relay = vec![false; ops.len()];
    let mut is_chained = vec![false; ops.len()];
    for same_target in long_jumps.chunk_by(|a, b| a.0 == b.0) {
        for &(_, index, condition) in same_target {
            // A jump leaves the flags alone, so one with the same condition is sure to be taken too.
            let relays = same_target.iter().filter(|&&(_, other, other_condition)| {
                other != index
                    && !is_chained[other]
                    && [condition, ConditionCode::None].contains(&other_condition)
                    && is_in_short_reach(offsets[index + 1], offsets[other])
            });
            let best = relays.map(|&(_, other, _)| other).max_by_key(|&other| (is_relay[other], other));
            if let Some(relay) = best.filter(|_| !is_relay[index]) {
                ops[index] = Op::Jump { condition, target: relay, is_short: true };
                is_chained[index] = true;
                is_relay[relay] = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::link::shrink::testing::jump;

    /// Returns where each jump goes, once they are chained. They start out going far, to index 9.
    fn targets(conditions: &[ConditionCode]) -> Vec<usize> {
        let mut ops: Vec<Op> = conditions.iter().map(|&condition| jump(condition, 9)).collect();
        ops.resize(9, Op::Plain(vec![0x90; 100]));
        chain_jumps(&mut ops);
        ops.iter().filter_map(|op| if let Op::Jump { target, .. } = op { Some(*target) } else { None }).collect()
    }

    #[test]
    fn a_jump_goes_through_one_that_is_sure_to_be_taken() {
        use ConditionCode::{None as Always, e, ne};
        assert_eq!(targets(&[e, e, e]), [2, 2, 9]);
        assert_eq!(targets(&[e, ne, Always]), [2, 2, 9]);
        assert_eq!(targets(&[e, ne]), [9, 9]);
    }
}
