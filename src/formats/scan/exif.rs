//! Blanking EXIF's GPS directory. Nothing else moves, since makers' notes hold offsets of their own.

const ENTRY: usize = 12;
const GPS_POINTER: usize = 0x8825;
/// Latitude and longitude, the area's name, and the latitude and longitude of the subject.
const POSITION_TAGS: [usize; 5] = [0x02, 0x04, 0x1c, 0x14, 0x16];
/// The standard has 32 GPS tags.
const MOST_GPS_TAGS: usize = 64;

struct Tiff<'a>(&'a mut [u8]);

/// Says whether there was a position. Many cameras write a GPS directory that holds none.
pub(super) fn blank_gps(tiff: &mut [u8]) -> bool {
    Tiff(tiff).blank_gps().is_some()
}

impl Tiff<'_> {
    fn blank_gps(&mut self) -> Option<()> {
        let main = self.number(4, 4)?;
        let entries = self.entries(main)?;
        let pointer = *entries.iter().find(|at| self.number(**at, 2) == Some(GPS_POINTER))?;
        let directory = self.number(pointer + 8, 4)?;
        let mut tags = self.entries(directory)?;
        tags.truncate(MOST_GPS_TAGS);
        tags.iter()
            .find(|at| self.number(**at, 2).is_some_and(|it| POSITION_TAGS.contains(&it)))?;

        let values: Vec<_> = tags.iter().filter_map(|at| self.value(*at)).collect();
        for (start, length) in values.into_iter().chain([(directory, 2 + tags.len() * ENTRY)]) {
            let end = self.0.len().min(start.saturating_add(length));
            self.0[start.min(end)..end].fill(0);
        }
        // The entries after the pointer, and the link to the next directory, close up over it.
        let end = self.0.len().min(main + 2 + entries.len() * ENTRY + 4);
        self.0.copy_within(pointer + ENTRY..end, pointer);
        self.0[end - ENTRY..end].fill(0);
        let count = entries.len() as u16 - 1;
        let count = if self.is_big_endian() { count.to_be_bytes() } else { count.to_le_bytes() };
        self.0[main..main + 2].copy_from_slice(&count);
        Some(())
    }

    fn is_big_endian(&self) -> bool {
        self.0.starts_with(b"MM")
    }

    fn number(&self, at: usize, length: usize) -> Option<usize> {
        let bytes = self.0.get(at..)?.get(..length)?.iter();
        let append = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
        Some(if self.is_big_endian() { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    /// Where each of a directory's entries begins.
    fn entries(&self, directory: usize) -> Option<Vec<usize>> {
        let starts = (0..self.number(directory, 2)?).map(|index| directory + 2 + index * ENTRY);
        Some(starts.take_while(|start| start + ENTRY <= self.0.len()).collect())
    }

    /// The start and length of a value that is too long to stand in its entry.
    fn value(&self, entry: usize) -> Option<(usize, usize)> {
        const TYPE_SIZES: [usize; 13] = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8];
        let size = TYPE_SIZES.get(self.number(entry + 2, 2)?).unwrap_or(&1);
        let length = self.number(entry + 4, 4)?.saturating_mul(*size);
        (length > 4).then_some((self.number(entry + 8, 4)?, length))
    }
}
