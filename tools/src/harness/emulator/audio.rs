//! Finding the notes in what QEMU recorded of the speaker.

const WAV_HEADER_SIZE: usize = 44;
const SAMPLES_PER_SECOND: f64 = 44_100.0;
/// Fewer cycles than this are a click between notes.
const MIN_CYCLES_PER_NOTE: usize = 8;
/// Half a semitone changes a cycle's length by one part in this many.
const HALF_SEMITONE_DIVISOR: usize = 34;
/// Resampling can change a cycle's length by this many samples.
const RESAMPLING_ERROR: usize = 2;

/// Returns whether two cycles, measured in samples, belong to the same note.
fn are_one_pitch(one: usize, other: usize) -> bool {
    one.abs_diff(other) <= (one / HALF_SEMITONE_DIVISOR).max(RESAMPLING_ERROR)
}

/// Returns the pitches in a 16-bit stereo recording, in hertz. A repeated note may count once or twice.
pub fn pitches(wav: &[u8]) -> Vec<f64> {
    let (frames, _) = wav.get(WAV_HEADER_SIZE..).unwrap_or_default().as_chunks::<4>();
    let is_high: Vec<bool> = frames.iter().map(|frame| i16::from_le_bytes([frame[0], frame[1]]) > 0).collect();
    let rising_edges: Vec<usize> = (1..is_high.len()).filter(|&index| is_high[index] && !is_high[index - 1]).collect();
    let cycles: Vec<usize> = rising_edges.windows(2).map(|pair| pair[1] - pair[0]).collect();
    cycles
        .chunk_by(|&one, &next| are_one_pitch(one, next))
        .filter(|note| note.len() >= MIN_CYCLES_PER_NOTE)
        .map(|note| SAMPLES_PER_SECOND * note.len() as f64 / note.iter().sum::<usize>() as f64)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recording(cycles: &[usize]) -> Vec<u8> {
        let samples = cycles.iter().flat_map(|&length| (0..length).map(move |at| if at < length / 2 { 1 } else { -1 }));
        [0; WAV_HEADER_SIZE]
            .into_iter()
            .chain(samples.flat_map(|sample: i16| [sample.to_le_bytes(); 2].concat()))
            .collect()
    }

    #[test]
    fn a_short_note_that_resampling_made_uneven_is_heard_between_its_neighbors() {
        let b_flat = [189; 40];
        let a = [200, 201, 202, 199, 202, 199].repeat(4);
        let heard = pitches(&recording(&[&b_flat[..], &a, &b_flat].concat()));
        assert_eq!(heard.iter().map(|hertz| hertz.round()).collect::<Vec<_>>(), [233.0, 220.0, 233.0]);
    }
}
