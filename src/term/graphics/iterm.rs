//! iTerm2's inline images: OSC 1337, whole or in parts.

use super::layout::{Extent, Layout, complete, fit};
use super::pin::{Beneath, Motion};
use crate::image::{Budget, Collector, Transfer, decode_file};
use crate::term::Terminal;
use crate::term::reply::reply;

/// How the strings begin that belong here.
pub const OSC_PREFIX: &str = "1337;";
/// The longest command with its arguments, among which is the file's name.
const MAX_HEAD_BYTES: usize = 16 << 10;
/// The largest file: twice a large camera's JPEG.
const MAX_FILE_BYTES: usize = 64 << 20;

/// How far the open string has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    /// The command, up to its `=`.
    #[default]
    Command,
    /// The arguments of `File`, up to the colon, or of `MultipartFile`.
    Arguments,
    Data,
    Ignored,
}

#[derive(Debug, Default)]
pub(super) struct Receiver {
    stage: Stage,
    /// The open string, up to its data.
    head: String,
    /// The file that is arriving, if it is one to show. It lasts from part to part.
    file: Option<(Arguments, Transfer<Collector>)>,
}

impl Receiver {
    pub fn push(&mut self, mut data: &str, budget: &mut Budget) {
        while let Stage::Command | Stage::Arguments = self.stage {
            let end = data.find(if self.stage == Stage::Command { '=' } else { ':' });
            let (part, rest) = data.split_at(end.map_or(data.len(), |end| end + 1));
            if self.head.len() + part.len() > MAX_HEAD_BYTES {
                self.stage = Stage::Ignored;
                return;
            }
            self.head.push_str(part);
            data = rest;
            self.stage = match self.head.split_once('=').filter(|_| end.is_some()) {
                None => return,
                Some(("File" | "MultipartFile", "")) => Stage::Arguments,
                Some(("FilePart", _)) => Stage::Data,
                Some(("File", arguments)) => {
                    self.file = begin(arguments.trim_end_matches(':'));
                    Stage::Data
                }
                Some(_) => Stage::Ignored,
            };
        }
        if let (Stage::Data, Some((_, transfer))) = (self.stage, &mut self.file) {
            transfer.push(data.as_bytes(), budget);
        }
    }
}

/// A file that is not inline is a download, and nothing here writes files.
fn begin(arguments: &str) -> Option<(Arguments, Transfer<Collector>)> {
    Some((Arguments::parse(arguments), Transfer::new(Ok(Collector::new(MAX_FILE_BYTES)))))
        .filter(|(arguments, _)| arguments.inline)
}

#[derive(Clone, Copy, Debug)]
enum Length {
    Cells(u16),
    Pixels(u16),
    Percent(u16),
}

impl Length {
    fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse().ok().filter(|number| *number > 0);
        match (text.strip_suffix("px"), text.strip_suffix('%')) {
            (Some(pixels), _) => number(pixels).map(Self::Pixels),
            (_, Some(percent)) => number(percent).map(Self::Percent),
            _ => number(text).map(Self::Cells),
        }
    }

    fn in_pixels(self, cell: usize, screen: usize) -> usize {
        match self {
            Self::Cells(cells) => usize::from(cells) * cell,
            Self::Pixels(pixels) => pixels.into(),
            Self::Percent(percent) => usize::from(percent) * screen / 100,
        }
    }
}

#[derive(Debug, Default)]
struct Arguments {
    inline: bool,
    width: Option<Length>,
    height: Option<Length>,
    stretch: bool,
    keep_cursor: bool,
}

impl Arguments {
    fn parse(text: &str) -> Self {
        let mut arguments = Self::default();
        for pair in text.split(';').filter_map(|pair| pair.split_once('=')) {
            match pair {
                ("inline", value) => arguments.inline = value == "1",
                ("width", value) => arguments.width = Length::parse(value),
                ("height", value) => arguments.height = Length::parse(value),
                ("preserveAspectRatio", value) => arguments.stretch = value == "0",
                ("doNotMoveCursor", value) => arguments.keep_cursor = value == "1",
                _ => {}
            }
        }
        arguments
    }
}

impl Terminal {
    pub(super) fn close_iterm(&mut self, cancelled: bool) {
        let receiver = &mut self.graphics.iterm;
        let (stage, head) = (std::mem::take(&mut receiver.stage), std::mem::take(&mut receiver.head));
        match (head.split_once('=').unwrap_or((&head, "")), stage) {
            _ if cancelled => receiver.file = None,
            (("MultipartFile", arguments), Stage::Arguments) => receiver.file = begin(arguments),
            (("File", _), Stage::Data) | (("FileEnd", _), _) => {
                if let Some((arguments, transfer)) = receiver.file.take() {
                    self.show_file(&arguments, transfer);
                }
            }
            (("ReportCellSize", _), Stage::Command) => {
                reply!(
                    self,
                    "\x1b]1337;ReportCellSize=",
                    self.cell_size.1,
                    ".0;",
                    self.cell_size.0,
                    ".0\x1b\\"
                );
            }
            _ => {}
        }
    }

    fn show_file(&mut self, arguments: &Arguments, transfer: Transfer<Collector>) {
        let budget = &mut self.graphics.budget;
        match transfer.finish(budget).and_then(|file| decode_file(&file.bytes, budget, self.clock)) {
            Ok(image) => {
                let whole = image.first().region();
                let extent = self.file_extent(arguments, (whole.width, whole.height));
                let motion = if arguments.keep_cursor { Motion::Stay } else { Motion::Past };
                self.show_inline(
                    image,
                    Layout::new(whole, (0, 0), extent, self.cell_size),
                    Beneath::Erased,
                    motion,
                );
            }
            Err(error) => self.notify_refusal(error),
        }
    }

    /// The size at which to show an image. One that is given no size shrinks to fit before the right edge.
    fn file_extent(&self, arguments: &Arguments, natural: Extent) -> Extent {
        let (size, cell) = (self.size(), self.cell_size);
        let width = arguments.width.map(|width| width.in_pixels(cell.0, size.columns * cell.0));
        let height = arguments.height.map(|height| height.in_pixels(cell.1, size.rows * cell.1));
        match (width, height) {
            (None, None) => fit(natural, ((size.columns - self.cursor.at.column) * cell.0, natural.1)),
            (Some(width), Some(height)) if !arguments.stretch => fit(natural, (width, height)),
            _ if arguments.stretch => (width.unwrap_or(natural.0), height.unwrap_or(natural.1)),
            _ => complete(natural, width, height),
        }
    }
}
