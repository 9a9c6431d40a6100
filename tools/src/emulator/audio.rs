//! Finding the notes in what QEMU recorded of the speaker.

const HEADER: usize = 44;
const SAMPLES_A_SECOND: f64 = 44_100.0;
/// Fewer cycles than this are a click between notes.
const SHORTEST_NOTE: usize = 8;

/// The pitches in a 16-bit stereo recording, in hertz. A repeated note may count once or twice.
pub fn pitches(wav: &[u8]) -> Vec<f64> {
    let frames = wav.get(HEADER..).unwrap_or_default().as_chunks::<4>().0;
    let is_high: Vec<bool> = frames.iter().map(|frame| i16::from_le_bytes([frame[0], frame[1]]) > 0).collect();
    let rises: Vec<usize> = (1..is_high.len()).filter(|&at| is_high[at] && !is_high[at - 1]).collect();
    let cycles: Vec<usize> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let notes = cycles.chunk_by(|one, next| one.abs_diff(*next) <= 2).filter(|note| note.len() >= SHORTEST_NOTE);
    notes.map(|note| SAMPLES_A_SECOND * note.len() as f64 / note.iter().sum::<usize>() as f64).collect()
}
