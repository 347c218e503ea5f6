//! gzip, xz and bzip2, recognised by their first bytes.

use std::io::{self, Read};

/// Up to this size, unpacked data is kept as it comes. Larger data is first measured without being
/// kept, so that a small file cannot take a gigabyte only to be refused.
const KEPT_UNMEASURED: u64 = 128 << 20;

/// What an xz header may ask for its dictionary; `xz -9` needs 65 MiB.
const XZ_MEMORY_KIB: u32 = 256 << 10;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Xz,
    Bzip2,
}

impl Compression {
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, ..]
            | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, ..] => Some(Self::Bzip2),
            _ => None,
        }
    }

    /// Fails with `FileTooLarge` past `max_bytes`.
    pub(super) fn unpack(self, packed: &[u8], max_bytes: u64) -> io::Result<Vec<u8>> {
        if self
            .stated_size(packed)
            .is_some_and(|size| size > max_bytes)
        {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut reader = self.reader(packed).take(max_bytes + 1);
        let mut bytes = Vec::new();
        let kept = reader
            .by_ref()
            .take(KEPT_UNMEASURED)
            .read_to_end(&mut bytes)
            .map_err(damaged)? as u64;
        let rest = io::copy(
            &mut io::BufReader::with_capacity(1 << 18, reader),
            &mut io::sink(),
        )
        .map_err(damaged)?;
        if kept + rest > max_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        if rest > 0 {
            bytes = Vec::new();
            super::memory::reserve(&mut bytes, kept + rest)?;
            self.reader(packed).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn reader(self, packed: &[u8]) -> Box<dyn Read + '_> {
        match self {
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(packed)),
            Self::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(
                packed,
                true,
                XZ_MEMORY_KIB,
            )),
            Self::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(packed)),
        }
    }

    /// A lower bound on the unpacked size from the file's trailer, where it has a credible one.
    fn stated_size(self, packed: &[u8]) -> Option<u64> {
        match self {
            Self::Gzip => {
                // The last bytes of a truncated file are noise, but deflate never exceeds this ratio.
                const BEST_RATIO: u64 = 1032;
                let size = u64::from(u32::from_le_bytes(*packed.last_chunk()?));
                (size <= packed.len() as u64 * BEST_RATIO).then_some(size)
            }
            Self::Xz => xz_indexed_size(packed),
            Self::Bzip2 => None,
        }
    }
}

/// The sum of the block sizes in the index of the last xz stream.
fn xz_indexed_size(packed: &[u8]) -> Option<u64> {
    let (body, &[_, _, _, _, a, b, c, d, _, _, b'Y', b'Z']) = packed.split_last_chunk()? else {
        return None;
    };
    let index_length = (u32::from_le_bytes([a, b, c, d]) as usize)
        .checked_add(1)?
        .checked_mul(4)?;
    let index = body[body.len().checked_sub(index_length)?..].strip_prefix(&[0])?;
    // A count of blocks, then the packed and the unpacked size of each, all in groups of seven bits.
    let mut numbers = index
        .split_inclusive(|byte| byte & 0x80 == 0)
        .map(|groups| {
            groups
                .iter()
                .rev()
                .fold(0u64, |number, group| number << 7 | u64::from(group & 0x7f))
        });
    let blocks = usize::try_from(numbers.next()?).ok()?;
    Some(
        numbers
            .skip(1)
            .step_by(2)
            .take(blocks)
            .fold(0, u64::saturating_add),
    )
}

fn damaged(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::OutOfMemory => error,
        _ => io::Error::other(format!("its compressed data is damaged ({error})")),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn the_limit_holds_to_the_byte_with_or_without_a_trailer() {
        let xz = include_bytes!("../../tests/data/colors.cnf.xz");
        let text = Compression::Xz.unpack(xz, 1000).unwrap();
        let size = text.len() as u64;
        assert_eq!(xz_indexed_size(xz), Some(size));

        let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        bzip2.write_all(&text).unwrap();
        for packed in [xz.to_vec(), bzip2.finish().unwrap()] {
            let unpack = |limit| {
                Compression::of(&packed)
                    .unwrap()
                    .unpack(&packed, limit)
                    .map_err(|error| error.kind())
            };
            assert_eq!(unpack(size).as_ref(), Ok(&text));
            assert_eq!(unpack(size - 1), Err(io::ErrorKind::FileTooLarge));
        }
    }
}
