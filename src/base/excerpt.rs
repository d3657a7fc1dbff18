//! One line of a user's file, cut out and made safe for miette to print.
//!
//! miette wants UTF-8 and scans its source from the top for each report. Routes are large, in any
//! code page, and may hold terminal escapes, so it is given only this.

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceSpan, SpanContents};

use super::{Message, SourceFile, Span, printable};

/// How much of a very long line is kept before, inside and after the marked part.
const CONTEXT_BYTES: usize = 160;

#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    file: String,
    pub line: u32,
    /// Counted in characters from 1.
    pub column: u32,
    text: String,
    marked: SourceSpan,
    label: Option<String>,
    /// Says so if its letters depend on a guess at the code page.
    pub guess: Option<Message>,
}

impl Excerpt {
    pub fn new(source: &SourceFile, span: Span, label: Option<String>) -> Self {
        let line = source.line_of(span.start());
        let whole = source.line_span(line);
        let start = span.start().min(whole.end());
        let end = span.end().clamp(start, whole.end()).min(start + CONTEXT_BYTES);
        let show = |from, to| printable(&source.text(Span::new(from, to)));
        let from = whole.start().max(start.saturating_sub(CONTEXT_BYTES));
        let (before, inside) = (show(from, start), show(start, end));
        let after = show(end, whole.end().min(end + CONTEXT_BYTES));
        let text = format!("{before}{inside}{after}\n");
        Self {
            guess: source.guess_notice_for(text.as_bytes()),
            file: printable(source.name()),
            line,
            column: source.line_and_column(start).1,
            marked: (before.len(), inside.len()).into(),
            text,
            label: label.as_deref().map(printable),
        }
    }

    pub fn labels(&self) -> Box<dyn Iterator<Item = LabeledSpan> + '_> {
        Box::new(std::iter::once(LabeledSpan::new_with_span(self.label.clone(), self.marked)))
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
            self.file.clone(),
            self.text.as_bytes(),
            (0, self.text.len()).into(),
            self.line as usize - 1,
            self.column as usize - 1,
            1,
        )))
    }
}
