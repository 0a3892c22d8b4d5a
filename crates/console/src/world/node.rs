use std::cell::Cell;

use carom_core::cart::FRAMES_PER_SECOND;
use carom_physics::tiles::{PixelBox, Px, Solidity};

use super::crowd::Berth;
use crate::canvas::Flip;
use crate::project::{Animation, Collider, NodeKind, NodeSpec, Sprites, Tile};

/// A thing in the world. Scripts share it for as long as they like, even once it is removed.
/// What decides where it collides changes only through the [`World`](super::World).
pub(crate) struct Node {
    pub(crate) id: String,
    pub(crate) number: u64,
    pub(crate) name: String,
    pub(crate) kind: NodeKind,
    pub(crate) enabled: Cell<bool>,
    pub(crate) flip: Cell<Flip>,
    pub(crate) animator: Cell<Animator>,
    pub(super) position: Cell<[i64; 2]>,
    /// The fraction of a pixel that sub-pixel motion has yet to go.
    pub(super) remainder: Cell<[f64; 2]>,
    pub(super) collider: Cell<Option<Collider>>,
    /// How it stops other nodes.
    pub(super) solidity: Cell<Solidity>,
    pub(super) removed: Cell<bool>,
    pub(super) berth: Cell<Option<Berth>>,
}

impl Node {
    pub(crate) fn new(spec: &NodeSpec) -> Self {
        Self {
            id: spec.id.clone(),
            number: spec.number,
            name: spec.name.clone(),
            kind: spec.kind,
            enabled: spec.enabled.into(),
            flip: Cell::default(),
            animator: Animator {
                sprite: spec.sprite.filter(|_| spec.kind == NodeKind::Node),
                ..Animator::default()
            }
            .into(),
            position: spec.position.into(),
            remainder: Cell::default(),
            collider: spec.collider.into(),
            solidity: Cell::default(),
            removed: false.into(),
            berth: None.into(),
        }
    }

    pub(crate) fn position(&self) -> [i64; 2] {
        self.position.get()
    }

    pub(crate) fn is_removed(&self) -> bool {
        self.removed.get()
    }

    pub(crate) fn is_active(&self) -> bool {
        self.enabled.get() && !self.is_removed()
    }

    pub(crate) fn area(&self) -> Option<PixelBox> {
        let (Collider { offset, size }, [x, y]) = (self.collider.get()?, self.position());
        let min = [Px::from(x) + Px::from(offset[0]), Px::from(y) + Px::from(offset[1])];
        Some(PixelBox::new(min, size.map(Px::from)))
    }

    pub(crate) fn animate<T>(&self, change: impl FnOnce(&mut Animator) -> T) -> T {
        let mut animator = self.animator.get();
        let result = change(&mut animator);
        self.animator.set(animator);
        result
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Animator {
    sprite: Option<usize>,
    animation: Option<usize>,
    frame: usize,
    /// Gains the animation's rate at each tick, and pays a second's worth of ticks for a frame.
    counter: u32,
    /// Whether the sprite or the animation has changed since this was last cleared.
    pub(crate) changed: bool,
}

impl Animator {
    pub(crate) fn bind(&mut self, name: &str, sprites: &Sprites) -> Result<(), String> {
        let sprite = Some(sprites.find(name)?);
        if sprite != self.sprite {
            *self = Self { sprite, changed: true, ..Self::default() };
        }
        Ok(())
    }

    pub(crate) fn play(&mut self, name: &str, sprites: &Sprites) -> Result<(), String> {
        let sprite = &sprites.all[self.sprite.ok_or("this node has no sprite")?];
        let animation = sprite.animations.iter().position(|animation| animation.name == name);
        if animation.is_none() {
            return Err(format!("sprite '{}' has no animation '{name}'", sprite.name));
        }
        if animation != self.animation {
            *self = Self { sprite: self.sprite, animation, changed: true, ..Self::default() };
        }
        Ok(())
    }

    pub(crate) fn step(&mut self, sprites: &Sprites) {
        let Some(animation) = self.playing(sprites).filter(|_| !self.changed) else { return };
        self.counter += animation.fps;
        if self.counter >= FRAMES_PER_SECOND {
            self.counter -= FRAMES_PER_SECOND;
            if self.frame + 1 < animation.frames.len() {
                self.frame += 1;
            } else if animation.loops {
                self.frame = 0;
            }
        }
    }

    pub(crate) fn tile(&self, sprites: &Sprites) -> Option<Tile> {
        match self.playing(sprites) {
            Some(animation) => Some(animation.frames[self.frame]),
            None => sprites.all[self.sprite?].still,
        }
    }

    fn playing<'a>(&self, sprites: &'a Sprites) -> Option<&'a Animation> {
        Some(&sprites.all[self.sprite?].animations[self.animation?])
    }
}
