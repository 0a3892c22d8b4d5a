use anyhow::ensure;
use carom_server::scores::{Listed, Store};

use super::serve::DataArg;
use crate::output::{print_json, print_line};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    data: DataArg,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print every entry, by board and rank
    List {
        /// Only this game's
        game: Option<String>,
        /// One JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Remove entries and their replays; the server may be running
    Remove {
        /// As `list` gives them
        #[arg(required = true)]
        id: Vec<i64>,
    },
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let mut store = Store::open(&args.data.folder())?;
    let mut entries = store.list()?;
    match &args.action {
        Action::List { game, json } => {
            entries.retain(|entry| game.as_ref().is_none_or(|game| game.eq_ignore_ascii_case(&entry.game)));
            if *json { entries.iter().try_for_each(print_json) } else { print_table(&entries) }
        }
        Action::Remove { id: ids } => {
            for id in ids {
                ensure!(
                    entries.iter().any(|entry| entry.id == *id),
                    "there is no entry {id}; nothing was removed"
                );
            }
            for entry in entries.iter().filter(|entry| ids.contains(&entry.id)) {
                store.remove(entry.id)?;
                print_line(format_args!("removed {}: {} by {}", entry.id, entry.score, entry.nickname))?;
            }
            Ok(())
        }
    }
}

fn print_table(entries: &[Listed]) -> anyhow::Result<()> {
    print_line(
        "    ID  GAME        MODE        RULES  BOARD       RANK     SCORE  ACHIEVED              NICKNAME",
    )?;
    for Listed { id, game, mode, rules, board, rank, score, achieved, nickname, .. } in entries {
        print_line(format_args!(
            "{id:>6}  {game:<10}  {mode:<10}  {rules:>5}  {board:<10}  {rank:>4}  {score:>8}  {achieved}  {nickname}"
        ))?;
    }
    Ok(())
}
