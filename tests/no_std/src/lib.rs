//! Compiles only if tdgen and its generated tables bring no `std`, whose panic handler would
//! clash with this one.

#![no_std]

pub mod compat {
    include!("../../compat/format1.rs");
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
