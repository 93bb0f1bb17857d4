//! The `quadrat` program.

fn main() -> std::process::ExitCode {
    quadrat::cli::main()
}
