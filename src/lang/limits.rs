//! The limits that turn a runaway description into an error.

/// How far a description may go.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {}

impl Limits {
    /// The names that [`set`](Self::set) takes.
    pub(crate) const NAMES: &[&str] = &["nesting", "recursion", "size", "work", "errors"];

    /// Changes one limit.
    ///
    /// # Errors
    /// Says what is wrong with the name or the value, in a sentence for the user.
    pub(crate) fn set(&mut self, _name: &str, _value: u64) -> Result<(), alloc::string::String> {
        unimplemented!()
    }
}
