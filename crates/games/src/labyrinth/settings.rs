use carom_core::settings::Choice;

const DIFFICULTIES: &[Choice] = &[
    Choice {
        name: "easy",
        defaults: &[
            ("hunter_health", "160"),
            ("guard_health", "40"),
            ("hunter_recovery", "3"),
            ("guard_recovery", "20"),
            ("hunter_aim", "4"),
            ("guard_aim", "24"),
            ("low_threshold", "25"),
            ("high_threshold", "45"),
        ],
    },
    Choice { name: "normal", defaults: &[] },
    Choice {
        name: "hard",
        defaults: &[
            ("hunter_health", "80"),
            ("guard_health", "80"),
            ("hunter_recovery", "8"),
            ("guard_recovery", "5"),
            ("hunter_aim", "10"),
            ("guard_aim", "6"),
            ("low_threshold", "42"),
            ("high_threshold", "62"),
        ],
    },
];

carom_core::settings! {
    pub struct Settings {
        /// A preset for health, recovery, aim and the thresholds.
        difficulty: String = choice("normal", DIFFICULTIES),
        /// The campaign maze to start in. With 0, the mode chooses.
        maze: u32 = integer(0, 0..=7, ""),
        /// Rooms along each side of a random maze.
        size: u32 = integer(4, 2..=50, "rooms"),
        /// A hunter's starting health. A hit costs 20.
        hunter_health: f32 = number(100.0, 1.0..=1000.0, ""),
        /// A guard's starting health.
        guard_health: f32 = number(60.0, 1.0..=1000.0, ""),
        /// Time unhurt before a hunter's health returns.
        hunter_recovery: f32 = number(5.0, 0.0..=600.0, "s"),
        /// Time unhurt before a guard's health returns.
        guard_recovery: f32 = number(10.0, 0.0..=600.0, "s"),
        /// How much further a hunter's throws stray when near death.
        hunter_aim: f32 = number(7.0, 0.0..=45.0, "°"),
        /// How much further a guard's throws stray when near death.
        guard_aim: f32 = number(14.0, 0.0..=45.0, "°"),
        /// A guard whose protection potential is below this returns to defend.
        low_threshold: f32 = number(35.0, 0.0..=100.0, "%"),
        /// A guard whose protection potential is above this goes hunting.
        high_threshold: f32 = number(55.0, 0.0..=100.0, "%"),
        /// The most that chance adds to or takes from a guard's potential.
        noise: f32 = number(3.0, 0.0..=50.0, "%"),
        /// Time before a fallen hunter returns, if another still stands. With 0, never.
        respawn: f32 = number(6.0, 0.0..=60.0, "s"),
    }
}
