fn main() -> std::process::ExitCode {
    eu4_maplint::run_command_line()
}
