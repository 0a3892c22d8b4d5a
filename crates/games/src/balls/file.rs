//! Scenes as TOML.

use std::fmt::{self, Write};

use carom_core::{Level, LevelError};
use carom_physics::{Shape, Vec2};
use serde::Deserialize;
use toml::Spanned;

use super::scene::{Color, MAX_ANGULAR_THINGS, MAX_EFFECTS, MAX_THINGS, PALETTE, SIDES, STEEL, within};
use super::{Effect, Laws, Room, Scene, Thing};

const VERSION: u32 = 1;
/// A saved pile has overlaps, and a crushed ball's centre may even lie inside others. More such
/// burials than this, in all, is no scene that Carom made, and would take the solver for ever.
const MAX_BURIALS: usize = 100_000;

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Option<u32>,
    width: Option<Spanned<f32>>,
    height: Option<Spanned<f32>>,
    walls: Option<bool>,
    collisions: Option<bool>,
    bounce: Option<Spanned<f32>>,
    friction: Option<Spanned<f32>>,
    #[serde(default)]
    effects: Vec<Spanned<Effect>>,
    /// Required, so that an empty or unrelated file is not taken for an empty scene.
    things: Option<Vec<Spanned<Entry>>>,
}

/// Its fields say what it is: a ball has a radius, a box a width and height, a rail a far end.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    x: f32,
    y: f32,
    radius: Option<f32>,
    width: Option<f32>,
    height: Option<f32>,
    to: Option<[f32; 2]>,
    vx: Option<f32>,
    vy: Option<f32>,
    angle: Option<f32>,
    speed: Option<f32>,
    #[serde(alias = "colour")]
    color: Option<String>,
    fixed: Option<bool>,
    pivot: Option<[f32; 2]>,
}

impl Entry {
    fn thing(&self, index: usize) -> Result<Thing, String> {
        let (position, color) = (Vec2::new(self.x, self.y), PALETTE[index % PALETTE.len()]);
        let plain = match (self.radius, self.width, self.height, self.to) {
            (Some(radius), None, None, None) => Thing::new(Shape::Circle(radius), position, color),
            (None, Some(width), Some(height), None) => {
                Thing::new(Shape::Box(Vec2::new(width, height) / 2.0), position, color)
            }
            (None, None, None, Some(to)) => Thing::rail(position, to.into()),
            _ => {
                return Err(
                    "give a ball a `radius`, a box a `width` and `height`, or a rail a `to`".to_owned()
                );
            }
        };
        let fixed = self.fixed.unwrap_or(plain.fixed);
        let color = self.color.as_deref().map_or(Ok(if fixed { STEEL } else { color }), parse_color)?;
        let velocity = self.velocity()?;
        if fixed && velocity != Vec2::ZERO {
            return Err("a fixed thing has no velocity".to_owned());
        }
        Ok(Thing { velocity, color, fixed, pivot: self.pivot.map(Vec2::from), ..plain })
    }

    fn velocity(&self) -> Result<Vec2, String> {
        match (self.vx, self.vy, self.angle, self.speed) {
            (vx, vy, None, None) => Ok(Vec2::new(vx.unwrap_or(0.0), vy.unwrap_or(0.0))),
            (None, None, degrees, Some(speed)) => {
                let (sin, cos) = libm::sincosf(degrees.unwrap_or(0.0).to_radians());
                Ok(Vec2::new(cos, sin) * speed)
            }
            _ => Err("give a velocity as `vx` and `vy`, or as `angle` and `speed`".to_owned()),
        }
    }
}

fn parse_color(text: &str) -> Result<Color, String> {
    let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    let color = digits.and_then(|digits| Color::from_str_radix(digits, 16).ok());
    color.ok_or_else(|| format!("{text:?} is not a color like \"#4fb8ff\""))
}

