//! `cargo bench --features bench [-- GROUP...]`. docs/performance.md has the method and the figures.
//!
//! Every figure is a ratio between things timed in turn in one run, so that a busy machine slows
//! both sides alike.

mod editor;
mod files;
mod frames;
mod imports;
mod llvmpipe;
mod measure;
mod page;
mod pictures;
mod plans;
mod routes;
mod runs;

fn main() {
    let groups: &[(&str, fn())] = &[
        ("validate", files::validate),
        ("convert", files::convert),
        ("openbve", files::openbve),
        ("compare", files::compare_routes),
        ("modules", files::modules),
        ("build", plans::build),
        ("import", imports::import),
        ("render", frames::against_llvmpipe),
        ("frames", pictures::frames),
        ("photo", pictures::photo),
        ("video", frames::video),
        ("replay", runs::replay),
        ("brakes", runs::brakes),
        ("lock-step", runs::lock_step),
        ("page", page::page),
        ("lsp", editor::lsp),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    for &(name, group) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            group();
        }
    }
}
