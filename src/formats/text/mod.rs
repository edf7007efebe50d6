//! The formats that are rows of text. Each turns its lines into cells by a legend, `sheet` gathers
//! those, and `margins` cuts a grid out of them.

pub(super) mod ascii;
pub(super) mod fence;
pub(super) mod fields;
pub(super) mod lists;
mod margins;
pub(super) mod matrix;
mod movingai;
mod sheet;

use super::{
    BlankLines, Format, ReadError, ReadOptions,
    case::{Next, Source},
    notes::Notes,
    scanner::{Scanner, quoted},
};

/// Passes over any title above a maze of a known format, and returns that format.
type SkipTitle =
    fn(&mut Scanner, Option<Format>, &ReadOptions, &mut Notes) -> Result<Format, ReadError>;

pub(super) struct TextReader<'a> {
    skip_title: SkipTitle,
    scanner: Scanner<'a>,
    format: Format,
    lists: Option<lists::Lists>,
    has_read: bool,
}

impl<'a> TextReader<'a> {
    pub(super) fn new(scanner: Scanner<'a>, format: Format, skip_title: SkipTitle) -> Self {
        Self { skip_title, scanner, format, lists: None, has_read: false }
    }
}

impl Source for TextReader<'_> {
    fn next(&mut self, options: &ReadOptions, notes: &mut Notes) -> Next {
        let Self { scanner, format, .. } = self;
        if let Some(lists) = &mut self.lists {
            return lists.read(scanner, options, notes);
        }
        let Some((line, text)) = scanner.peek_filled_line(0)? else { return Ok(None) };
        if std::mem::replace(&mut self.has_read, true) {
            if options.blank_lines != Some(BlankLines::Split) {
                let cause = format!(
                    "expected no more rows than the header gives, found {}; --blank-lines split reads several mazes",
                    quoted(&text)
                );
                return Err(ReadError::at(line, cause));
            }
            (self.skip_title)(scanner, Some(*format), options, notes)?;
        }
        match format {
            Format::Matrix if lists::start(&text).is_some() => {
                self.lists.insert(lists::Lists::default()).read(scanner, options, notes)
            }
            Format::Matrix => matrix::read(scanner, options, notes),
            Format::Fence => fence::read(scanner, options, notes),
            Format::MovingAi => movingai::read(scanner, options, notes),
            Format::Ascii => ascii::read(scanner, options, notes),
            Format::Corners | Format::Endpoints | Format::Image | Format::Npy | Format::Npz => {
                unreachable!("{format} has a reader of its own")
            }
        }
    }
}
