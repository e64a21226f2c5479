//! A few bytes of a workbook can describe a huge grid, so the module's memory has a cap, at which it traps.
//! Memory also grows by halves: a page at a time, as it would for small strings, reaching the cap takes a minute.

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;

const CAP: usize = 1 << 30;
const PAGE: usize = 1 << 16;
/// The most that memory grows by ahead of need, and so about the most that it passes the cap by.
const MAX_STEP: usize = CAP / 8;

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

// SAFETY: every block comes from `System` and goes back to it with the same layout.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let before = memory_size(0) * PAGE;
        if before > CAP || (layout.size() > MAX_STEP && layout.size() > CAP - before) {
            return std::ptr::null_mut();
        }
        let block = unsafe { System.alloc(layout) };
        if memory_size(0) * PAGE > before && layout.size() < before / 16 {
            // Once freed, this is room for the next small blocks.
            drop(std::hint::black_box(Vec::<u8>::with_capacity((before / 2).min(MAX_STEP))));
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
