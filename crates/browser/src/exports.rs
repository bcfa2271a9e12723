//! The module's three functions. A question and its reply pass through one buffer.

// Rust counts the naming of an export as unsafe. No other symbol of the module has these names.
#![allow(unsafe_code)]

use std::cell::RefCell;

#[cfg(feature = "make")]
use crate::make::reply_to;
#[cfg(not(feature = "make"))]
use crate::reply_to;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer as long as a question.
#[unsafe(no_mangle)]
extern "C" fn resize(length: usize) {
    BUFFER.with_borrow_mut(|buffer| buffer.resize(length, 0));
}

/// Finds the buffer, which the other two functions may move.
#[unsafe(no_mangle)]
extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Replaces the question with its reply, and gives the length of that.
#[unsafe(no_mangle)]
extern "C" fn reply() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = reply_to(buffer);
        buffer.len()
    })
}
