use carom_console::{Console, Project};
use carom_core::LevelReport;
use carom_core::cart::FRAMES_PER_SECOND;
use carom_core::cart::worker::Source;
use serde_json::json;

use super::Guarded;

/// Loads the cart, and plays it for a second with no button pressed.
pub(crate) fn report(source: Source) -> anyhow::Result<LevelReport> {
    let cart = Guarded::start(Project::open(source)?, 0)?;
    (0..FRAMES_PER_SECOND).try_for_each(|_| cart.run(Console::frame))?;

    let project = cart.console.project();
    let mut facts = vec![
        ("title", json!(project.stage.title)),
        ("players", json!(project.stage.players)),
        ("tilesheets", json!(project.sheets.sheets.len())),
        ("sprites", json!(project.sprites.all.len())),
        ("sounds", json!(project.stage.sounds.len())),
    ];
    if let Some(map) = &project.map {
        facts.extend([
            ("width", json!(map.size[0])),
            ("height", json!(map.size[1])),
            ("nodes", json!(map.nodes.len())),
        ]);
    }
    let facts = facts.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    Ok(LevelReport { warnings: warnings(&cart.console), facts })
}

/// A script that has not run yet may be spawned later, or may be left over and never run.
fn warnings(console: &Console) -> Vec<String> {
    match console.project().files.visible(None) {
        Ok(files) => {
            let scripts = files.keys().filter(|path| path.ends_with(".b8") || path.ends_with(".lua"));
            scripts.filter_map(|path| Some(console.check_syntax(path).err()?.message)).collect()
        }
        Err(cause) => vec![format!("it cannot be exported: {cause}")],
    }
}
