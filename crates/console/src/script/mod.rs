//! The Lua side of the console: the sandbox, and the functions that scripts call.

mod args;
mod bit8;
mod budget;
mod cast;
mod extras;
mod fault;
mod rewrite;
mod sandbox;
mod saved;
mod spawn;
mod views;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use carom_core::cart::Event;
use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Result, Table};

pub(crate) use self::budget::Budget;
pub(crate) use self::cast::{Callback, Cast};
pub(crate) use self::fault::explain;
use self::saved::Saved;
use crate::Project;
use crate::canvas::Canvas;
use crate::controls::Seats;
use crate::world::World;

/// All that scripts can change, outside Lua.
pub(crate) struct State {
    pub(crate) canvas: Canvas,
    pub(crate) world: World,
    pub(crate) seats: Seats,
    pub(crate) events: Vec<Event>,
    pub(crate) music: Option<u8>,
    pub(crate) printed: String,
    pub(crate) saved: Saved,
}

/// What every function of the API shares.
pub(crate) struct Machine {
    pub(crate) project: Project,
    state: RefCell<State>,
    pub(crate) cast: Cast,
}

impl Machine {
    pub(crate) fn new(project: Project, saved: Option<&str>) -> Rc<Self> {
        let state = State {
            canvas: Canvas::default(),
            world: World::new(&project),
            seats: Seats::default(),
            events: Vec::new(),
            music: None,
            printed: String::new(),
            saved: Saved::restore(saved),
        };
        Rc::new(Self { project, state: RefCell::new(state), cast: Cast::default() })
    }

    /// Make no Lua value while holding this: any allocation may run a finaliser that calls the API.
    pub(crate) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    /// A sandboxed Lua with the whole API, in which none of the cart's code has run.
    pub(crate) fn boot(self: &Rc<Self>, seed: u64) -> Result<Lua> {
        let lua = sandbox::open(self, seed)?;
        let api = Api { lua: &lua, machine: self, table: lua.globals() };
        bit8::install(&api)?;
        views::install(&api)?;
        // One global holds all that BIT8 lacks, so that its projects see no other new name.
        let carom = api.nested()?;
        extras::install(&carom)?;
        spawn::install(&carom)?;
        saved::install(&carom)?;
        api.table.raw_set("carom", carom.table)?;
        Ok(lua)
    }
}

/// A table that functions are being added to.
struct Api<'a> {
    lua: &'a Lua,
    machine: &'a Rc<Machine>,
    table: Table,
}

impl Api<'_> {
    fn nested(&self) -> Result<Self> {
        Ok(Self { table: self.lua.create_table()?, ..*self })
    }

    fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        body: impl Fn(&Lua, &Rc<Machine>, A) -> Result<R> + 'static,
    ) -> Result<Function> {
        let machine = self.machine.clone();
        self.lua.create_function(move |lua, args| body(lua, &machine, args))
    }

    /// Adds one function under each of the space-separated `names`.
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        names: &str,
        body: impl Fn(&Lua, &Rc<Machine>, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let function = self.function(body)?;
        names.split(' ').try_for_each(|name| self.table.raw_set(name, &function))
    }

    /// Adds a function that only changes the state, and cannot fail once it has its arguments.
    fn command<A: FromLuaMulti>(&self, names: &str, body: impl Fn(&mut State, A) + 'static) -> Result<()> {
        self.add(names, move |_, machine, args| {
            body(&mut machine.state(), args);
            Ok(())
        })
    }

    /// Runs some of the console's own Lua, which gets this table as its argument.
    fn run_glue<R: FromLuaMulti>(&self, source: &str) -> Result<R> {
        self.lua.load(source).set_name(format!("={}", fault::GLUE)).call(&self.table)
    }
}

fn refuse<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(Error::runtime(message))
}
