//! The nodes as scripts: each one's `self`, its callbacks, and the order in which they run.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use carom_core::cart::worker::Fault;
use mlua::{Error, Function, Lua, Result, Table, Value};
use rustc_hash::FxHashMap;

use super::sandbox::compile;
use super::views::Handle;
use super::{Machine, explain, refuse};
use crate::limits::NODES;
use crate::project::NodeSpec;
use crate::world::Node;

/// Lets one compiled script run in each node's own environment.
const NODE_PREFIX: &str = "local _ENV = ...; ";
/// The same, with `self` at hand instead of three tables away.
const FAST_NODE_PREFIX: &str = "local _ENV = ...; local self <const> = self; ";
const MAX_CONTEXT_LETTERS: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Callback {
    Init,
    Update,
    Draw,
}

impl Callback {
    const ALL: [Self; 3] = [Self::Init, Self::Update, Self::Draw];

    fn name(self) -> &'static str {
        match self {
            Self::Init => "init",
            Self::Update => "update",
            Self::Draw => "draw",
        }
    }

    fn expect_function(self, value: Value) -> Result<Option<Function>> {
        match value {
            Value::Nil => Ok(None),
            Value::Function(function) => Ok(Some(function)),
            _ => refuse(format_args!("{} must be a function, not a {}", self.name(), value.type_name())),
        }
    }
}

pub(super) struct Actor {
    pub(super) node: Rc<Node>,
    /// The table that its script knows as `self`.
    pub(super) this: Table,
    script: Option<String>,
    /// Captured once, after the script's top level.
    callbacks: OnceCell<[Option<Function>; Callback::ALL.len()]>,
}

impl Actor {
    pub(super) fn call(&self, callback: Callback) -> Result<()> {
        let Some(function) = self.callbacks.get().and_then(|all| all[callback as usize].as_ref()) else {
            return Ok(());
        };
        function.call(()).map_err(|error| self.blame(callback.name(), &error))
    }

    fn blame(&self, stage: &str, error: &Error) -> Error {
        let Fault { message, traceback } = explain(error);
        // Nodes that spawn each other without end would each add their name.
        if message.len() > MAX_CONTEXT_LETTERS && message.starts_with("Node script error") {
            return Error::external(Fault { message, traceback });
        }
        let (Node { id, name, .. }, script) = (&*self.node, self.script.as_deref().unwrap_or_default());
        let message = format_args!(
            "Node script error: node={id} ({name}), script={script}, callback={stage}: {message}"
        );
        Error::external(Fault { traceback, ..Fault::new(message) })
    }
}

/// The two functions of `views.lua`.
pub(super) struct Glue {
    pub(super) new_self: Function,
    pub(super) new_environment: Function,
}

#[derive(Default)]
pub(crate) struct Cast {
    /// In order of number. A removed node stays until [`Self::sweep`], so that a turn can go on.
    actors: RefCell<Vec<Rc<Actor>>>,
    /// By the address of each `self`, which keeps its node alive.
    selves: RefCell<FxHashMap<usize, Weak<Node>>>,
    compiled: RefCell<BTreeMap<String, Function>>,
    last_number: Cell<u64>,
    pub(super) glue: OnceCell<Glue>,
}

impl Cast {
    pub(super) fn node_of(&self, this: &Table) -> Option<Rc<Node>> {
        self.selves.borrow().get(&this.to_pointer().addr())?.upgrade()
    }

    pub(super) fn next_number(&self) -> Result<u64> {
        self.last_number.get().checked_add(1).ok_or_else(|| Error::runtime("there are no node IDs left"))
    }

    pub(super) fn actor(&self, number: u64) -> Option<Rc<Actor>> {
        let actors = self.actors.borrow();
        Some(actors[actors.binary_search_by_key(&number, |actor| actor.node.number).ok()?].clone())
    }

    /// The actors that there are now. Scripts may add more meanwhile.
    pub(super) fn actors(&self) -> impl Iterator<Item = Rc<Actor>> {
        let count = self.actors.borrow().len();
        (0..count).map(|index| self.actors.borrow()[index].clone())
    }

    /// Lets go of the removed nodes. No script may be running.
    pub(crate) fn sweep(&self) {
        let mut actors = self.actors.borrow_mut();
        actors.retain(|actor| !actor.node.is_removed());
        let mut selves = self.selves.borrow_mut();
        if selves.len() > 2 * actors.len() {
            selves.retain(|_, node| node.strong_count() > 0);
        }
    }

