use std::cell::Cell;
use std::rc::Rc;

use mlua::{HookTriggers, Lua, Result, VmState};

use super::refuse;
use crate::limits::INSTRUCTIONS;

const INSTRUCTIONS_PER_LOOK: u32 = 10_000;

/// Counts the instructions of start-up, or of one frame.
#[derive(Clone, Default)]
pub(crate) struct Budget(Rc<Cell<u64>>);

impl Budget {
    pub(crate) fn enforce(lua: &Lua) -> Result<Self> {
        let budget = Self::default();
        budget.look_every(INSTRUCTIONS_PER_LOOK, lua)?;
        Ok(budget)
    }

    pub(crate) fn renew(&self) {
        self.0.set(0);
    }

    /// # Errors
    /// Once the budget is spent.
    pub(crate) fn check(&self) -> std::result::Result<(), String> {
        if self.0.get() <= INSTRUCTIONS {
            return Ok(());
        }
        Err(format!(
            "the script ran {} million instructions without finishing a frame",
            INSTRUCTIONS / 1_000_000
        ))
    }

    fn look_every(&self, instructions: u32, lua: &Lua) -> Result<()> {
        let budget = self.clone();
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(instructions), move |lua, _| {
            budget.0.set(budget.0.get() + u64::from(instructions));
            if let Err(spent) = budget.check() {
                // A `pcall` may catch this, so fail again at the very next instruction.
                budget.look_every(1, lua)?;
                return refuse(lua.traceback(Some(&spent), 0)?.display());
            }
            Ok(VmState::Continue)
        })
    }
}
