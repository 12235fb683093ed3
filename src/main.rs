fn main() -> std::process::ExitCode {
    tetra::cli::main()
}
