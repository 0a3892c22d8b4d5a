use std::rc::Rc;

use carom_core::cart::worker::{Fault, Overlay};
use carom_core::cart::{Event, MAX_PLAYERS, Pad, View};
use mlua::Lua;

use crate::Project;
use crate::controls::Controls;
use crate::script::{Budget, Callback, Machine, explain};

/// One run of a cart: [`Self::start`], and then [`Self::tick`] and [`Self::draw`] until one fails.
///
/// Dropping it runs the cart's finalisers, which only a watchdog can stop.
pub struct Console {
    lua: Lua,
    machine: Rc<Machine>,
    budget: Budget,
}

impl Console {
    /// `saved` is the last of [`Self::take_saved`] from the cart's earlier runs.
    ///
    /// # Errors
    /// Only if there is no memory for Lua.
    pub fn new(project: Project, seed: u64, saved: Option<&str>) -> Result<Self, Fault> {
        let machine = Machine::new(project, saved);
        let lua = machine.boot(seed).map_err(|error| explain(&error))?;
        let budget = Budget::enforce(&lua).map_err(|error| explain(&error))?;
        Ok(Self { lua, machine, budget })
    }

    pub fn project(&self) -> &Project {
        &self.machine.project
    }

    /// # Errors
    /// Here and in the methods that run a frame, if a script fails or passes a limit.
    pub fn start(&mut self) -> Result<(), Fault> {
        let started = self.settle(self.machine.start(&self.lua));
        self.budget.renew();
        started
    }

    /// Takes the newest controls. A press is kept until a tick has seen it.
    pub fn sample(&mut self, pads: [Option<Pad>; MAX_PLAYERS]) {
        let players = self.project().stage.players.into();
        self.machine
            .state()
            .seats
            .iter_mut()
            .zip(pads)
            .take(players)
            .for_each(|(seat, pad)| seat.sample(pad));
    }

    pub fn tick(&mut self) -> Result<(), Fault> {
        self.budget.renew();
        self.machine.state().seats.iter_mut().for_each(Controls::start_tick);
        let updated = self.machine.take_turns(&self.lua, Callback::Update);
        self.machine.state().seats.iter_mut().for_each(Controls::end_tick);
        self.settle(updated)
    }

    /// Shares the instruction budget of the tick before it.
    pub fn draw(&mut self) -> Result<(), Fault> {
        let drawn = self.settle(self.machine.take_turns(&self.lua, Callback::Draw));
        self.budget.renew();
        drawn
    }

    /// One tick, and its draw.
    pub fn frame(&mut self) -> Result<(), Fault> {
        self.tick()?;
        self.draw()
    }

    fn settle(&self, outcome: mlua::Result<()>) -> Result<(), Fault> {
        self.machine.cast.sweep();
        outcome.map_err(|error| explain(&error))?;
        self.budget.check().map_err(Fault::new)
    }

    /// Compiles one of the cart's scripts without running it.
    ///
    /// # Errors
    /// If it is not valid Lua.
    pub fn check_syntax(&self, path: &str) -> Result<(), Fault> {
        self.machine.check_syntax(&self.lua, path).map_err(|error| explain(&error))
    }

    pub fn view(&self) -> View {
        let state = self.machine.state();
        View { pixels: state.canvas.screen.clone(), music: state.music }
    }

    pub fn overlay(&self) -> Overlay {
        self.machine.state().world.overlay(&self.project().sheets)
    }

    pub fn node_position(&self, name: &str) -> Option<[i64; 2]> {
        self.machine.state().world.find(name).map(|node| node.position())
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.machine.state().events)
    }

    /// The lines that the cart has printed since the last call.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.machine.state().printed)
    }

    /// All of the cart's saved values, if any has changed since the last call.
    pub fn take_saved(&mut self) -> Option<String> {
        self.machine.state().saved.take_changed()
    }
}
