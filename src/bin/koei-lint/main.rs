//! Checks the hex-edited records of Genghis Khan IV and Taikou Risshiden V. See docs/koei.md.

mod castles;
mod country_count;
mod dump;
mod finding;
mod render;
mod scenario;
mod scenario_checks;
mod source;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgGroup, Parser, Subcommand};

use country_count::DeclaredCount;
use finding::Severity;
use source::{CannotRun, Source};

/// Checks the hex-edited records of Genghis Khan IV and Taikou Risshiden V
#[derive(Parser)]
#[command(name = "koei-lint", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the decoded records as CSV; findings then go to standard error
    #[arg(long, global = true)]
    dump: bool,
    /// The lowest severity that gives exit code 1
    #[arg(long, global = true, value_name = "SEVERITY", default_value = "error")]
    fail_on: Severity,
}

#[derive(Subcommand)]
enum Command {
    /// Check a Genghis Khan IV scenario (Traditional Chinese edition)
    #[command(group(ArgGroup::new("count").required(true)))]
    Scenario {
        /// One of SCEDAT1.ck to SCEDAT4.ck
        file: PathBuf,
        /// The game's CKW95.exe, which holds each scenario's country count
        #[arg(long, group = "count")]
        exe: Option<PathBuf>,
        /// The country count, in decimal, in place of --exe
        #[arg(long, group = "count", value_name = "N")]
        countries: Option<u16>,
    },
    /// Check the castle table in a memory dump of Taikou Risshiden V
    Castles {
        /// Raw bytes saved from the running game
        #[arg(value_name = "DUMP")]
        file: PathBuf,
        /// The address of the dump's first byte, in hexadecimal [default: the table's, 0078BE1C]
        #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
        base: Option<u32>,
    },
}

fn parse_address(text: &str) -> Result<u32, &'static str> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    u32::from_str_radix(digits, 16).or(Err("expected a 32-bit hexadecimal address, like 00400000"))
}

fn main() -> ExitCode {
    run(&Cli::parse()).unwrap_or_else(|error| {
        // If standard error is gone too, the exit code is all that is left to say it with.
        let _ = writeln!(io::stderr(), "error: {}", text::printable(&error.to_string()));
        ExitCode::from(2)
    })
}

fn run(cli: &Cli) -> Result<ExitCode, CannotRun> {
    let mut findings = Vec::new();
    let (source, csv) = match &cli.command {
        Command::Scenario { file, exe, countries } => {
            let source = Source::read(file, 0..scenario::MAX_DOCUMENTED_LEN)?;
            let declared = match (exe, countries) {
                (Some(exe), _) => DeclaredCount::from_exe(exe, file)?,
                (None, Some(count)) => DeclaredCount::from_option(*count),
                (None, None) => unreachable!("clap requires --exe or --countries"),
            };
            let scenario = scenario_checks::check(&source, &declared, &mut findings);
            let csv = cli.dump.then(|| dump::scenario(scenario.as_ref()));
            (source, csv)
        }
        Command::Castles { file, base } => {
            let base = base.map_or(castles::TABLE_ADDRESS, |base| base as usize);
            let source = Source::read(file, castles::table_range(base).unwrap_or_default())?;
            let castles = castles::check(&source, base, &mut findings);
            (source, cli.dump.then(|| dump::castles(&castles)))
        }
    };
    let report = render::report(&source.name, &findings)?;
    if let Some(csv) = csv {
        print(io::stdout(), &csv?)?;
        print(anstream::stderr(), report.as_bytes())?;
    } else {
        print(anstream::stdout(), report.as_bytes())?;
    }
    let failed = findings.iter().any(|finding| finding.severity >= cli.fail_on);
    Ok(ExitCode::from(u8::from(failed)))
}

fn print(mut stream: impl Write, bytes: &[u8]) -> Result<(), CannotRun> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        // A reader such as `head` may stop early; the verdict still stands.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(CannotRun::Write(error)),
        _ => Ok(()),
    }
}
