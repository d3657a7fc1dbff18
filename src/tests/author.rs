//! `new`, `straight`, `curve`, `repeat` and `join`.
