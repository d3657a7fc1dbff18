//! One line of a user's file, cut out and made safe for miette to print.
//!
//! miette wants UTF-8 and scans its source from the top for each report. Routes are large, in any
//! code page, and may hold terminal escapes, so it is given only this.

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceSpan, SpanContents};

use super::{Message, Span, printable};

#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub file: String,
    pub span: Span,
    pub line: u32,
    /// Counted in characters from 1.
    pub column: u32,
    /// The line and the column after the span.
    pub end: (u32, u32),
    pub text: String,
    pub(super) marked: SourceSpan,
    pub(super) label: Option<&'static str>,
    /// Says so if its letters depend on a guess at the code page.
    pub guess: Option<Message>,
}

impl Excerpt {
    pub fn labels(&self) -> Box<dyn Iterator<Item = LabeledSpan> + '_> {
        Box::new(std::iter::once(LabeledSpan::new_with_span(
            self.label.map(String::from),
            self.marked,
        )))
    }
}

impl miette::SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        Ok(Box::new(MietteSpanContents::new_named(
            printable(&self.file),
            self.text.as_bytes(),
            (0, self.text.len()).into(),
            self.line as usize - 1,
            self.column as usize - 1,
            1,
        )))
    }
}
