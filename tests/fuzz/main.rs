//! Gives each reader seeded mutations of valid input. None may panic, hang or run out of memory.
//!
//! `CAROM_FUZZ=120..130` runs just those cases, and prints the number of each as it starts.
#![cfg(feature = "arcade")]

mod carts;
mod harness;
mod limits;
mod mutator;
mod replays;
mod rooms;
mod server;
mod setups;
mod storage;

/// Each line is a target, the name of its long run, and how many cases the short and the long run have.
macro_rules! targets {
    ($($module:ident::$target:ident, $soak:ident: $short:literal, $long:literal;)*) => {$(
        #[test]
        fn $target() {
            harness::run(0..$short, $module::$target);
        }

        #[test]
        #[ignore = "soak"]
        fn $soak() {
            harness::run(0..$long, $module::$target);
        }
    )*};
}

targets! {
    setups::levels, soak_fuzz_levels: 150, 6000;
    setups::config_files, soak_fuzz_config_files: 500, 50_000;
    setups::settings_and_progress, soak_fuzz_settings_and_progress: 60, 2000;
    setups::ranked_runs, soak_fuzz_ranked_runs: 40, 2000;
    replays::frames, soak_fuzz_frames: 1500, 30_000;
    replays::records, soak_fuzz_records: 300, 10_000;
    storage::data_folders, soak_fuzz_data_folders: 6, 200;
    storage::leaderboards, soak_fuzz_leaderboards: 30, 2000;
    carts::cart_files, soak_fuzz_cart_files: 300, 10_000;
    carts::cart_zips, soak_fuzz_cart_zips: 200, 10_000;
    carts::cart_streams, soak_fuzz_cart_streams: 200, 10_000;
    carts::saved_values_and_host_lines, soak_fuzz_saved_values_and_host_lines: 100, 5000;
    rooms::messages_to_a_room, soak_fuzz_messages_to_a_room: 30, 1000;
    rooms::messages_to_a_client, soak_fuzz_messages_to_a_client: 40, 2000;
    rooms::links, soak_fuzz_links: 1000, 100_000;
    server::hellos, soak_fuzz_hellos: 100, 3000;
    server::text_lines, soak_fuzz_text_lines: 200, 10_000;
}
