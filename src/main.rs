//! The `menagerie` program.

fn main() -> std::process::ExitCode {
    menagerie::command_line()
}
