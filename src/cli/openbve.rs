//! `mechanik convert --format openbve`

use std::path::Path;

use super::{
    console::{self, voice},
    input::load_train,
};
use crate::{
    api::Export,
    base::{Error, Result, msg},
    host::{
        Inputs,
        generated::Generated,
        output::PendingFile,
        save::{Destination, Job, Save},
    },
};

pub(super) fn write(
    export: &Export,
    train: &Path,
    output: &Path,
    inputs: &Inputs,
    force: bool,
) -> Result<()> {
    let train = load_train(train)?;
    let spinner = console::spinner(msg!("busy-converting"));
    let mut package = export.openbve(&train, voice())?;
    let losses = std::mem::take(&mut package.losses);
    if output.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) && !output.is_dir() {
        inputs.protect(output)?;
        // Only a folder that was asked for is made; a mistyped one is an error.
        PendingFile::create(output)?;
        let name = output.file_name().unwrap_or_default().to_string_lossy();
        let zip = package.into_zip(&name).map_err(|cause| Error::writing(&*name, cause))?;
        Save { job: Job::Convert, destination: Destination::File(output), inputs, force }
            .write(&[zip])?;
    } else {
        let (mut folder, own) = (Generated::open(output, force)?, format!("/{}/", package.name));
        package.into_files().iter().try_for_each(|file| folder.add(file.name(), file.bytes()))?;
        folder.finish(|name| name.contains(&own))?;
    }
    drop(spinner);
    losses.iter().for_each(console::note);
    console::wrote(output);
    Ok(())
}
