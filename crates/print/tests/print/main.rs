mod board;
mod common;
mod layout;
mod pdf;
mod sheets;
