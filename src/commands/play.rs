use carom_app::cart::{CartPlay, streaming};
use carom_app::games::find_cabinet;
use carom_app::screens::{GameMenu, LevelFile, Plan, Play};
use carom_app::session::Player;
use carom_app::storage::Progress;
use carom_console::Project;
use carom_core::cart::worker::Source;
use carom_core::{Game, Setup, Skill};
use carom_games::{GameJob, with_game};

use super::host_room::HostArgs;
use crate::setup_args::SetupArgs;
use crate::{arcade, cart, usage};

#[derive(clap::Args)]
#[command(after_help = super::game_list())]
pub(crate) struct Args {
    game: String,
    /// Put bots of this skill in the seats after yours [default: friends at this device, if the game allows]
    #[arg(long, value_name = "easy|normal|hard", conflicts_with = "host")]
    bot: Option<Skill>,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    hosting: HostArgs,
}

impl GameJob for &Args {
    type Output = anyhow::Result<Setup>;

    fn run<G: Game>(self) -> Self::Output {
        Ok(self.setup.start::<G>()?.0)
    }
}

fn play_cart(source: Source, args: &Args) -> anyhow::Result<()> {
    args.setup.suit_a_cart()?;
    let cartridge = cart::run::cartridge(source.clone())?;
    let stage = Project::open(source)?.stage;
    if args.hosting.host {
        return args.hosting.open(streaming(&stage), Some(cartridge));
    }
    arcade::open(|shell| CartPlay::open(cartridge, args.setup.seed, shell))
}

pub(crate) fn run(mut args: Args) -> anyhow::Result<()> {
    if let Some(source) = cart::named(&args.game) {
        return play_cart(source, &args);
    }
    args.setup.mode = args.setup.mode.or_else(|| args.hosting.default_mode(&args.game));
    let mut setup = with_game(&args.game, &args).map_err(usage)??;
    if args.hosting.host {
        return args.hosting.open_game(setup, args.setup.seed.is_some());
    }
    let cabinet = find_cabinet(&args.game).map_err(usage)?;
    let people = if args.bot.is_some() { 1 } else { cabinet.facade().local_players };
    let player =
        |seat| if seat < people { Player::Person } else { Player::Bot(args.bot.unwrap_or_default()) };
    let players = (0..setup.seats).map(player).collect();
    let level_file = setup.level.clone().map(|level| LevelFile { level, path: args.setup.level.clone() });
    arcade::open(|shell| {
        setup.progress = Progress::of(&setup).load(&mut shell.store);
        shell.open(GameMenu::new(cabinet, level_file.clone()));
        Play::start(Plan { cabinet, setup, players, level_file }, shell);
    })
}
