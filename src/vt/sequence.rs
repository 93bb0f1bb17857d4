//! A control sequence, or the header of a device control string.

use super::Spelling;

/// As in vte. A sequence with more is dropped.
const MAX_PARAMETERS: usize = 32;

/// Parameters and the bytes that name the function. An omitted parameter is zero.
#[derive(Clone, Debug, Default)]
pub struct Sequence {
    pub(super) values: [u16; MAX_PARAMETERS],
    /// At least one.
    pub(super) len: usize,
    /// Bit `i` is set where value `i` follows a colon.
    pub(super) colons: u64,
    /// One of `<=>?` before the parameters, or zero.
    pub marker: u8,
    /// A byte from space to `/` after the parameters, or zero.
    pub intermediate: u8,
    /// The final byte.
    pub last: u8,
    /// Its bytes, if it is a short SGR that came in one piece.
    pub spelling: Option<Spelling>,
}

impl Sequence {
    /// All values, subparameters among them.
    #[inline]
    pub fn values(&self) -> &[u16] {
        &self.values[..self.len]
    }

    /// The value at `index`, or zero.
    #[inline]
    pub fn get(&self, index: usize) -> usize {
        self.values().get(index).map_or(0, |value| (*value).into())
    }

    /// The value at `index`, or `default` where that is omitted or zero.
    #[inline]
    pub fn get_or(&self, index: usize, default: usize) -> usize {
        match self.get(index) {
            0 => default,
            value => value,
        }
    }

    /// How many values directly after the one at `index` are its subparameters.
    #[inline]
    pub fn subparameters(&self, index: usize) -> usize {
        (self.colons >> (index + 1)).trailing_ones() as usize
    }

    /// Whether any value is a subparameter.
    #[inline]
    pub fn has_subparameters(&self) -> bool {
        self.colons != 0
    }

    /// The sequence that vte has parsed, unless it has several intermediates, which no function here takes.
    pub(super) fn from_vte(parameters: &vte::Params, collected: &[u8], last: char) -> Option<Self> {
        let (marker, intermediate) = match *collected {
            [] => (0, 0),
            [marker @ b'<'..=b'?'] => (marker, 0),
            [intermediate] => (0, intermediate),
            [marker @ b'<'..=b'?', intermediate] => (marker, intermediate),
            _ => return None,
        };
        let mut sequence = Self { marker, intermediate, last: last as u8, ..Self::default() };
        for (place, value) in parameters.iter().flat_map(|group| group.iter().enumerate()) {
            *sequence.values.get_mut(sequence.len)? = *value;
            sequence.colons |= u64::from(place > 0) << sequence.len;
            sequence.len += 1;
        }
        Some(sequence)
    }
}
