//! The `mechanik` command.

fn main() -> std::process::ExitCode {
    mechanik::run_command_line()
}
