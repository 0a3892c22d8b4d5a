//! Reads a scene from TOML. `docs/games/cannon.md` describes the format.
//!
//! Ranges are part of the field types, so the TOML reader itself says on which line one is broken.

use carom_core::{Level, LevelError, TICKS_PER_SECOND, Tick, UnknownName, find_named};
use glam::Vec2;
use serde::Deserialize;
use toml::Spanned;

use super::scene::{Body, Cycle, Material, Motion, Piece, Scene, Scenery, Shape, Wind};
use super::tuning::{
    CANNON_RADIUS, FASTEST_PIECE, FIELD_HEIGHT, FIELD_WIDTH, GRAVITY, LEAST_GRAVITY, MOST_GRAVITY, MOST_WIND,
    TARGET_RADIUS,
};

const MOST_BYTES: usize = 256 << 10;
const MOST_PIECES: usize = 100;
const DEFAULT_PAR: u32 = 3;
const DEFAULT_GUSTS: f32 = 4.0;
const DEFAULT_PERIOD_SECONDS: f32 = 4.0;

/// # Errors
/// The first fault in the file, with its line.
pub(super) fn read(level: &Level) -> Result<Scene, LevelError> {
    if level.bytes.len() > MOST_BYTES {
        return Err(level.error(format!("a scene is at most {} KiB", MOST_BYTES >> 10)));
    }
    let file: SceneFile = level.parse_toml()?;
    let pieces = pieces(level, &file)?;
    let cannon = file.cannon.get_ref().point();
    let cannon_fault = |cause| Err(level.error_at_offset(file.cannon.span().start, cause));
    let target = file.target.get_ref().body().map_err(|cause| fault(level, &file.target, cause))?;
    let touches_cannon = |body: &Body| body.gap(cannon, CANNON_RADIUS, 0).distance < 0.0;
    if cannon.y < CANNON_RADIUS {
        return cannon_fault("the cannon is in the ground; on flat ground its pivot is at y = 30");
    }
    if touches_cannon(&target) || pieces.iter().any(|piece| touches_cannon(&piece.body)) {
        return cannon_fault(
            "the cannon overlaps something; its pivot belongs 30 px above what it stands on",
        );
    }
    let file_stem = level.name.rsplit_once('.').map_or(&*level.name, |(stem, _)| stem);
    Ok(Scene {
        name: file.name.map_or_else(|| file_stem.chars().take(40).collect(), |name| name.0),
        hint: file.hint.map(|hint| hint.0).unwrap_or_default(),
        scenery: file.scenery.map_or(Scenery::Meadow, |scenery| scenery.0),
        par: file.par.map_or(DEFAULT_PAR, |par| par.0 as u32),
        gravity: or(file.gravity, GRAVITY),
        wind: Wind {
            steady: or(file.wind.steady, 0.0),
            swing: or(file.wind.swing, 0.0),
            cycle: cycle(file.wind.period, file.wind.phase),
            gusts: or(file.wind.gusts, DEFAULT_GUSTS),
        },
        ground: file.ground.map_or(Material::Earth, |ground| ground.0),
        cannons: vec![cannon],
        target: Some(target),
        pieces,
    })
}

fn pieces(level: &Level, file: &SceneFile) -> Result<Vec<Piece>, LevelError> {
    let walls = file.wall.iter().map(|wall| (wall, Material::Stone));
    let swamps = file.swamp.iter().map(|swamp| (swamp, Material::Swamp));
    let read = |(index, (table, kind)): (usize, (&Spanned<PieceTable>, Material))| {
        let piece = if index < MOST_PIECES {
            table.get_ref().piece(kind)
        } else {
            Err(format!("a scene has at most {MOST_PIECES} walls and swamps"))
        };
        piece.map_err(|cause| fault(level, table, cause))
    };
    walls.chain(swamps).enumerate().map(read).collect()
}

