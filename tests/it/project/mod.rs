//! What the project promises as a whole: its manual, its layout and its compatibility.

mod compat;
mod layout;
mod manual;
