//! Packs a relation into about a third of its size.
//!
//! Rows come in path order, so a value is usually close to the one above it in its column. Each
//! is stored as that difference, seven bits to a byte.

/// No relation has more columns than this. One that had would only pack less tightly.
const MAX_STRIDE: usize = 8;

/// How many values are tried to find the number of columns.
const SAMPLE_VALUES: usize = 512;

/// The stride, then one difference for each value.
pub(super) fn pack(values: &[u32]) -> Vec<u8> {
    let middle = &values[values.len() / 2..];
    let sample = &middle[..middle.len().min(SAMPLE_VALUES)];
    let stride = (1..=MAX_STRIDE).min_by_key(|&stride| pack_with(sample, stride).len());
    pack_with(values, stride.unwrap_or(1))
}

/// Like [`pack`], for a known number of columns.
pub(crate) fn pack_with(values: &[u32], stride: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len() * 3 / 2 + 1);
    bytes.push(stride as u8);
    for (index, value) in values.iter().enumerate() {
        let above = index.checked_sub(stride).map_or(0, |above| values[above]);
        let difference = value.wrapping_sub(above).cast_signed();
        // The sign goes into the lowest bit, which keeps small negative differences short.
        let mut rest = ((difference << 1) ^ (difference >> 31)).cast_unsigned();
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
    bytes
}

/// The values that [`pack`] was given.
pub(crate) fn unpack(bytes: &[u8]) -> Vec<u32> {
    let Some((&stride, bytes)) = bytes.split_first() else {
        return Vec::new();
    };
    let mut values = Vec::with_capacity(bytes.iter().filter(|&&byte| byte < 0x80).count());
    let (mut folded, mut shift) = (0u32, 0u32);
    for &byte in bytes {
        folded |= u32::from(byte & 0x7f).wrapping_shl(shift);
        if byte >= 0x80 {
            shift = shift.wrapping_add(7);
            continue;
        }
        let difference = (folded >> 1) ^ (folded & 1).wrapping_neg();
        let above = values.get(values.len().wrapping_sub(usize::from(stride)));
        values.push(difference.wrapping_add(above.copied().unwrap_or(0)));
        (folded, shift) = (0, 0);
    }
    values
}

#[cfg(test)]
mod tests {
    use super::{pack, unpack};

    #[test]
    fn any_values_come_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let values: Vec<_> = (0..length)
                .map(|_| random.u32(..) >> random.u32(..32))
                .collect();
            assert_eq!(unpack(&pack(&values)), values);
        }
    }

    #[test]
    fn the_number_of_columns_is_found() {
        let rows = (0..1000).flat_map(|row| [1_000_000 + row, 7, 500_000 - row]);
        assert!(pack(&rows.collect::<Vec<_>>()).len() < 3020);
    }
}
