//! A binary max-heap of records that compare word by word.

/// Room for a heap. Its length is the caller's to keep, since that has to outlive the borrow.
pub(super) struct Heap<'a> {
    pub words: &'a mut [u32],
    pub width: usize,
}

impl Heap<'_> {
    pub fn get(&self, index: usize) -> &[u32] {
        self.words.get(index * self.width..(index + 1) * self.width).unwrap_or_default()
    }

    pub fn push(&mut self, len: &mut usize, record: &[u32]) {
        let mut child = *len;
        self.set(child, record);
        *len += 1;
        while child > 0 && self.raise(child, (child - 1) / 2) {
            child = (child - 1) / 2;
        }
    }

    pub fn replace_greatest(&mut self, len: usize, record: &[u32]) {
        self.set(0, record);
        self.sink(len);
    }

    /// Moves the greatest record to just past the shortened heap, so popping them all sorts them.
    pub fn pop(&mut self, len: &mut usize) -> Option<&[u32]> {
        *len = len.checked_sub(1)?;
        self.raise(0, *len);
        self.sink(*len);
        Some(self.get(*len))
    }

    fn sink(&mut self, len: usize) {
        let mut parent = 0;
        loop {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < len && self.get(left + 1) > self.get(left));
            if child >= len || !self.raise(child, parent) {
                return;
            }
            parent = child;
        }
    }

    /// Swaps two records if the one at `from` is greater.
    fn raise(&mut self, from: usize, to: usize) -> bool {
        let ranges = [from, to].map(|index| index * self.width..(index + 1) * self.width);
        match self.words.get_disjoint_mut(ranges) {
            Ok([from, to]) if *from > *to => {
                from.iter_mut().zip(to).for_each(|(a, b)| core::mem::swap(a, b));
                true
            }
            _ => false,
        }
    }

    fn set(&mut self, index: usize, record: &[u32]) {
        let place = self.words.iter_mut().skip(index * self.width);
        place.zip(record).for_each(|(word, new)| *word = *new);
    }
}
