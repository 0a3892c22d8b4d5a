use carom_net::random_seed;
use std::io::{self, BufRead, Read};
use std::path::PathBuf;
use std::time::Instant;

use carom_console::{Console, Host, Project, Reply};
use carom_core::cart::worker::{Fault, Source};

use super::{Watchdog, complain, pass_on_printing};
use crate::output::print_line;

const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The cart's folder or zip
    project: PathBuf,
    /// Seeds math.random [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let watchdog = Watchdog::new(|fault| {
        print_line(Reply::Failed(fault.clone())).unwrap_or_default();
        complain(fault);
    });
    let mut reply = Reply::Ready;
    match start(args, &watchdog) {
        Ok(host) => {
            let (started, mut input) = (Instant::now(), io::stdin().lock());
            while !matches!(reply, Reply::Failed(_) | Reply::Exit) {
                print_line(&reply)?;
                reply = match read_line(&mut input)? {
                    Ok(line) => watchdog.watch(|| host.answer(&line, started.elapsed())),
                    Err(reply) => reply,
                };
                pass_on_printing(&mut host.console);
            }
        }
        Err(fault) => reply = Reply::Failed(fault),
    }
    print_line(&reply)?;
    if let Reply::Failed(fault) = reply { Err(fault.into()) } else { Ok(()) }
}

/// The host is never dropped, which would run the cart's finalisers after the last reply.
fn start(args: &Args, watchdog: &Watchdog) -> Result<&'static mut Host, Fault> {
    let project = Project::open(Source::Path(args.project.clone()))?;
    let console = Console::new(project, args.seed.unwrap_or_else(random_seed), None)?;
    let host = Box::leak(Box::new(Host::new(console)));
    let started = watchdog.watch(|| host.console.start());
    pass_on_printing(&mut host.console);
    started.map(|()| host)
}

/// The next line, or what to reply for want of one.
fn read_line(input: &mut impl BufRead) -> io::Result<Result<Vec<u8>, Reply>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Err(Reply::Refused("invalid command: the line is longer than 1 MiB".to_owned())));
    }
    Ok(if length == 0 { Err(Reply::Exit) } else { Ok(line) })
}
