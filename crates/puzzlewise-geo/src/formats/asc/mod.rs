//! The ASCII rasters of ESRI and GRASS: a header of keys and values, then the cells from the top.

mod place;
mod write;

use puzzlewise_catalog::input::{
    GridBuilder, Lines, MAX_CELLS, Raster, Sink, is_missing, parse_cost, plain,
};
use puzzlewise_text::{Diagnostic, Numeral, Token, counted, plain_digits};

use crate::host::{Host, Work};
use crate::raster::Walls;
use crate::raster::no_data::NoData;

pub use place::georeference;
pub use write::write;

struct Variant {
    name: &'static str,
    /// Those of the rows, the columns and the no-data value come first.
    keys: &'static [&'static str],
}

const ESRI: Variant = Variant {
    name: "ESRI ASCII",
    keys: &[
        "nrows",
        "ncols",
        "nodata_value",
        "xllcorner",
        "yllcorner",
        "xllcenter",
        "yllcenter",
        "cellsize",
        "dx",
        "dy",
    ],
};

const GRASS: Variant = Variant {
    name: "GRASS ASCII",
    keys: &[
        "rows:",
        "cols:",
        "null:",
        "north:",
        "south:",
        "east:",
        "west:",
        "type:",
        "multiplier:",
        "proj:",
        "zone:",
    ],
};

type Header<'a> = Vec<(&'static str, Token<'a>)>;

impl Variant {
    /// The key that `line` starts with, and its one value.
    fn entry<'a>(&self, line: Token<'a>) -> Option<(&'static str, Token<'a>)> {
        let text = line.text.trim();
        self.keys.iter().find_map(|&key| {
            let (start, value) = text.split_at_checked(key.len())?;
            let is_key = start.eq_ignore_ascii_case(key)
                && (key.ends_with(':') || value.starts_with(char::is_whitespace));
            (is_key && value.split_whitespace().count() == 1)
                .then(|| (key, line.part(value.trim())))
        })
    }

    /// The header of `text`, and the lines below it.
    fn split<'a>(&self, text: &'a str) -> (Header<'a>, Lines<'a>) {
        let mut lines = Lines::new(text);
        let entries =
            std::iter::from_fn(|| self.entry(lines.next_if(|&line| self.entry(line).is_some())?));
        // One more than there are keys is enough to show that a key is repeated.
        (entries.take(self.keys.len() + 1).collect(), lines)
    }
}

/// The variant of `text`, its header, and the lines below that.
fn recognise(text: &str) -> Option<(&'static Variant, Header<'_>, Lines<'_>)> {
    let (header, lines) = ESRI.split(text);
    if !header.is_empty() {
        return Some((&ESRI, header, lines));
    }
    // With only `rows:` and `cols:`, it is a typed grid with labelled sizes.
    let (header, lines) = GRASS.split(text);
    let has = |keys: [&str; 2]| header.iter().any(|(key, _)| keys.contains(key));
    (has(["north:", "south:"]) && has(["rows:", "cols:"])).then_some((&GRASS, header, lines))
}

fn find<'a>(header: &Header<'a>, name: &str) -> Option<Token<'a>> {
    header.iter().find(|(key, _)| *key == name).map(|(_, value)| *value)
}

pub fn has_header(text: &str) -> bool {
    recognise(text).is_some()
}

