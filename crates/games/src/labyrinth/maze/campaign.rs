use carom_core::Level;

use crate::labyrinth::Theme;

pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    pub(crate) theme: Theme,
    file: &'static str,
    text: &'static str,
}

macro_rules! chapter {
    ($title:literal, $theme:ident, $file:literal) => {
        Chapter {
            title: $title,
            theme: Theme::$theme,
            file: $file,
            text: include_str!(concat!("../mazes/", $file)),
        }
    };
}

pub(crate) const CAMPAIGN: [Chapter; 7] = [
    chapter!("The Gatehouse", Sandstone, "1-gatehouse.txt"),
    chapter!("The Storerooms", Sandstone, "2-storerooms.txt"),
    chapter!("The Cistern", Moss, "3-cistern.txt"),
    chapter!("The Hall of Echoes", Frost, "4-echoes.txt"),
    chapter!("The Catacombs", Moss, "5-catacombs.txt"),
    chapter!("The Foundry", Ember, "6-foundry.txt"),
    chapter!("The Crown Vault", Amethyst, "7-vault.txt"),
];

impl Chapter {
    pub(crate) fn level(&self) -> Level {
        Level::new(self.file, self.text)
    }
}
