//! The engine as Gomocup managers and Yixin-Board start it.

fn main() -> std::process::ExitCode {
    eprintln!("error: the brain is not built yet");
    std::process::ExitCode::FAILURE
}
