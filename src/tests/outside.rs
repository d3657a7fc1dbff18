//! Driver programs and the dispatcher link.
