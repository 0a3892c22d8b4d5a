//! White icons, which widgets tint.

use crate::art;
use crate::draw::Art;

pub const LOGO: Art = art!("../../assets/logo.svg");

pub const ARROW: Art = art!("../../assets/icons/arrow.svg");
pub const BACK: Art = art!("../../assets/icons/back.svg");
pub const CLOSE: Art = art!("../../assets/icons/close.svg");
pub const FLAG: Art = art!("../../assets/icons/flag.svg");
pub const FORWARD: Art = art!("../../assets/icons/forward.svg");
pub const GAMEPAD: Art = art!("../../assets/icons/gamepad.svg");
pub const HELP: Art = art!("../../assets/icons/help.svg");
pub const HOME: Art = art!("../../assets/icons/home.svg");
pub const NEXT: Art = art!("../../assets/icons/next.svg");
pub const OPEN: Art = art!("../../assets/icons/open.svg");
pub const OPTIONS: Art = art!("../../assets/icons/options.svg");
pub const PAUSE: Art = art!("../../assets/icons/pause.svg");
pub const PLAY: Art = art!("../../assets/icons/play.svg");
pub const POINTER: Art = art!("../../assets/icons/pointer.svg");
#[cfg(not(target_arch = "wasm32"))]
pub const POWER: Art = art!("../../assets/icons/power.svg");
pub const RECORD: Art = art!("../../assets/icons/record.svg");
pub const REPLAY: Art = art!("../../assets/icons/replay.svg");
pub const RESTART: Art = art!("../../assets/icons/restart.svg");
pub const REWIND: Art = art!("../../assets/icons/rewind.svg");
pub const SAVE: Art = art!("../../assets/icons/save.svg");
pub const SETTINGS: Art = art!("../../assets/icons/settings.svg");
pub const STAR_OUTLINE: Art = art!("../../assets/icons/star-outline.svg");
pub const STAR: Art = art!("../../assets/icons/star.svg");
pub const TRASH: Art = art!("../../assets/icons/trash.svg");
pub const TROPHY: Art = art!("../../assets/icons/trophy.svg");
pub const TOUCH: Art = art!("../../assets/icons/touch.svg");
