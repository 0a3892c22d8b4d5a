//! White icons, which widgets tint.

use crate::art;
use crate::draw::Art;

pub(crate) const LOGO: Art = art!("../../assets/logo.svg");

pub(crate) const ARROW: Art = art!("../../assets/icons/arrow.svg");
pub(crate) const BACK: Art = art!("../../assets/icons/back.svg");
pub(crate) const CLOSE: Art = art!("../../assets/icons/close.svg");
pub(crate) const FLAG: Art = art!("../../assets/icons/flag.svg");
pub(crate) const FORWARD: Art = art!("../../assets/icons/forward.svg");
pub(crate) const GAMEPAD: Art = art!("../../assets/icons/gamepad.svg");
pub(crate) const HOME: Art = art!("../../assets/icons/home.svg");
pub(crate) const NEXT: Art = art!("../../assets/icons/next.svg");
pub(crate) const OPEN: Art = art!("../../assets/icons/open.svg");
pub(crate) const OPTIONS: Art = art!("../../assets/icons/options.svg");
pub(crate) const PAUSE: Art = art!("../../assets/icons/pause.svg");
pub(crate) const PLAY: Art = art!("../../assets/icons/play.svg");
pub(crate) const POINTER: Art = art!("../../assets/icons/pointer.svg");
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const POWER: Art = art!("../../assets/icons/power.svg");
pub(crate) const RECORD: Art = art!("../../assets/icons/record.svg");
pub(crate) const REPLAY: Art = art!("../../assets/icons/replay.svg");
pub(crate) const RESTART: Art = art!("../../assets/icons/restart.svg");
pub(crate) const REWIND: Art = art!("../../assets/icons/rewind.svg");
pub(crate) const SAVE: Art = art!("../../assets/icons/save.svg");
pub(crate) const SETTINGS: Art = art!("../../assets/icons/settings.svg");
pub(crate) const STAR_OUTLINE: Art = art!("../../assets/icons/star-outline.svg");
pub(crate) const STAR: Art = art!("../../assets/icons/star.svg");
pub(crate) const TRASH: Art = art!("../../assets/icons/trash.svg");
pub(crate) const TROPHY: Art = art!("../../assets/icons/trophy.svg");
pub(crate) const TOUCH: Art = art!("../../assets/icons/touch.svg");
