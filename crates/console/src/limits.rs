//! What one cart may use. `docs/carts/limits.md` states these for makers.

/// Lua instructions in start-up, or in one frame.
pub const INSTRUCTIONS: u64 = 50_000_000;
pub const MEMORY_BYTES: usize = 128 << 20;
/// The whole process, since the text of an error that a script keeps lies outside Lua.
pub const PROCESS_BYTES: usize = 320 << 20;
pub const FILE_BYTES: usize = 16 << 20;
/// A tile sheet's width or height in pixels.
pub const SHEET_SIDE: u32 = 4096;
/// Tiles in all sheets together.
pub const TILES: usize = 1 << 18;
/// A map's width or height in cells.
pub const MAP_SIDE: usize = 256;
pub const NODES: usize = 20_000;
pub const SOUNDS: usize = 128;
/// The notation of all sounds together, which a streamed room sends in one packet.
pub const SOUND_BYTES: usize = 32 << 10;
pub const TITLE_LETTERS: usize = 40;
/// All saved values, as JSON.
pub const SAVED_BYTES: usize = 64 << 10;
/// Tables within tables in a saved value.
pub const SAVED_DEPTH: usize = 16;
/// What `print` may write in start-up, or in one frame. The rest is dropped.
pub const PRINTED_BYTES: usize = 1 << 20;
