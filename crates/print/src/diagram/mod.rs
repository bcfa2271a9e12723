//! The pictures on a page: boards, moves and QR codes.

pub mod board;
pub mod code;
pub mod frame;
