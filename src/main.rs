use std::process::ExitCode;

/// With the system's allocator, a record's page spends a quarter of its time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ludarium::cli::run()
}
