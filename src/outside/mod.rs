//! Programs outside this one: drivers, and the dispatcher.
