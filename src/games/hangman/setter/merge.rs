//! Joins what two windows have each added to the same record.

use heapless::Vec;

use super::{ListId, MAX_PREVIEWS, Setter};

/// The lists that this window has dealt from or previewed. They overflow only if many saves in a row fail.
#[derive(Default)]
pub struct Changes {
    used: Vec<ListId, MAX_PREVIEWS>,
    previewed: Vec<ListId, MAX_PREVIEWS>,
}

impl Changes {
    pub fn note_use(&mut self, list: ListId) {
        if !self.used.contains(&list) {
            let _ = self.used.push(list);
        }
    }

    pub fn note_preview(&mut self, list: ListId) {
        let _ = self.previewed.push(list);
    }
}

impl Setter {
    /// Becomes the `stored` record, with this one's `changes` added.
    pub fn merge(&mut self, changes: &Changes, stored: &mut Self) {
        for &list in &changes.previewed {
            if let Some((preview, total)) = self.preview(list).zip(self.totals(list)) {
                stored.remember(preview, total);
            }
        }
        for own in self.lists.iter().filter(|usage| changes.used.contains(&usage.list)) {
            let usage = stored.usage_of(own.list, own.total);
            // On the same pass both deal in the same order, so whichever is further on has used the other's words too.
            let is_same_pass = usage.shuffle_seed == own.shuffle_seed;
            usage.shuffle_seed = own.shuffle_seed;
            for (unused, &own) in usage.unused.iter_mut().zip(&own.unused) {
                *unused = if is_same_pass { own.min(*unused) } else { own };
            }
        }
        core::mem::swap(self, stored);
    }
}
