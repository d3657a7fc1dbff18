//! Pipes to and from a program that never block indefinitely.
//!
//! The threaded version is portable, but it doubles the wake-ups that dominate the cost of a
//! lock-step tick. Unix uses `poll` instead.

#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

#[cfg(unix)]
pub(super) use polled::{Input, Output};
#[cfg(not(unix))]
pub(super) use threaded::{Input, Output};

const CHUNK_BYTES: usize = 8192;

#[cfg(test)]
mod tests {
    macro_rules! behaves_as_a_pipe {
        ($kind:ident) => {
            mod $kind {
                use std::{
                    io::{self, ErrorKind, Write},
                    iter::repeat_with,
                    time::Duration,
                };

                use super::super::$kind::{Input, Output};

                #[test]
                fn an_unread_input_fills_up_and_loses_nothing() {
                    let (reader, writer) = io::pipe().unwrap();
                    let mut input = Input::new(writer).unwrap();
                    let writes = repeat_with(|| input.write(&[b'x'; 1000]).unwrap());
                    let taken: usize = writes.take_while(|&length| length > 0).sum();
                    drop(input);
                    assert_eq!(io::read_to_string(reader).unwrap(), "x".repeat(taken));
                }

                #[test]
                fn a_closed_input_is_an_error() {
                    let mut input = Input::new(io::pipe().unwrap().1).unwrap();
                    let error = repeat_with(|| input.write(b"x")).find_map(Result::err).unwrap();
                    assert_eq!(error.kind(), ErrorKind::BrokenPipe);
                }

                #[test]
                fn an_output_times_out_and_then_ends_after_its_last_byte() {
                    let (reader, mut writer) = io::pipe().unwrap();
                    let (mut output, mut bytes) = (Output::new(reader).unwrap(), Vec::new());
                    assert!(output.read(&mut bytes, Duration::from_millis(1)) && bytes.is_empty());
                    writer.write_all(b"Done\n").unwrap();
                    drop(writer);
                    while output.read(&mut bytes, Duration::from_secs(1)) {}
                    assert_eq!(bytes, b"Done\n");
                }
            }
        };
    }

    #[cfg(unix)]
    behaves_as_a_pipe!(polled);
    behaves_as_a_pipe!(threaded);
}
