//! The bytes of a short SGR as a key, so that one seen before need not be parsed.

/// What follows `CSI`, padded with zeros. No sequence has the default.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Spelling([u64; 3]);

impl Spelling {
    /// The start of `bytes` up to the first that could be final, and its length, if that one is an `m`.
    ///
    /// It may be no SGR at all: only spellings that have parsed as one are to be remembered. Words are used
    /// because the scanner waits for the length, and a vector's answer takes twice as long to arrive.
    #[inline(always)]
    pub(super) fn read(bytes: &[u8]) -> Option<(Self, usize)> {
        const TOP_BITS: u64 = u64::from_ne_bytes([0x80; 8]);
        let window = bytes.first_chunk::<{ size_of::<Self>() }>()?;
        let (mut words, mut bits, mut borrow) = ([0; _], 0, true);
        for (word, bytes) in words.iter_mut().zip(window.as_chunks().0) {
            let text = u64::from_le_bytes(*bytes);
            // Final bytes have bit 6, and parameters do not. Taking one away flips all up to the first.
            let finals = text << 1 & TOP_BITS;
            let less;
            (less, borrow) = finals.borrowing_sub(0, borrow);
            (*word, bits) = (text & (finals ^ less), bits + (finals ^ less).count_ones());
        }
        let len = bits as usize / 8;
        (window.get(len.wrapping_sub(1)) == Some(&b'm')).then_some((Self(words), len))
    }

    /// A hash of all of it.
    #[inline(always)]
    pub fn hash(self) -> u8 {
        let [first, second, third] = self.0;
        let folded = first ^ second.rotate_left(29) ^ third.rotate_left(12);
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
    }
}

impl PartialEq for Spelling {
    /// The derived one would go through a vector.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0[0] == other.0[0] && self.0[1] == other.0[1] && self.0[2] == other.0[2]
    }
}