fn fault<T>(level: &Level, table: &Spanned<T>, cause: String) -> LevelError {
    level.error_at_offset(table.span().start, cause)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneFile {
    name: Option<Text<40>>,
    hint: Option<Text<120>>,
    scenery: Option<Named<Scenery>>,
    par: Option<Whole<1, 20>>,
    gravity: Option<Number<LEAST_GRAVITY, MOST_GRAVITY>>,
    ground: Option<Named<Material>>,
    cannon: Spanned<InField>,
    #[serde(default)]
    wind: WindTable,
    target: Spanned<TargetTable>,
    #[serde(default)]
    wall: Vec<Spanned<PieceTable>>,
    #[serde(default)]
    swamp: Vec<Spanned<PieceTable>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WindTable {
    steady: Option<Number<{ -MOST_WIND }, MOST_WIND>>,
    swing: Option<Number<{ -MOST_WIND }, MOST_WIND>>,
    gusts: Option<Number<0, 100>>,
    period: Option<Seconds>,
    phase: Option<Number<0, 1>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TargetTable {
    at: InField,
    radius: Option<Number<10, 100>>,
    slide: Option<Pair<Offset, Offset>>,
    orbit: Option<Offset>,
    period: Option<Seconds>,
    phase: Option<Number<0, 1>>,
}

impl TargetTable {
    fn body(&self) -> Result<Body, String> {
        let shape = Shape::Disc { radius: or(self.radius, TARGET_RADIUS) };
        let motion = motion(self.slide, self.orbit, None, self.period, self.phase)?;
        Ok(Body { motion, ..Body::fixed(self.at.point(), shape) })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceTable {
    at: Pair<Number<-2000, 2000>, Number<-2000, 2000>>,
    size: Option<Pair<Number<1, 2000>, Number<1, 2000>>>,
    radius: Option<Number<1, 500>>,
    tilt: Option<Number<-360, 360>>,
    material: Option<Named<Material>>,
    slide: Option<Pair<Offset, Offset>>,
    orbit: Option<Offset>,
    turns: Option<Whole<-4, 4>>,
    period: Option<Seconds>,
    phase: Option<Number<0, 1>>,
}

impl PieceTable {
    fn piece(&self, kind: Material) -> Result<Piece, String> {
        let shape = match (self.size, self.radius) {
            (Some(size), None) => Shape::Box { half: size.point() / 2.0 },
            (None, Some(radius)) => Shape::Disc { radius: radius.0 },
            _ => return Err("give either `size = [width, height]` or `radius`".to_owned()),
        };
        let material = self.material.map_or(kind, |material| material.0);
        if kind == Material::Swamp && material != kind {
            return Err("a swamp has no `material`; use [[wall]] for something solid".to_owned());
        }
        let motion = motion(self.slide, self.orbit, self.turns, self.period, self.phase)?;
        let body = Body { at: self.at.point(), shape, tilt: or(self.tilt, 0.0).to_radians(), motion };
        let speed = body.top_speed();
        if speed > FASTEST_PIECE {
            return Err(format!(
                "it moves at {speed:.0} px/s, over {FASTEST_PIECE}; give it a longer `period`"
            ));
        }
        Ok(Piece { material, body })
    }
}

fn motion(
    slide: Option<Pair<Offset, Offset>>,
    orbit: Option<Offset>,
    turns: Option<Whole<-4, 4>>,
    period: Option<Seconds>,
    phase: Option<Number<0, 1>>,
) -> Result<Option<Motion>, String> {
    if slide.is_none() && orbit.is_none() && turns.is_none() {
        let is_timed = period.is_some() || phase.is_some();
        return if is_timed {
            Err("`period` and `phase` need a motion, such as `slide`".into())
        } else {
            Ok(None)
        };
    }
    Ok(Some(Motion {
        slide: slide.map_or(Vec2::ZERO, Pair::point),
        orbit: or(orbit, 0.0),
        turns: turns.map_or(0, |turns| turns.0 as i8),
        cycle: cycle(period, phase),
    }))
}

fn cycle(period: Option<Seconds>, phase: Option<Number<0, 1>>) -> Cycle {
    let period = libm::roundf(or(period, DEFAULT_PERIOD_SECONDS) * TICKS_PER_SECOND as f32);
    Cycle { period: period as Tick, head_start: libm::roundf(period * or(phase, 0.0)) as Tick }
}

type Seconds = Number<1, 60>;
type Offset = Number<-500, 500>;
type InField = Pair<Number<0, { FIELD_WIDTH as i16 }>, Number<0, { FIELD_HEIGHT as i16 }>>;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Number<const LEAST: i16, const MOST: i16>(f32);

impl<const LEAST: i16, const MOST: i16> TryFrom<f64> for Number<LEAST, MOST> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let is_valid = (LEAST.into()..=MOST.into()).contains(&value);
        is_valid.then_some(Self(value as f32)).ok_or_else(|| format!("{value} is not from {LEAST} to {MOST}"))
    }
}

fn or<const LEAST: i16, const MOST: i16>(number: Option<Number<LEAST, MOST>>, default: f32) -> f32 {
    number.map_or(default, |number| number.0)
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number<LEAST, MOST>")]
struct Whole<const LEAST: i16, const MOST: i16>(i16);

impl<const LEAST: i16, const MOST: i16> TryFrom<Number<LEAST, MOST>> for Whole<LEAST, MOST> {
    type Error = String;

    fn try_from(Number(value): Number<LEAST, MOST>) -> Result<Self, String> {
        (value.fract() == 0.0)
            .then_some(Self(value as i16))
            .ok_or_else(|| format!("{value} is not a whole number"))
    }
}

/// Exactly two numbers. A tuple would let a third pass in silence.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<f64>", bound = "X: TryFrom<f64, Error = String>, Y: TryFrom<f64, Error = String>")]
struct Pair<X, Y>(X, Y);

impl<X: TryFrom<f64, Error = String>, Y: TryFrom<f64, Error = String>> TryFrom<Vec<f64>> for Pair<X, Y> {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        match numbers[..] {
            [x, y] => Ok(Self(x.try_into()?, y.try_into()?)),
            _ => Err(format!("expected two numbers, as in [300, 40], not {}", numbers.len())),
        }
    }
}

impl<const A: i16, const B: i16, const C: i16, const D: i16> Pair<Number<A, B>, Number<C, D>> {
    fn point(self) -> Vec2 {
        Vec2::new(self.0.0, self.1.0)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Text<const MOST: usize>(String);

impl<const MOST: usize> TryFrom<String> for Text<MOST> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        (line.chars().count() <= MOST)
            .then_some(Self(line))
            .ok_or_else(|| format!("longer than {MOST} letters"))
    }
}

/// One of a list of names, in any letter case.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String", bound = "Self: TryFrom<String, Error = UnknownName>")]
struct Named<T>(T);

impl TryFrom<String> for Named<Material> {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        find_named("material", &name, &Material::ALL, |material| material.name()).copied().map(Self)
    }
}

impl TryFrom<String> for Named<Scenery> {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        find_named("scenery", &name, &Scenery::ALL, |scenery| scenery.name()).copied().map(Self)
    }
}
