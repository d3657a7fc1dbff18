//! Comments that say something of the whole route: whose work it is, and where on Earth it lies.

use super::RouteFiles;
use crate::base::printable;

pub(crate) const CREDIT: &str = "credit";
/// The latitude, longitude and compass bearing at 0 m, in degrees.
pub(crate) const ORIGIN: &str = "origin";
/// So that a file of nothing but credits cannot swamp a page.
const MOST_CREDITS: usize = 20;

/// The text of such a comment, without its `//`.
pub(crate) fn comment(keyword: &str, text: &str) -> String {
    format!("{keyword}: {}", printable(text))
}

impl RouteFiles {
    /// What follows the keyword and its colon, in each comment that begins with them.
    pub fn comments_of(&self, keyword: &'static str) -> impl Iterator<Item = String> {
        self.parsed.comments.iter().filter_map(move |comment| {
            let bytes = self.source.bytes()[comment.span.range()].trim_ascii_start();
            bytes.get(..keyword.len()).filter(|it| it.eq_ignore_ascii_case(keyword.as_bytes()))?;
            let text = self.source.text(comment.span);
            let (_, words) =
                text.split_once(':').filter(|it| it.0.trim().len() == keyword.len())?;
            Some(printable(words.trim())).filter(|words| !words.is_empty())
        })
    }

    /// Each different credit. A joined route has those of its modules.
    pub fn credits(&self) -> Vec<String> {
        let mut all = Vec::new();
        for credit in self.comments_of(CREDIT) {
            if all.len() < MOST_CREDITS && !all.contains(&credit) {
                all.push(credit);
            }
        }
        all
    }

    pub fn credit(&self) -> Option<String> {
        Some(self.credits().join("; ")).filter(|it| !it.is_empty())
    }
}
