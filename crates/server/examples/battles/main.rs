//! What five-player Watermelon battles cost a server, on loopback and in real time.
//!
//! The server runs in a child process, so that its CPU time and memory are its own. The players
//! replay whole recorded games, and the results must be the recorded ones.

mod players;
mod recording;

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use carom_net::ServerAddress;
use carom_server::{Config, Limits, Rate, Server};
use clap::Parser;
use cpu_time::ProcessTime;
use recording::{Battle, SEATS};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Rooms take turns through this many different battles.
const BATTLES: u64 = 12;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// One JSON line a case
    #[arg(long)]
    json: bool,
    #[arg(long, default_value_t = 4000)]
    players: usize,
    /// A battle that lasts longer is ranked as it stands
    #[arg(long, default_value_t = 420)]
    seconds: u32,
    /// Print only these cases
    #[arg(value_parser = ["battle-cpu", "battle-bytes"])]
    cases: Vec<String>,
    /// Be the server, until standard input closes
    #[arg(long, hide = true)]
    serve: bool,
}

#[derive(Serialize, Deserialize)]
struct Usage {
    cpu_seconds: f64,
    /// Only Linux says.
    peak_memory_mib: Option<f64>,
}

fn serve(args: &Args) -> Outcome<()> {
    let data = tempfile::tempdir()?;
    // Every player has the same address here.
    let limits = Limits {
        connections_per_address: args.players,
        new_rooms_per_address: Rate { burst: args.players as f64, per_second: 1.0 },
        ..Limits::default()
    };
    let mut catalog = carom_net::Catalog::arcade();
    catalog.round_ticks = args.seconds * carom_core::TICKS_PER_SECOND;
    let server = Server::start(Config { limits, catalog: catalog.into(), ..Config::new(data.path()) })?;
    let started = ProcessTime::now();
    println!("{}", server.local_address());
    std::io::stdin().read_line(&mut String::new())?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak_kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    println!(
        "{}",
        json!(Usage {
            cpu_seconds: started.elapsed().as_secs_f64(),
            peak_memory_mib: peak_kib.map(|kib| kib / 1024.0)
        })
    );
    Ok(())
}

fn main() -> Outcome<()> {
    let args = Args::parse();
    if args.serve {
        return serve(&args);
    }
    rlimit::increase_nofile_limit(2 * args.players as u64)?;
    let battles: Vec<_> = (0..BATTLES).map(|seed| Battle::record(seed, args.seconds)).collect();
    let rooms: Vec<_> = battles.iter().cycle().take(args.players.div_ceil(SEATS)).collect();
    let longest = rooms.iter().map(|battle| battle.seconds()).fold(0.0, f64::max);
    eprintln!("{} players will take {longest:.0} s to play their battles", rooms.len() * SEATS);

    let mut command = Command::new(std::env::current_exe()?);
    command.args([
        "--serve",
        &format!("--players={}", rooms.len() * SEATS),
        &format!("--seconds={}", args.seconds),
    ]);
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(server.stdout.take().ok_or("no pipe")?).lines();
    let address: ServerAddress = lines.next().ok_or("the server did not start")??.parse()?;
    let tally = players::play(&address, &rooms);
    drop(server.stdin.take());
    let usage: Usage = serde_json::from_str(&lines.next().ok_or("the server died")??)?;
    server.wait()?;
    report(&args, &rooms, &tally?, &usage);
    Ok(())
}

fn report(args: &Args, rooms: &[&Battle], tally: &players::Tally, usage: &Usage) {
    let total = |figure: fn(&Battle) -> f64| rooms.iter().map(|battle| figure(battle)).sum::<f64>();
    let round = |figure: f64| (figure * 10.0).round() / 10.0;
    // Those who are out still cost the server something, and count for nothing here.
    let player_seconds = total(|battle| battle.player_seconds);
    let cpu = json!({
        "case": "battle-cpu",
        "unit": "us/player-second",
        "carom": round(1e6 * usage.cpu_seconds / player_seconds),
        "peers": {},
        "players_held": tally.players_held,
        "player_seconds": player_seconds.round(),
        "mean_fruit": round(total(|battle| battle.fruit_seconds) / player_seconds),
        "p99_relay_ms": round(1e3 * tally.relay_delay(0.99)),
        "peak_memory_mib": usage.peak_memory_mib.map(round),
    });
    // Only while all five are playing, which is when most is sent.
    let full_seconds = total(|battle| battle.full_seconds);
    let bytes = json!({
        "case": "battle-bytes",
        "unit": "bytes/s",
        "carom": round(tally.bytes_down as f64 / (SEATS as f64 * full_seconds)),
        "peers": {"text-protocol": (total(|battle| battle.text_bytes_down) / full_seconds).round()},
    });
    let is_wanted =
        |case: &Value| args.cases.is_empty() || args.cases.iter().any(|name| case["case"] == **name);
    for case in [cpu, bytes].into_iter().filter(is_wanted) {
        if args.json { println!("{case}") } else { println!("{case:#}") }
    }
}
