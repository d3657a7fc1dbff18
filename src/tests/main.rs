//! The `mechanik` command, run as users run it.

mod allocation;
mod author;
mod bad_input;
mod convert;
mod finding_files;
mod fix;
mod gltf;
mod guards;
mod layering;
mod modules;
mod old_files;
mod other_writers;
mod outside;
mod parse;
mod pictures;
mod plans;
mod project;
mod render;
mod replay;
mod samples;
mod saved_forms;
mod support;
mod textures;
mod validate;
mod view;