    fn glue(&self) -> &Glue {
        self.glue.get().expect("booting loads the glue")
    }
}

impl Machine {
    /// Runs every top level, and then every `init`.
    pub(crate) fn start(self: &Rc<Self>, lua: &Lua) -> Result<()> {
        let specs = self.project.map.iter().flat_map(|map| &map.nodes);
        let actors: Vec<_> = specs.map(|spec| self.enlist(lua, spec)).collect::<Result<_>>()?;
        compile(lua, self, self.project.entry, "")?.call::<()>(())?;
        let remaining = || actors.iter().filter(|actor| !actor.node.is_removed());
        remaining().try_for_each(|actor| self.load_script(lua, actor))?;
        call_main(lua, Callback::Init)?;
        remaining().try_for_each(|actor| actor.call(Callback::Init))
    }

    /// Gives main its turn, and then each node that is enabled when its own turn comes.
    pub(crate) fn take_turns(&self, lua: &Lua, callback: Callback) -> Result<()> {
        let actors = self.cast.actors();
        call_main(lua, callback)?;
        for actor in actors.filter(|actor| actor.node.is_active()) {
            if callback == Callback::Update {
                actor.node.animate(|animator| animator.changed = false);
                actor.call(callback)?;
                actor.node.animate(|animator| animator.step(&self.project.sprites));
            } else {
                actor.call(callback)?;
            }
        }
        Ok(())
    }

    /// Puts a node in the world, without running its script.
    pub(super) fn enlist(self: &Rc<Self>, lua: &Lua, spec: &NodeSpec) -> Result<Rc<Actor>> {
        if self.cast.actors.borrow().len() >= NODES {
            return refuse(format_args!("a cart may have {NODES} nodes"));
        }
        self.cast.last_number.set(spec.number);
        let node = Rc::new(Node::new(spec));
        let handle = lua.create_userdata(Handle { node: node.clone(), machine: self.clone() })?;
        let this: Table = self.cast.glue().new_self.call(handle)?;
        self.state().world.add(&node).map_err(Error::runtime)?;
        self.cast.selves.borrow_mut().insert(this.to_pointer().addr(), Rc::downgrade(&node));
        let actor = Rc::new(Actor { node, this, script: spec.script.clone(), callbacks: OnceCell::new() });
        self.cast.actors.borrow_mut().push(actor.clone());
        Ok(actor)
    }

    pub(super) fn load_script(&self, lua: &Lua, actor: &Actor) -> Result<()> {
        let Some(path) = &actor.script else { return Ok(()) };
        let run_top_level = || {
            let environment: Table = self.cast.glue().new_environment.call(&actor.this)?;
            self.compiled(lua, path)?.call::<()>(&environment)?;
            Ok(environment)
        };
        let environment = run_top_level().map_err(|error| actor.blame("load", &error))?;
        let [init, update, draw] = Callback::ALL.map(|callback| {
            let function =
                environment.raw_get(callback.name()).and_then(|value| callback.expect_function(value));
            function.map_err(|error| actor.blame(callback.name(), &error))
        });
        let callbacks = [init?, update?, draw?];
        actor.callbacks.get_or_init(|| callbacks);
        Ok(())
    }

    fn compiled(&self, lua: &Lua, path: &str) -> Result<Function> {
        if let Some(known) = self.cast.compiled.borrow().get(path) {
            return Ok(known.clone());
        }
        // Assigning `self` must fail only when it happens, and a script's own `_ENV` may hold another.
        let text = self.project.files.text(path).map_err(Error::runtime)?;
        let fast = (!text.text().contains("_ENV")).then(|| compile(lua, self, path, FAST_NODE_PREFIX).ok());
        let function = fast.flatten().map_or_else(|| compile(lua, self, path, NODE_PREFIX), Ok)?;
        self.cast.compiled.borrow_mut().insert(path.to_owned(), function.clone());
        Ok(function)
    }

    /// Compiles a script without running it.
    pub(crate) fn check_syntax(&self, lua: &Lua, path: &str) -> Result<()> {
        compile(lua, self, path, "").map(drop)
    }
}

/// Main's callbacks are looked up at every call, so it may replace them.
fn call_main(lua: &Lua, callback: Callback) -> Result<()> {
    callback
        .expect_function(lua.globals().get(callback.name())?)?
        .map_or(Ok(()), |function| function.call(()))
}
