//! Maps machine code into memory, and calls it.

use std::mem;

use memmap2::{Mmap, MmapMut};

use crate::{Error, language::Memory};

/// Whether this machine has the processor and the calling convention that the code is for.
pub const CAN_RUN: bool = cfg!(all(target_arch = "x86_64", unix));

type Entry = extern "C" fn(memory: &mut Memory, a: i64, b: i64) -> i64;

/// A compiled program, ready to call.
pub struct Executable(Mmap);

impl Executable {
    /// # Errors
    /// If this machine cannot run x86-64 code, or refuses to map it.
    ///
    /// # Safety
    /// The code must be a function that takes the arguments of [`call`](Self::call) by the System V
    /// convention, and that is safe to run with any of their values.
    pub unsafe fn new(code: &[u8]) -> Result<Self, Error> {
        if !CAN_RUN {
            return Err("the code is for x86-64 under Unix, so this machine cannot run it".into());
        }
        let mut pages = MmapMut::map_anon(code.len())?;
        pages.copy_from_slice(code);
        Ok(Self(pages.make_exec()?))
    }

    pub fn call(&self, memory: &mut Memory, a: i64, b: i64) -> i64 {
        // SAFETY: the caller of `new` vouched for the code, and `self` keeps it mapped.
        let entry = unsafe { mem::transmute::<*const u8, Entry>(self.0.as_ptr()) };
        entry(memory, a, b)
    }
}