impl Scene {
    /// # Errors
    /// The first fault in the file.
    pub fn read(level: &Level) -> Result<Self, LevelError> {
        let parsed = level.parse_toml::<File>();
        // A newer file is likely to have fields that are unknown here, which is not the real trouble.
        if !parsed.as_ref().is_ok_and(|file| file.version.unwrap_or(VERSION) <= VERSION)
            && let Ok(Versioned { version: Some(version) }) = level.parse_toml()
            && *version.get_ref() > VERSION
        {
            return Err(level.error_at_offset(version.span().start, "this scene is from a newer Carom"));
        }
        let file = parsed?;
        let number = |name, value: &Option<Spanned<f32>>, default, range| {
            let Some(value) = value else { return Ok(default) };
            within(name, *value.get_ref(), range).map(|()| *value.get_ref()).map_err(at(level, value))
        };
        let size = Vec2::new(
            number("width", &file.width, 400.0, SIDES)?,
            number("height", &file.height, 300.0, SIDES)?,
        );
        let usual = Laws::default();
        let laws = Laws {
            walls: file.walls.unwrap_or(usual.walls),
            collisions: file.collisions.unwrap_or(usual.collisions),
            bounce: number("bounce", &file.bounce, usual.bounce, 0.0..=1.0)?,
            friction: number("friction", &file.friction, usual.friction, 0.0..=1.0)?,
            effects: file.effects.iter().map(|effect| *effect.get_ref()).collect(),
        };
        for effect in &file.effects {
            effect.get_ref().validate().map_err(at(level, effect))?;
        }
        refuse_more(level, file.effects.iter(), MAX_EFFECTS, "effects")?;
        let entries = file.things.ok_or_else(|| level.error("a scene needs a list of `things`"))?;
        refuse_more(level, entries.iter(), MAX_THINGS, "things")?;
        let angular = entries.iter().filter(|entry| entry.get_ref().radius.is_none());
        refuse_more(level, angular, MAX_ANGULAR_THINGS, "boxes and rails")?;

        let read = |(index, entry): (usize, &Spanned<Entry>)| {
            let thing = entry.get_ref().thing(index).and_then(|thing| fits(thing, size, laws.walls));
            thing.map_err(at(level, entry))
        };
        let things = entries.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        match first_buried(&things).filter(|_| laws.collisions) {
            Some(index) => {
                Err(at(level, &entries[index])("too many things are in this one place".to_owned()))
            }
            None => Ok(Self { size, laws, things }),
        }
    }
}

fn at<'a, T>(level: &'a Level, value: &Spanned<T>) -> impl FnOnce(String) -> LevelError + use<'a, T> {
    let offset = value.span().start;
    move |cause| level.error_at_offset(offset, cause)
}

fn refuse_more<'a, T: 'a>(
    level: &Level,
    mut items: impl Iterator<Item = &'a Spanned<T>>,
    most: usize,
    noun: &str,
) -> Result<(), LevelError> {
    items
        .nth(most)
        .map_or(Ok(()), |extra| Err(at(level, extra)(format!("a scene holds at most {most} {noun}"))))
}

fn fits(thing: Thing, size: Vec2, has_walls: bool) -> Result<Thing, String> {
    thing.validate(size)?;
    if has_walls {
        within("x", thing.position.x, 0.0..=size.x)?;
        within("y", thing.position.y, 0.0..=size.y)?;
    }
    Ok(thing)
}

/// The thing with which too many centres come to lie inside other things.
pub(super) fn first_buried(things: &[Thing]) -> Option<usize> {
    let (mut room, mut burials) = (Room::with_capacity(things.len()), 0);
    Room::largest_first(things).into_iter().find(|&index| {
        let Thing { shape, position, .. } = things[index];
        burials += room.near(Shape::Circle(0.0), position, 0.0).count();
        room.insert(shape, position);
        burials > MAX_BURIALS
    })
}

/// The file. It is written a thing a line, which the `toml` crate would not do.
impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Laws { walls, collisions, bounce, friction, effects } = &self.laws;
        writeln!(f, "# A scene for Carom's Ball World.\nversion = {VERSION}")?;
        writeln!(f, "width = {}\nheight = {}", self.size.x, self.size.y)?;
        writeln!(f, "walls = {walls}\ncollisions = {collisions}\nbounce = {bounce}\nfriction = {friction}")?;
        writeln!(f, "\neffects = [")?;
        for Effect { kind, x, y } in effects {
            writeln!(f, "  {{ kind = \"{}\", x = {x}, y = {y} }},", kind.name())?;
        }
        writeln!(f, "]\n\nthings = [")?;
        self.things.iter().try_for_each(|thing| write_thing(f, thing))?;
        writeln!(f, "]")
    }
}

fn write_thing(f: &mut impl Write, thing: &Thing) -> fmt::Result {
    // A thousandth of a pixel keeps the largest scene within the size limit for a file.
    let short = |vector: Vec2| vector.to_array().map(|value| (value * 1000.0).round() / 1000.0 + 0.0);
    let start = if let Shape::Segment(half) = thing.shape { thing.position - half } else { thing.position };
    let [x, y] = short(start);
    write!(f, "  {{ x = {x}, y = {y}")?;
    match thing.shape {
        Shape::Circle(radius) => write!(f, ", radius = {}", short(Vec2::splat(radius))[0])?,
        Shape::Box(half) => write!(f, ", width = {}, height = {}", 2.0 * half.x, 2.0 * half.y)?,
        Shape::Segment(half) => write!(f, ", to = {:?}", short(thing.position + half))?,
    }
    match short(thing.velocity) {
        _ if thing.fixed => write!(f, ", fixed = true")?,
        [0.0, 0.0] => {}
        [vx, vy] => write!(f, ", vx = {vx}, vy = {vy}")?,
    }
    if let Some(pivot) = thing.pivot {
        write!(f, ", pivot = {:?}", short(pivot))?;
    }
    writeln!(f, ", color = \"#{:06x}\" }},", thing.color)
}