/// `walls` add to the one that `builder` may have.
pub fn read(
    text: &str,
    builder: GridBuilder,
    walls: &Walls,
    host: &dyn Host,
) -> Result<Raster, Diagnostic> {
    let (variant, header, lines) = recognise(text).ok_or(Diagnostic::new("expected a header"))?;
    for (index, (key, value)) in header.iter().enumerate() {
        if header[..index].iter().any(|(earlier, _)| earlier == key) {
            return Err(value.error(format!("the header gives `{key}` twice")));
        }
    }
    let entry = |name| find(&header, name);
    let side = |name| {
        let value = entry(name).ok_or_else(|| {
            Diagnostic::at(0..0, format!("this {} header has no `{name}`", variant.name))
        })?;
        let side = value.integer::<u64>().ok().and_then(|side| usize::try_from(side).ok());
        Ok((
            side.filter(|&side| side > 0).ok_or_else(|| value.expected("a size of at least 1"))?,
            value,
        ))
    };
    let ((rows, place), (columns, _)) = (side(variant.keys[0])?, side(variant.keys[1])?);
    let mismatch = |cause: String| {
        place.error(format!("the header declares {rows} rows of {columns} cells, but {cause}"))
    };
    let declared = rows.saturating_mul(columns);
    if declared > MAX_CELLS {
        return Err(mismatch("a grid may have at most 10^9".into()));
    }
    if declared > text.len() / 2 {
        return Err(mismatch("the file is too short to hold them".into()));
    }
    let number = |value: Token<'_>| Numeral::parse(value.text).ok_or(value.expected("a number"));
    let multiplier = entry("multiplier:").map(number).transpose()?;
    let kind = entry("type:").map(|kind| (kind, kind.text.to_lowercase()));
    let is_integer = match kind.as_ref().map(|(place, name)| (place, name.as_str())) {
        None => None,
        Some((_, "int" | "cell")) => Some(true),
        Some((_, "float" | "double" | "fcell" | "dcell")) => Some(false),
        Some((place, _)) => return Err(place.expected("`int`, `float` or `double`")),
    };
    // GDAL writes a point in at least one cell of a grid of floats.
    let cell_text = lines.peek().map_or("", |line| &text[line.start..]);
    let has_floats =
        || is_integer.map_or_else(|| cell_text.contains('.'), |is_integer| !is_integer);
    let mut cells = CellSink {
        builder: builder.with_size(rows, columns),
        no_data: NoData::new(entry(variant.keys[2]).map_or("*", |value| value.text), has_floats),
        walls,
        multiplier: multiplier.filter(|&factor| factor != Numeral::Whole(1)),
        must_be_whole: is_integer == Some(true),
    };
    // Rows may be wrapped anywhere. But lines all as long as a column mean that the sides are swapped.
    let (mut count, mut is_transposed) = (0, rows != columns && rows > 1 && columns > 1);
    let progress = host.progress("Parsing", Work::Bytes(text.len() as u64));
    for line in lines {
        let length = cells.read_line(line)?;
        is_transposed &= length == rows;
        count += length;
        progress(line.span().end as u64);
    }
    if count != declared {
        return Err(mismatch(format!("the file holds {}", counted(count, "cell"))));
    }
    if is_transposed {
        return Err(mismatch(format!("the file has {columns} lines of {rows}")));
    }
    cells.builder.finish()
}

/// Applies the header to each cell.
struct CellSink<'h> {
    builder: GridBuilder,
    no_data: NoData<'h>,
    walls: &'h Walls,
    multiplier: Option<Numeral>,
    must_be_whole: bool,
}

impl CellSink<'_> {
    /// Only spaces separate the cells: a comma is a decimal mark.
    fn read_line(&mut self, line: Token<'_>) -> Result<usize, Diagnostic> {
        if !line.text.contains(',') {
            return plain::scan(line, self);
        }
        let mut cells = line.text.split_whitespace();
        cells.try_fold(0, |count, cell| self.value(line.part(cell)).map(|()| count + 1))
    }
}

impl<'a> Sink<'a> for CellSink<'_> {
    #[inline(always)]
    fn value(&mut self, token: Token<'a>) -> Result<(), Diagnostic> {
        if let Some(whole) = plain_digits(token.text).filter(|_| self.multiplier.is_none()) {
            return match self.no_data.integers().contains(&whole) {
                true => self.builder.no_data(token),
                false => self.builder.cell(token, Some(Numeral::Whole(whole.into()))),
            };
        }
        let number = parse_cost(token.text);
        let is_no_data = match number {
            Some(number) => self.no_data.matches(number),
            None => is_missing(token.text) || token.text.eq_ignore_ascii_case(self.no_data.text),
        };
        if is_no_data {
            return self.builder.no_data(token);
        }
        let number = number.map(|number| self.multiplier.map_or(number, |by| product(number, by)));
        // The builder would refuse a wall value that is negative.
        if number.is_some_and(|it| {
            self.walls.values.contains(&it) || self.walls.is_in_a_range(it.to_f64())
        }) {
            return self.builder.no_data(token);
        }
        if self.must_be_whole && matches!(number, Some(Numeral::Fraction(_))) {
            return Err((token.error("this cell has a fraction, but the header says `type: int`"))
                .help("change the type to `double`"));
        }
        self.builder.cell(token, number)
    }

    fn whole_line(&mut self, line: &str) -> Option<usize> {
        self.multiplier.is_none().then(|| self.builder.integers(line, self.no_data.integers()))?
    }
}

/// Exact for two integers.
fn product(a: Numeral, b: Numeral) -> Numeral {
    let rounded = a.to_f64() * b.to_f64();
    match (a, b) {
        (Numeral::Whole(a), Numeral::Whole(b)) => {
            a.checked_mul(b).map_or(Numeral::Huge(rounded), Numeral::Whole)
        }
        _ if rounded == f64::from(rounded as u32) => Numeral::Whole(rounded as i128),
        _ => Numeral::Fraction(rounded),
    }
}
