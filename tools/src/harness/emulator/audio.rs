//! Finding the notes in what QEMU recorded of the speaker.

const HEADER: usize = 44;
const SAMPLES_PER_SECOND: f64 = 44_100.0;
/// Fewer cycles than this are a click between notes.
const SHORTEST_NOTE: usize = 8;

/// Whether two cycles, in samples, differ by no more than resampling or half a semitone.
fn are_one_pitch(one: usize, other: usize) -> bool {
    one.abs_diff(other) <= (one / 34).max(2)
}

/// The pitches in a 16-bit stereo recording, in hertz. A repeated note may count once or twice.
pub fn pitches(wav: &[u8]) -> Vec<f64> {
    let frames = wav.get(HEADER..).unwrap_or_default().as_chunks::<4>().0;
    let is_high: Vec<bool> = frames.iter().map(|frame| i16::from_le_bytes([frame[0], frame[1]]) > 0).collect();
    let rises: Vec<usize> = (1..is_high.len()).filter(|&at| is_high[at] && !is_high[at - 1]).collect();
    let cycles: Vec<usize> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let notes = cycles.chunk_by(|&one, &next| are_one_pitch(one, next)).filter(|note| note.len() >= SHORTEST_NOTE);
    notes.map(|note| SAMPLES_PER_SECOND * note.len() as f64 / note.iter().sum::<usize>() as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recording(cycles: &[usize]) -> Vec<u8> {
        let samples = cycles.iter().flat_map(|&length| (0..length).map(move |at| if at < length / 2 { 1 } else { -1 }));
        [0; HEADER].into_iter().chain(samples.flat_map(|sample: i16| [sample.to_le_bytes(); 2].concat())).collect()
    }

    #[test]
    fn a_short_note_that_resampling_made_uneven_is_heard_between_its_neighbors() {
        let (b_flat, a) = ([189; 40], [200, 201, 202, 199, 202, 199].repeat(4));
        let heard = pitches(&recording(&[&b_flat[..], &a, &b_flat].concat()));
        assert_eq!(heard.iter().map(|hertz| hertz.round()).collect::<Vec<_>>(), [233.0, 220.0, 233.0]);
    }
}
